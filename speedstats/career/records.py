"""Personal bests."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from speedstats.career import selection
from speedstats.errors import UsageError
from speedstats.game.levels import CUSTOM
from speedstats.language import message
from speedstats.library import queries
from speedstats.library.schema import Row

_BEST_COLUMNS = (
    *("level", "style", "size", "wins", "time_s", "id", "started_at", "bbbv"),
    *("bbbv_per_s", "bbbv_per_s_id", "ioe", "ioe_id", "mean_of_best_s"),
)
# Picking rows costs more with every column.
_READ = (
    *("id", "level", "width", "height", "mines", "play_style"),
    *("started_at", "time_s", "bbbv", "bbbv_per_s", "ioe"),
)


@dataclass(frozen=True)
class Total:
    """The sum of the best times on the three levels."""

    total_s: float | None
    beginner: str
    """`beginner`, or `beginner_9x9` for a player with no 8x8 win."""
    missing: tuple[str, ...]


def bests(
    runs: pd.DataFrame, *, by_style: bool = False, top: int = 10, all_wins: bool = False
) -> pd.DataFrame:
    """A row per level (and style): the best time, 3BV/s and efficiency, and the mean of the `top` times.

    Only rankable wins count unless `all_wins`, which also gives a row to each custom size. The
    mean is null with fewer than `top` wins.
    """
    if top < 1:
        raise UsageError(
            message("there is no average of the best {n} times", n=top), message("give 1 or more")
        )
    wins = (
        selection.wins(runs, all_wins=all_wins)
        .filter(_READ)
        .sort_values("started_at", kind="stable")
        .reset_index(drop=True)
    )
    rows = []
    for level in selection.levels_played(wins):
        games = wins[wins["level"] == level]
        for size, sized in (
            games.groupby(selection.size_labels(games)) if level == CUSTOM else [(None, games)]
        ):
            for style, chosen in sized.groupby("play_style") if by_style else [(None, sized)]:
                rows.append({"level": level, "style": style, "size": size} | _best(chosen, top))
    return pd.DataFrame(rows, columns=list(_BEST_COLUMNS))


def best_times(runs: pd.DataFrame, *, all_wins: bool = False) -> dict[str, float]:
    fastest = _fastest(selection.wins(runs, all_wins=all_wins))
    return {level: row["time_s"] for level, row in fastest.items() if row["time_s"] is not None}


def _fastest(wins: pd.DataFrame) -> dict[str, Row]:
    """Each level's best by the library's rule, as `pb:LEVEL` names it. Its `id` is its place among `wins`."""
    columns = {
        "level": pa.array(wins["level"].astype("string")).cast(pa.string()),
        "time_s": pa.array(selection.values(wins, "time_s"), from_pandas=True),
        "id": np.arange(len(wins)),
        "rankable": np.ones(len(wins), bool),
    }
    return queries.best_times(pa.table(columns))


def _best(wins: pd.DataFrame, top: int) -> dict[str, Any]:
    (best,) = _fastest(wins).values()
    fastest = wins.index[best["id"]]
    row = {"wins": len(wins)} | {key: wins.at[fastest, key] for key in ("time_s", "id", "started_at", "bbbv")}
    for key in ("bbbv_per_s", "ioe"):
        if wins[key].notna().any():
            row |= {key: wins[key].max(), f"{key}_id": wins.at[wins[key].idxmax(), "id"]}
    return row | {"mean_of_best_s": wins["time_s"].nsmallest(top).mean() if len(wins) >= top else None}


def best_total(runs: pd.DataFrame, *, all_wins: bool = False) -> Total:
    """Beginner + Intermediate + Expert, as rankings add them."""
    times = best_times(runs, all_wins=all_wins)
    beginner = "beginner_9x9" if "beginner" not in times and "beginner_9x9" in times else "beginner"
    levels = (beginner, "intermediate", "expert")
    missing = tuple(level for level in levels if level not in times)
    return Total(
        None if missing else round(float(sum(times[level] for level in levels)), 3), beginner, missing
    )


def record_history(
    runs: pd.DataFrame,
    level: str | None = None,
    metric: str = "time_s",
    *,
    all_wins: bool = False,
    dateless: bool = False,
) -> pd.DataFrame:
    """The wins that set a record, oldest first, with `win_number` and the `gain` on the record before.

    Wins are numbered as in `rolling_form`. With `dateless`, those with no believable date are kept too,
    last and with a null one, so that the last row is always the best.
    """
    runs, column = selection.with_metric(runs, metric)
    wins = selection.on_level(selection.wins(runs, all_wins=all_wins), level)
    wins = (selection.dateless_last(wins) if dateless else selection.in_order(wins)).reset_index(drop=True)
    sign = -1 if column.better == "higher" else 1
    scores = pd.Series(sign * selection.values(wins, column.name)).dropna()
    new = scores[~(scores >= scores.cummin().shift())]
    keys = list(dict.fromkeys(("id", "level", "started_at", column.name, "time_s", "bbbv")))
    return (
        wins.loc[new.index, keys]
        .assign(win_number=new.index + 1, gain=-new.diff().round(9))
        .reset_index(drop=True)
    )


def best_per_bbbv(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False, metric: str = "time_s"
) -> pd.DataFrame:
    """A row per 3BV that has been won: the best win there by `metric`, and the number of wins."""
    runs, column = selection.with_metric(runs, metric)
    wins = selection.on_level(selection.wins(runs, all_wins=all_wins), level).dropna(subset="bbbv")
    order = {"bbbv": True, column.name: column.better != "higher", "time_s": True, "started_at": True}
    best = wins.dropna(subset=column.name).sort_values(list(order), ascending=list(order.values()))
    keys = dict.fromkeys(("level", "bbbv", "time_s", "bbbv_per_s", "id", "started_at", column.name))
    best = best.drop_duplicates("bbbv")[list(keys)]
    return best.assign(wins=best["bbbv"].map(wins["bbbv"].value_counts())).reset_index(drop=True)
