"""Skill apart from the luck of the board: board-adjusted times, their trend, and where a gain came from."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from speedstats.career import selection
from speedstats.career.form import by_style, main_style
from speedstats.career.intervals import Estimate, is_sure, relative_change
from speedstats.career.selection import Floats
from speedstats.errors import UsageError
from speedstats.filters import filters_of, period
from speedstats.language import message

Verdict = Literal["improving", "slowing", "flat", "too few games to say", "chosen by time"]
UNCLEAR: Verdict = "too few games to say"
BIASED: Verdict = "chosen by time"

LEAST_GAMES = 10
LEAST_DAYS = 5
RECENT_GAMES = 500
# Players' slopes lie between about 0.5 and 0.8, which steadies the fit of a short career.
_USUAL_SLOPE, _SLOPE_SPREAD, _USUAL_NOISE = 0.65, 0.15, 0.15
_LEAST_BLOCKS, _MOST_BLOCKS = 5, 20
_LEAST_IN_ONE_DAY = 30  # fewer may be no more than warming up
# How far a day's log times may stray together. A few days cannot measure it, so this is on the wide side.
_MOOD = 0.08
_CAP_ROUNDS, _LEAST_CAP, _MAD_TO_DEVIATION = 5, 0.15, 1.4826
_DAWN = np.timedelta64(5, "h")
# "Flat" is a finding too: it needs an interval that rules out a change of this size either way.
_WIDEST_FLAT = 0.1
LEAST_PER_PERIOD, _MOST_PER_PERIOD = 10, 200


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
    days: int | None = None
    """On how many days they were played, if that is known."""


@dataclass(frozen=True)
class SpeedSplit:
    """Geometric means before and after, so that 3BV/s = clicks/s x efficiency holds for them too."""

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

    Each style has a fit of its own, and the main style's is in the table's `attrs["fit"]`.
    Wins of unknown 3BV are left out.
    """
    wins = selection.level_wins(runs, level, all_wins=all_wins)
    wins = wins[(selection.values(wins, "bbbv") > 0) & (wins["time_s"] > 0)]
    times, bbbv = selection.values(wins, "time_s"), selection.values(wins, "bbbv")
    adjusted, fits = times.copy(), []
    if len(wins):
        for games in by_style(wins.filter(["play_style"]).reset_index(drop=True)).values():
            rows = games.index.to_numpy()
            fits.append(BoardFit(fit_board(times[rows], bbbv[rows]).slope, float(np.median(bbbv))))
            adjusted[rows] = fits[-1].adjust(times[rows], bbbv[rows])
    table = wins.assign(adjusted_s=adjusted)
    table.attrs["fit"] = fits[0] if fits else None
    return table


def trend(
    runs: pd.DataFrame, level: str | None = None, *, last: int | None = RECENT_GAMES, all_wins: bool = False
) -> Trend:
    """Whether board-adjusted times fell over the main style's `last` wins, or with None over all of them."""
    if last is not None and last < 1:
        raise UsageError(
            message("the last {n} wins have no trend", n=last), message("give 1 or more, or None for all")
        )
    return style_trend(main_style(board_adjusted(runs, level, all_wins=all_wins)), last)


def style_trend(adjusted: pd.DataFrame, last: int | None) -> Trend:
    """Of one style's rows of `board_adjusted`."""
    wins = adjusted.tail(last) if last else adjusted
    if filters_of(adjusted).by_time:
        return Trend(BIASED, len(wins), None)
    return trend_of(selection.values(wins, "adjusted_s"), wins["started_at"])


def _day_starts(dates: pd.Series | None) -> NDArray[np.intp] | None:
    """Where each day's games begin. A day turns at 05:00, as an evening's play may pass midnight."""
    if dates is None or dates.isna().any():
        return None
    days = (dates.dt.tz_localize(None).to_numpy() - _DAWN).astype("datetime64[D]")
    return np.flatnonzero(np.append(True, days[1:] != days[:-1]))


def _block_starts(count: int, days: NDArray[np.intp] | None) -> NDArray[np.intp]:
    """Blocks of about equal size that split no day, unless the days are few or unknown."""
    blocks = min(max(count // 5, _LEAST_BLOCKS), _MOST_BLOCKS)
    even = np.arange(blocks) * count // blocks
    if days is None or len(days) < LEAST_DAYS:
        return even
    nearest = np.unique(days[np.abs(days[:, None] - even).argmin(axis=0)])
    return nearest if len(nearest) >= LEAST_DAYS else days


def _capped(x: Floats, y: Floats) -> tuple[Floats, float]:
    """Log times held within 3 robust deviations of their line (Huber), and the share that already were.

    A few wins played for efficiency, at twice the usual time, would otherwise drown any trend.
    """
    capped = y
    for _ in range(_CAP_ROUNDS):
        line = x * (x @ capped / (x @ x))
        line += np.median(y - line)
        reach = max(3 * _MAD_TO_DEVIATION * float(np.median(np.abs(y - line))), _LEAST_CAP)
        capped = np.clip(y, line - reach, line + reach)
    return capped, float((capped == y).mean())


def _line(x: Floats, y: Floats) -> tuple[float, float]:
    """The slope and its standard error: the larger of the usual one and HC2, as blocks differ in size."""
    x, y = x - x.mean(), y - y.mean()
    slope = float(x @ y / (x @ x))
    squares, pull = (y - slope * x) ** 2, x**2 / (x @ x)
    variance = max(squares.sum() / (len(x) - 2), pull @ (squares / (1 - 1 / len(x) - pull)))
    return slope, float(np.sqrt(variance / (x @ x)))


def trend_of(adjusted: Floats, dates: pd.Series | None = None) -> Trend:
    """Games of one day are alike, so the line is fitted to the means of blocks of whole days."""
    count = len(adjusted)
    if count < LEAST_GAMES:
        return Trend(UNCLEAR, count, None)
    days = _day_starts(dates)
    played = None if days is None else len(days)
    starts = _block_starts(count, days)
    x = np.linspace(-0.5, 0.5, count)
    y, uncapped = _capped(x, np.log(adjusted))
    slope, error = _line(*(np.add.reduceat(part, starts) / np.diff(starts, append=count) for part in (x, y)))
    error = max(error / uncapped, 1e-9)
    if days is not None and len(days) < LEAST_DAYS:  # a good day after a bad one would pass for progress
        error = float(np.hypot(error, _MOOD * np.linalg.norm(np.add.reduceat(x, days)) / (x @ x)))
    change = relative_change(slope, error, len(starts) - 2)
    warming_up = played == 1 and count < _LEAST_IN_ONE_DAY
    return Trend(UNCLEAR if warming_up else _verdict(change), count, change, played)


def _verdict(change: Estimate) -> Verdict:
    if is_sure(change):
        return "improving" if change.high < 0 else "slowing"
    return "flat" if max(-change.low, change.high) <= _WIDEST_FLAT else UNCLEAR


def two_periods(
    games: pd.DataFrame, at: str | date | None = None
) -> tuple[pd.DataFrame, pd.DataFrame] | None:
    """The games before and from a date; with none, the first and the latest third, up to 200 each."""
    if at is None:
        size = min(len(games) // 3, _MOST_PER_PERIOD)
        before, after = games.iloc[:size], games.iloc[len(games) - size :]
    else:
        moment, _ = period(at)
        dates = games["started_at"].dt.tz_localize(None).to_numpy("datetime64[us]")
        before, after = games[dates < np.datetime64(moment)], games[dates >= np.datetime64(moment)]
    return (before, after) if min(len(before), len(after)) >= LEAST_PER_PERIOD else None


def speed_split(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    split_at: str | date | None = None,
    all_wins: bool = False,
) -> SpeedSplit | None:
    """How much of the main style's change between two periods is clicking faster, and how much smarter."""
    wins = main_style(selection.level_wins(runs, level, all_wins=all_wins))
    periods = two_periods(wins[(wins["clicks_per_s"] > 0) & (wins["ioe"] > 0)], split_at)
    if periods is None:
        return None

    def means(key: str) -> tuple[float, float]:
        before, after = (float(np.exp(np.log(selection.values(games, key)).mean())) for games in periods)
        return before, after

    sizes = len(periods[0]), len(periods[1])
    return SpeedSplit(sizes, means("bbbv_per_s"), means("clicks_per_s"), means("ioe"))
