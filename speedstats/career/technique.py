"""The 1.5 click over a career."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.skill import two_periods
from speedstats.metrics.rates import ratio

_LEAST_SHARE = 0.05
_LEAST_COMPARED = 10


@dataclass(frozen=True)
class OneFiveHabit:
    """The use of the 1.5 click in some flagging games."""

    games: int
    per_game: float
    rate: float | None
    """The mean share of flag-chord pairs done as a 1.5 click."""
    effective: float | None
    """The share of 1.5 clicks that opened something."""
    one_five_ms: float | None
    flag_chord_ms: float | None
    saved_ms: float | None
    """The median over games of how much quicker a pair was as a 1.5 click than as two clicks."""
    compared: int
    """The games that have both kinds of pair, on which `saved_ms` rests."""


def known_saving_ms(habit: OneFiveHabit) -> float | None:
    """`saved_ms`, if it rests on enough games. A way that is hardly ever used is a slip, and no measure."""
    has_both = habit.rate is not None and _LEAST_SHARE <= habit.rate <= 1 - _LEAST_SHARE
    return habit.saved_ms if has_both and habit.compared >= _LEAST_COMPARED else None


@dataclass(frozen=True)
class OneFiveCareer:
    overall: OneFiveHabit
    early: OneFiveHabit | None
    recent: OneFiveHabit | None


def flagging_wins(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> pd.DataFrame:
    """A level's wins with flags whose button timing is known, in order of play."""
    wins = selection.level_wins(runs, level, all_wins=all_wins)
    return wins[(wins["play_style"] == "FL") & wins["one_five_clicks"].notna()]


def habit(games: pd.DataFrame) -> OneFiveHabit:
    def typical(column: pd.Series) -> float | None:
        return float(np.median(column.dropna())) if column.notna().any() else None

    clicks = int(games["one_five_clicks"].sum())
    saved = games["flag_chord_ms"] - games["one_five_ms"]
    return OneFiveHabit(
        len(games),
        clicks / len(games),
        selection.plain(games["one_five_rate"].mean()),
        ratio(int(games["one_five_effective"].sum()), clicks),
        typical(games["one_five_ms"]),
        typical(games["flag_chord_ms"]),
        typical(saved),
        int(saved.count()),
    )


def one_five_career(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False
) -> OneFiveCareer | None:
    """How the 1.5 click is used, overall and in the first and latest games. None with no flagging replay."""
    games = flagging_wins(runs, level, all_wins=all_wins)
    if not len(games):
        return None
    periods = two_periods(games)
    return OneFiveCareer(habit(games), *(map(habit, periods) if periods else (None, None)))
