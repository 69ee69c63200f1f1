"""Skill apart from the luck of the board: board-adjusted times, and where a gain came from."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.form import by_style, main_style
from speedstats.career.selection import Floats
from speedstats.filters import period

LEAST_GAMES = 10
# Players' slopes lie between about 0.5 and 0.8, which steadies the fit of a short career.
_USUAL_SLOPE, _SLOPE_SPREAD, _USUAL_NOISE = 0.65, 0.15, 0.15
LEAST_PER_PERIOD, _MOST_PER_PERIOD = 10, 200


@dataclass(frozen=True)
class BoardFit:
    """Time grows as 3BV to the power `slope`. Adjusted times are for a board of `reference_bbbv`."""

    slope: float
    reference_bbbv: float

    def adjust(self, times: Floats, bbbv: Floats) -> Floats:
        return times * (self.reference_bbbv / bbbv) ** self.slope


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
