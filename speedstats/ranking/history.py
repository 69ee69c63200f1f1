"""A player's rank over their career, against one table as it stands now."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from speedstats.formats.rankings import LEVEL_KEYS
from speedstats.formats.reading import Source
from speedstats.game.levels import ranked_levels
from speedstats.ranking.places import Field
from speedstats.ranking.standing import rank
from speedstats.ranking.table import Ranking, as_ranking

if TYPE_CHECKING:
    import pandas as pd


def rank_history(
    ranking: Ranking | Source, runs: pd.DataFrame, *, beginner: str = "8x8", names: Iterable[str] = ()
) -> pd.DataFrame:
    """A row per record that moved your score: `started_at`, `level`, `time_s` (the score) and `rank`."""
    import pandas as pd  # `rank` itself does without it

    from speedstats.career import selection
    from speedstats.career.records import record_history

    ranking, runs = as_ranking(ranking), selection.own(runs)
    field = Field(ranking, ranking.main, rank(ranking, runs, beginner=beginner, names=names).own_rows)
    runs = runs[runs["play_style"] == "NF"] if ranking.nf else runs
    runs = runs[runs["started_at"].notna()]
    keys = LEVEL_KEYS if ranking.main == "total" else (ranking.main,)
    records = sorted(
        (started_at, key, time_s)
        for level, key in ranked_levels(beginner).items()
        if key in keys
        for history in [record_history(runs, level)]
        for started_at, time_s in zip(history["started_at"], history["time_s"], strict=True)
    )
    bests: dict[str, float] = {}
    rows = []
    for started_at, key, time_s in records:
        bests[key] = time_s
        if len(bests) == len(keys):
            score = round(sum(bests.values()), 3)
            rows.append((started_at, key, score, field.rank_of(score, field.ahead_of(score, bests))[0]))
    return pd.DataFrame(rows, columns=["started_at", "level", "time_s", "rank"])
