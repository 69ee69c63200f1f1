"""A player's standing in a ranking: overall, per level, against the players around them, and over time."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from speedstats.analysis import Analysis
from speedstats.formats.rankings import LEVEL_KEYS
from speedstats.formats.reading import Source
from speedstats.formats.text import folded
from speedstats.game.levels import ranked_levels
from speedstats.language import ENGLISH, speaking
from speedstats.ranking import text
from speedstats.ranking.entrant import WIN_COLUMNS, Entrant, Remark, from_run, from_runs, from_times
from speedstats.ranking.places import Field, Place
from speedstats.ranking.table import Ranking, as_ranking

if TYPE_CHECKING:
    import pandas as pd

_PEERS = 10


@dataclass(frozen=True)
class Standing:
    ranking: Ranking
    total_s: float | None
    overall: Place | None
    levels: dict[str, Place]
    behind_peers_s: dict[str, float]
    """Each level's time less what it would be if the total were split as the ten nearest players' are."""
    remarks: list[Remark]
    own_rows: NDArray[np.bool_]
    """The table's rows that are the player's own, and so not counted."""

    @property
    def notes(self) -> list[str]:
        """The remarks, in English."""
        with speaking(ENGLISH):
            return text.notes(self)

    @property
    def place(self) -> Place | None:
        """The place that answers the question: overall, or on the only level that there is."""
        return self.overall or (next(iter(self.levels.values())) if len(self.levels) == 1 else None)

    @property
    def rank(self) -> int | None:
        return self.place.rank if self.place else None

    @property
    def of(self) -> int | None:
        return self.place.of if self.place else None

    @property
    def lagging_level(self) -> str | None:
        """The level that loses most time to similarly ranked players."""
        worst = max(self.behind_peers_s, key=self.behind_peers_s.__getitem__, default=None)
        return worst if worst and self.behind_peers_s[worst] > 0 else None

    @property
    def has_history(self) -> bool:
        """Whether the player has the score that the table is ranked by."""
        return self.ranking.main in self.levels or bool(self.overall)

    @property
    def own_names(self) -> list[str]:
        return [self.ranking.names[row] for row in np.flatnonzero(self.own_rows)]

    def to_dict(self) -> dict[str, Any]:
        place = asdict(self.place) if self.place else {"rank": None, "of": None, "estimate": None}
        return {"table": self.ranking.title, "total_s": self.total_s, **place} | {
            "levels": {level: asdict(place) for level, place in self.levels.items()},
            "behind_peers_s": self.behind_peers_s,
            "lagging_level": self.lagging_level,
            "notes": self.notes,
            "warnings": list(self.ranking.warnings),
        }

    def __repr__(self) -> str:
        return f"<Standing in {self.ranking.title!r}: rank {self.rank} of {self.of}>"

    def _repr_html_(self) -> str:
        from speedstats.ui.html import drawn

        return drawn(text.describe(self), level=4)


def rank(
    table: Ranking | Source,
    player: pd.DataFrame | Analysis | Sequence[float | str | None] | Mapping[str, float | str | None],
    *,
    beginner: str = "8x8",
    names: Iterable[str] = (),
) -> Standing:
    """Where a player would stand: by a table of their runs, one analysed run, or three times.

    A row with one of their names, or of `names`, is taken for their own and not counted.
    With no `names`, those that a saved ranking keeps are used, unless the runs are a rival's.
    """
    ranking = as_ranking(table)
    if isinstance(player, Analysis):
        entrant = from_run(player.figures(), nf=ranking.nf, beginner=beginner)
    elif isinstance(player, Sequence | Mapping):
        entrant = from_times(player)
    else:
        import pyarrow as pa

        from speedstats.career.selection import own
        from speedstats.library.schema import SCHEMA

        schema = pa.schema([SCHEMA.field(name) for name in WIN_COLUMNS])
        runs = pa.Table.from_pandas(own(player)[WIN_COLUMNS], schema, preserve_index=False)
        entrant = from_runs(runs, nf=ranking.nf, beginner=beginner)
        if "rival" in player and own(player)["rival"].any():
            ranking = replace(ranking, own_names=())
    return stand(ranking, entrant, [names] if isinstance(names, str) else names)


def stand(
    ranking: Ranking, entrant: Entrant, names: Iterable[str] = (), bests: Entrant | None = None
) -> Standing:
    """`bests` find the player's own row when the times that are ranked are only tried out."""
    times, remarks = entrant.times, list(entrant.remarks)
    names = list(filter(None, names)) or list(ranking.own_names)
    own = _own_rows(ranking, bests or entrant, names)
    if names and not own.any():
        remarks.append(Remark("name_not_found", names))
    if own.any():
        listed = [name for row in own.nonzero()[0] if (name := ranking.names[row])]
        remarks.append(Remark("listed_by_name" if listed else "listed_by_times", listed))
    levels = {
        key: Field(ranking, key, own).place(times[key])
        for key in LEVEL_KEYS
        if key in times and key in ranking.times
    }
    missing = [key for key in LEVEL_KEYS if key not in times]
    total_s = None if missing else round(sum(times[key] for key in LEVEL_KEYS), 3)
    overall, behind = None, {}
    if "total" not in ranking.times:
        remarks.append(Remark("table_has_no_total", levels=list(ranking.times)))
    elif total_s is None:
        remarks.append(Remark("no_total", levels=missing))
    else:
        field = Field(ranking, "total", own)
        overall = field.place(total_s, times)
        peers = field.nearest(total_s, _PEERS)
        shares = {key: ranking.times[key][peers] / ranking.times["total"][peers] for key in levels}
        behind = {
            key: round(times[key] - total_s * float(np.nanmedian(share)), 3)
            for key, share in shares.items()
            if np.isfinite(share).any()
        }
    if ranking.sparse and levels and len(ranking.times) > 1:
        remarks.append(Remark("levels_among_listed"))
    return Standing(ranking, total_s, overall, levels, behind, remarks, own)


def _own_rows(ranking: Ranking, entrant: Entrant, names: Iterable[str]) -> NDArray[np.bool_]:
    own = np.zeros(len(ranking), bool)
    if known := {folded(name) for name in (*entrant.names, *names)} - {""}:
        own[:] = [folded(name) in known for name in ranking.names]
        if not own.any():  # in rows pasted from saolei, the P that means a photo has joined the name
            marked = {name + mark for name in known if not name[-1].isascii() for mark in ("p", " p")}
            own[:] = [name.endswith("P") and folded(name) in marked for name in ranking.names]
    if (
        not own.any()
        and entrant.played
        and all(key in entrant.times and key in ranking.times for key in LEVEL_KEYS)
    ):
        same = np.logical_and.reduce([ranking.times[key] == entrant.times[key] for key in LEVEL_KEYS])
        own[same.nonzero()[0][:1]] = True
    return own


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
