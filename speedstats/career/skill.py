"""Skill apart from the luck of the board: board-adjusted times, their trend, and where a gain came from."""

from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.intervals import Estimate, relative_change
from speedstats.career.selection import Floats
from speedstats.errors import UsageError, quoted

Verdict = Literal["improving", "slowing", "flat", "too few games to say"]

LEAST_GAMES = 30
RECENT_GAMES = 500
# Players' slopes lie between about 0.5 and 0.8, which steadies the fit of a short career.
_USUAL_SLOPE, _SLOPE_SPREAD, _USUAL_NOISE = 0.65, 0.15, 0.15
_MOST_BLOCKS = 20
_WIDEST_FLAT = 0.2
_LEAST_PER_PERIOD, _MOST_PER_PERIOD = 10, 200


@dataclass(frozen=True)
class BoardFit:
    """Time grows as 3BV to the power `slope`. Adjusted times are for a board of `reference_bbbv`."""

    slope: float
    reference_bbbv: float

    def adjust(self, times: Floats, bbbv: Floats) -> Floats:
        return times * (self.reference_bbbv / bbbv) ** self.slope


@dataclass(frozen=True)
class Trend:
    verdict: Verdict
    games: int
    change: Estimate | None
    """In board-adjusted time from the first of these games to the last; -0.1 is 10% faster."""


@dataclass(frozen=True)
class SpeedSplit:
    """Geometric means before and after. 3BV/s = clicks/s x efficiency, so the two ratios multiply to the first."""

    games: tuple[int, int]
    bbbv_per_s: tuple[float, float]
    clicks_per_s: tuple[float, float]
    ioe: tuple[float, float]


def fit_board(times: Floats, bbbv: Floats) -> BoardFit:
    """The slope comes from the differences between one game and the next, in which skill cancels out."""
    dx, dy = np.diff(np.log(bbbv)), np.diff(np.log(times))
    noise = float(np.var(dy - _USUAL_SLOPE * dx)) if len(dx) >= 10 else 2 * _USUAL_NOISE**2
    prior = max(noise, 1e-12) / _SLOPE_SPREAD**2
    slope = (float(dx @ dy) + prior * _USUAL_SLOPE) / (float(dx @ dx) + prior)
    return BoardFit(slope, float(np.median(bbbv)))


def board_adjusted(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> pd.DataFrame:
    """A level's wins with `adjusted_s`, an estimate of the time on the player's median board.

    The fit is in the table's `attrs["fit"]`. Wins of unknown 3BV are left out.
    """
    wins = selection.level_wins(runs, level, all_wins=all_wins)
    wins = wins[(selection.values(wins, "bbbv") > 0) & (wins["time_s"] > 0)]
    times, bbbv = selection.values(wins, "time_s"), selection.values(wins, "bbbv")
    fit = fit_board(times, bbbv) if len(wins) else None
    table = wins.assign(adjusted_s=fit.adjust(times, bbbv) if fit else times)
    table.attrs["fit"] = fit
    return table


def trend(
    runs: pd.DataFrame, level: str | None = None, *, last: int | None = RECENT_GAMES, all_wins: bool = False
) -> Trend:
    """Whether board-adjusted times fell over the `last` wins, or with None over all of them."""
    adjusted = selection.values(board_adjusted(runs, level, all_wins=all_wins), "adjusted_s")
    return trend_of(adjusted[-last:] if last else adjusted)


def trend_of(adjusted: Floats) -> Trend:
    """Games of one day are alike, so the line is fitted to the means of up to 20 blocks, not to each game."""
    count = len(adjusted)
    if count < LEAST_GAMES:
        return Trend("too few games to say", count, None)
    blocks = min(count // 5, _MOST_BLOCKS)
    x, y = (
        np.array([part.mean() for part in np.array_split(column, blocks)])
        for column in (np.linspace(0, 1, count), np.log(adjusted))
    )
    x, y = x - x.mean(), y - y.mean()
    slope = float(x @ y / (x @ x))
    error = float(np.sqrt(((y - slope * x) ** 2).sum() / (blocks - 2) / (x @ x)))
    change = relative_change(slope, max(error, 1e-9), blocks - 2)
    if change.high < 0 or change.low > 0:
        return Trend("improving" if change.high < 0 else "slowing", count, change)
    return Trend(
        "flat" if change.high - change.low <= _WIDEST_FLAT else "too few games to say", count, change
    )


def two_periods(
    games: pd.DataFrame, at: str | date | None = None
) -> tuple[pd.DataFrame, pd.DataFrame] | None:
    """The games before and from a date; with none, the first and the latest third, up to 200 each."""
    if at is None:
        size = min(len(games) // 3, _MOST_PER_PERIOD)
        before, after = games.iloc[:size], games.iloc[len(games) - size :]
    else:
        moment = _moment(at)
        before, after = games[games["started_at"] < moment], games[games["started_at"] >= moment]
    return (before, after) if min(len(before), len(after)) >= _LEAST_PER_PERIOD else None


def _moment(day: str | date) -> datetime:
    text = str(day)
    try:
        return datetime.fromisoformat(text + "-01-01"[max(len(text) - 4, 0) :]).replace(tzinfo=None)
    except ValueError:
        raise UsageError(
            f"{quoted(text)} is not a date", "write it like 2025, 2025-03 or 2025-03-31"
        ) from None


def speed_split(
    runs: pd.DataFrame, level: str | None = None, *, at: str | date | None = None, all_wins: bool = False
) -> SpeedSplit | None:
    """How much of the change between two periods is clicking faster, and how much clicking smarter."""
    wins = selection.level_wins(runs, level, all_wins=all_wins)
    periods = two_periods(wins[(wins["clicks_per_s"] > 0) & (wins["ioe"] > 0)], at)
    if periods is None:
        return None

    def means(key: str) -> tuple[float, float]:
        before, after = (float(np.exp(np.log(selection.values(games, key)).mean())) for games in periods)
        return before, after

    sizes = len(periods[0]), len(periods[1])
    return SpeedSplit(sizes, means("bbbv_per_s"), means("clicks_per_s"), means("ioe"))
