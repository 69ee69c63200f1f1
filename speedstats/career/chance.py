"""An estimate of the chance that the next win is a record, and a test of it on the past."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from speedstats.career import selection
from speedstats.career.form import FORM_GAMES
from speedstats.career.intervals import Estimate
from speedstats.career.selection import Floats
from speedstats.career.skill import LEAST_GAMES, board_adjusted, fit_board
from speedstats.filters import filters_of

LEAST_TRUSTED = 0.001
"""Smaller chances were too low in the back-test, so they are told with no number."""
_DRAWS = 200
_LEAST_CHANCE = 1e-9
_BINS = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 1)
# Chosen on the back-test in docs/reference/methods.md.
_DEGREES, _SCALE = 10, 0.95
_SMALL_BOARD_NOISE = 0.25
_UNSEEN_BOARDS = 2
_BORROWED_WINS = 3
_SERIES = [math.comb(2 * power, power) / 4**power for power in reversed(range(_DEGREES // 2))]


@dataclass(frozen=True)
class RecordChance:
    best_s: float
    """Of the games given: under a filter, it may not be the personal best."""
    chance: Estimate
    """That the next win beats `best_s`, if form stays as it is."""
    wins_for_even_odds: Estimate


def _student(t: Floats) -> Floats:
    """Student's distribution function, which is a short series for even degrees of freedom."""
    sine = t / np.sqrt(_DEGREES + t**2)
    return np.asarray(0.5 + sine / 2 * np.polyval(_SERIES, 1 - sine**2))


@dataclass(frozen=True)
class _Style:
    """In one style, log time is the board's part plus a part from recent form."""

    share: float
    """Of the recent wins."""
    wins: int
    recent: Floats
    slope: float
    boards: Floats
    """The log of each 3BV that was won, over the median one."""
    board_shares: Floats

    @classmethod
    def fit(cls, times: Floats, bbbv: Floats, share: float) -> "_Style":
        fit = fit_board(times, bbbv)
        boards, counts = np.unique(bbbv, return_counts=True)
        recent = np.log(fit.adjust(times[-FORM_GAMES:], bbbv[-FORM_GAMES:]))
        sizes = np.log(boards / fit.reference_bbbv)
        return cls(share, len(times), recent, fit.slope, sizes, counts / len(times))

    def resampled(self, rng: np.random.Generator) -> "_Style":
        # A record may hang on a rare low 3BV, so how often each board comes is resampled too.
        shares = rng.multinomial(self.wins, self.board_shares) / self.wins
        return replace(self, recent=rng.choice(self.recent, len(self.recent)), board_shares=shares)

    @cached_property
    def middle(self) -> float:
        return float(np.median(self.recent))

    @cached_property
    def squares(self) -> float:
        # Slow games are slow for reasons of their own, so only the faster half sets the spread.
        return 2 * float((np.minimum(self.recent - self.middle, 0) ** 2).sum())

    def chances(self, times: Floats, usual_variance: float) -> Floats:
        count = len(self.recent)
        variance = (self.squares + _BORROWED_WINS * usual_variance) / (count + _BORROWED_WINS)
        variance *= 1 + math.pi / 2 / count  # the median is itself unsure
        spread = _SCALE * math.sqrt(variance) * np.exp(-_SMALL_BOARD_NOISE * self.boards)
        # A short career has not met its easiest board yet.
        variety = (self.boards - self.boards @ self.board_shares) ** 2 @ self.board_shares
        spread = np.hypot(spread, _UNSEEN_BOARDS * self.slope * math.sqrt(variety / self.wins))
        gaps = np.log(times)[:, None] - self.middle - self.slope * self.boards
        return _student(gaps / np.maximum(spread, 1e-6)) @ self.board_shares


def _fit(times: Floats, bbbv: Floats, styles: NDArray[np.str_]) -> list[_Style]:
    names, counts = np.unique(styles[-FORM_GAMES:], return_counts=True)
    return [
        _Style.fit(times[styles == name], bbbv[styles == name], share)
        for name, share in zip(names, counts / counts.sum(), strict=True)
    ]


def _chances(model: list[_Style], times: Floats) -> Floats:
    """That the next win beats each of these times, in whichever style it is played."""
    usual_variance = sum(style.squares for style in model) / sum(len(style.recent) for style in model)
    chances = np.sum([style.share * style.chances(times, usual_variance) for style in model], axis=0)
    return np.asarray(np.clip(chances, _LEAST_CHANCE, 1 - _LEAST_CHANCE))


def _wins_for_even_odds(chance: float) -> float:
    return math.ceil(math.log(0.5) / math.log1p(-chance))


def record_chance(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False
) -> RecordChance | None:
    """From each style's last 100 wins and all its boards, with a seeded bootstrap interval.

    None under 10 wins, and for games that were chosen by their time.
    """
    wins = board_adjusted(runs, level, all_wins=all_wins)
    if len(wins) < LEAST_GAMES or filters_of(runs).by_time:
        return None
    # The best may be a win of unknown 3BV or date, which the model leaves out.
    times = selection.on_level(selection.wins(runs, all_wins=all_wins), wins["level"].iloc[0])["time_s"]
    best_s = float(times[times > 0].min())
    model = _fit(selection.values(wins, "time_s"), selection.values(wins, "bbbv"), selection.styles(wins))
    rng, best = np.random.default_rng(0), np.array([best_s])
    draws = [_chances([style.resampled(rng) for style in model], best) for _ in range(_DRAWS)]
    low, high = np.quantile(draws, (0.025, 0.975)).tolist()
    value = float(_chances(model, best)[0])
    chance = Estimate(value, min(low, value), max(high, value))
    return RecordChance(best_s, chance, Estimate(*map(_wins_for_even_odds, (value, chance.high, chance.low))))


def forecasts(runs: pd.DataFrame, level: str | None = None, places: Sequence[int] = (1,)) -> pd.DataFrame:
    """From earlier wins alone, each win's `chance` to beat the time in each `place`, and whether it `came`.

    Place 1 is the best so far, and place 5 the fifth best. `earlier` counts the wins before this one.
    """
    wins = board_adjusted(runs, level)
    times, bbbv = selection.values(wins, "time_s"), selection.values(wins, "bbbv")
    styles, rows = selection.styles(wins), []
    for count in range(LEAST_GAMES, len(times)):
        held = [place for place in places if place <= count]
        marks = np.sort(times[:count])[np.array(held, int) - 1]
        chances = _chances(_fit(times[:count], bbbv[:count], styles[:count]), marks)
        rows += [(count, *row) for row in zip(held, chances, times[count] < marks, strict=True)]
    kinds = {"earlier": int, "place": int, "chance": float, "came": bool}
    return pd.DataFrame(rows, columns=list(kinds)).astype(kinds)


def backtest_record_chance(runs: pd.DataFrame, level: str | None = None) -> pd.DataFrame:
    """Forecast each win from those before it. A row per band of chance: `wins`, `expected`, `records`."""
    past = forecasts(runs, level)
    band = np.digitize(past["chance"], _BINS[1:-1])
    columns = {"wins": None, "expected": past["chance"], "records": past["came"].astype(float)}
    table = pd.DataFrame(
        {key: np.bincount(band, weights, len(_BINS) - 1) for key, weights in columns.items()}
    )
    table.insert(0, "chance_from", _BINS[:-1])
    table.insert(1, "chance_to", _BINS[1:])
    return table.astype({"expected": float, "records": int})
