"""What are my best games? Each function takes the runs of a `Scope`, or any table of runs."""

from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Any, Literal

import pandas as pd

from speedstats.career import records as in_frames
from speedstats.career import selection
from speedstats.career.records import Total, best_times
from speedstats.career.sheet import StyleSheet, sheet
from speedstats.game.levels import CUSTOM
from speedstats.metrics import Column

WhyNoWins = Literal["no_win", "none_rankable"]


@dataclass(frozen=True)
class Best:
    """The fastest of some wins. The best in each other figure may be from another of them."""

    level: str
    style: str | None
    size: str | None
    wins: int
    time_s: float
    id: str
    started_at: datetime | None
    bbbv: int | None
    bbbv_per_s: float | None
    bbbv_per_s_id: str | None
    bbbv_per_s_time_s: float | None
    stnb: float | None
    stnb_id: str | None
    stnb_time_s: float | None
    qg: float | None
    qg_id: str | None
    qg_time_s: float | None
    ioe: float | None
    ioe_id: str | None
    ioe_time_s: float | None
    mean_of_best_s: float | None


@dataclass(frozen=True)
class LevelBests:
    overall: Best
    styles: list[Best]

    @property
    def rows(self) -> list[Best]:
        """The best of all and of each style. Where all wins are of one style, that is one row."""
        if [style.wins for style in self.styles] == [self.overall.wins]:
            return self.styles
        return [self.overall, *self.styles]


@dataclass(frozen=True)
class Bests:
    levels: list[LevelBests]
    total: Total
    top: int
    """How many times `mean_of_best_s` is the mean of."""
    faster_left_out: int
    """Wins that are faster than their level's best, but not rankable."""


@dataclass(frozen=True)
class RecordSheet:
    bests: Bests
    style_totals: dict[str, Total]
    """For a player of two styles, the sums of each that has won on all three levels."""
    levels: dict[str, list[StyleSheet]]
    """Custom boards have no sheet, as their sizes cannot be compared."""

    def to_dicts(self) -> list[dict[str, Any]]:
        total = self.bests.total
        sums = {
            **{"total_s": total.total_s, "total_beginner": total.beginner},
            "total_bbbv_per_s": total.bbbv_per_s,
            "style_totals": {style: asdict(one) for style, one in self.style_totals.items()},
        }
        return [
            asdict(level.overall)
            | {"styles": {best.style: asdict(best) for best in level.styles}}
            | {"counts": self._counts(level.overall.level)}
            | sums
            for level in self.bests.levels
        ]

    def _counts(self, level: str) -> list[dict[str, Any]]:
        sheets = self.levels.get(level, [])
        return [{"style": one.style} | asdict(count) for one in sheets for count in one.counts]


@dataclass(frozen=True)
class Record:
    """A win that beat all before it. `value` is the figure in which it did."""

    id: str
    level: str
    started_at: datetime | None
    value: float
    time_s: float
    bbbv: int | None
    win_number: int
    gain: float | None


@dataclass(frozen=True)
class Records:
    level: str
    column: Column
    rows: list[Record]
    """Oldest first, and then those with no date."""

    def to_dicts(self) -> list[dict[str, Any]]:
        return [
            {self.column.name if key == "value" else key: value for key, value in asdict(record).items()}
            for record in self.rows
        ]


@dataclass(frozen=True)
class BestAtBbbv:
    level: str
    bbbv: int
    time_s: float
    bbbv_per_s: float | None
    id: str
    started_at: datetime | None
    wins: int
    value: float
    """The figure in which this win is the best."""

    def to_dict(self, metric: str) -> dict[str, Any]:
        return {metric if key == "value" else key: value for key, value in asdict(self).items()}


def levels_won(runs: pd.DataFrame, *, all_wins: bool = False) -> list[str]:
    return selection.levels_played(selection.wins(runs, all_wins=all_wins))


def why_no_wins(runs: pd.DataFrame, *, all_wins: bool = False) -> WhyNoWins | None:
    """For games of which none counts as a win."""
    if not len(runs) or levels_won(runs, all_wins=all_wins):
        return None
    return "none_rankable" if levels_won(runs, all_wins=True) else "no_win"


def bests(runs: pd.DataFrame, *, top: int = 10, all_wins: bool = False) -> Bests:
    overall, styled = (
        [
            Best(**row)
            for row in selection.records(in_frames.bests(runs, by_style=by, top=top, all_wins=all_wins))
        ]
        for by in (False, True)
    )
    levels = [
        LevelBests(best, [one for one in styled if (one.level, one.size) == (best.level, best.size)])
        for best in overall
    ]
    every = selection.wins(runs, all_wins=True)
    to_beat = every["level"].map(best_times(runs, all_wins=all_wins)).astype(float)
    faster = int((every["time_s"] < to_beat).sum())
    return Bests(levels, in_frames.best_total(runs, all_wins=all_wins), top, faster)


def record_sheet(runs: pd.DataFrame, *, top: int = 10, all_wins: bool = False) -> RecordSheet:
    wins = selection.wins(runs, all_wins=all_wins)
    styles = selection.styles(wins)
    totals = {
        style: total
        for style in sorted(set(styles.tolist()) - {""})
        if not (total := in_frames.best_total(wins[styles == style], all_wins=all_wins)).missing
    }
    levels = [level for level in selection.levels_played(wins) if level != CUSTOM]
    sheets = {level: sheet(wins, level, all_wins=all_wins) for level in levels}
    return RecordSheet(bests(runs, top=top, all_wins=all_wins), totals, sheets)


def records(runs: pd.DataFrame, level: str, metric: str = "time_s", *, all_wins: bool = False) -> Records:
    column = selection.metric_column(metric, runs)
    history = in_frames.record_history(runs, level, metric, all_wins=all_wins, dateless=True)
    history = history.assign(value=history[column.name])[list(Record.__annotations__)]
    return Records(level, column, [Record(**row) for row in selection.records(history)])


def bests_by_bbbv(
    runs: pd.DataFrame, level: str, metric: str = "time_s", *, all_wins: bool = False
) -> list[BestAtBbbv]:
    best = in_frames.best_per_bbbv(runs, level, all_wins=all_wins, metric=metric)
    best = best.assign(value=best[selection.metric_column(metric, runs).name])[
        list(BestAtBbbv.__annotations__)
    ]
    return [BestAtBbbv(**row) for row in selection.records(best)]
