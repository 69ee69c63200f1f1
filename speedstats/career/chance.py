"""An estimate of the chance that the next win is a record, and a test of it on the past."""

import math
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.intervals import Estimate
from speedstats.career.selection import Floats
from speedstats.career.skill import LEAST_GAMES, board_adjusted, fit_board

FORM_GAMES = 100
_DRAWS = 200
_LEAST_CHANCE = 1e-9
_BINS = (0, 0.001, 0.003, 0.01, 0.03, 0.1, 1)
_erfc = np.frompyfunc(math.erfc, 1, 1)


@dataclass(frozen=True)
class RecordChance:
    best_s: float
    chance: Estimate
    """That the next win beats `best_s`, if form stays as it is."""
    wins_for_even_odds: Estimate


@dataclass(frozen=True)
class _Model:
    """Log time is the board's part plus a normal part from recent form."""

    recent: Floats
    board_parts: Floats
    board_shares: Floats

    @classmethod
    def fit(cls, times: Floats, bbbv: Floats) -> "_Model":
        fit = fit_board(times, bbbv)
        boards, counts = np.unique(bbbv, return_counts=True)
        recent = np.log(fit.adjust(times[-FORM_GAMES:], bbbv[-FORM_GAMES:]))
        return cls(recent, fit.slope * np.log(boards / fit.reference_bbbv), counts / len(bbbv))

    def chance(self, best_s: float) -> float:
        # Slow games are slow for reasons of their own, so only the faster half sets the spread.
        middle = float(np.median(self.recent))
        spread = max(math.sqrt(2 * float((np.minimum(self.recent - middle, 0) ** 2).mean())), 1e-6)
        z = (math.log(best_s) - middle - self.board_parts) / spread
        chance = float(np.asarray(_erfc(-z / math.sqrt(2)), np.float64) @ self.board_shares) / 2
        return min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)


def _wins_for_even_odds(chance: float) -> float:
    return math.ceil(math.log(0.5) / math.log1p(-chance))


def record_chance(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False
) -> RecordChance | None:
    """From the last 100 wins and all the boards met, with a seeded bootstrap interval. None under 30 wins."""
    wins = board_adjusted(runs, level, all_wins=all_wins)
    if len(wins) < LEAST_GAMES:
        return None
    # The best may be a win of unknown 3BV or date, which the model leaves out.
    times = selection.on_level(selection.wins(runs, all_wins=all_wins), wins["level"].iloc[0])["time_s"]
    best_s = float(times[times > 0].min())
    model = _Model.fit(selection.values(wins, "time_s"), selection.values(wins, "bbbv"))
    rng = np.random.default_rng(0)
    forms = rng.choice(model.recent, (_DRAWS, len(model.recent)))
    # A record may hang on a rare low 3BV, so how often each board comes is resampled too.
    shares = rng.multinomial(len(wins), model.board_shares, _DRAWS) / len(wins)
    draws = [
        replace(model, recent=form, board_shares=share) for form, share in zip(forms, shares, strict=True)
    ]
    low, high = np.quantile([draw.chance(best_s) for draw in draws], (0.025, 0.975)).tolist()
    value = model.chance(best_s)
    chance = Estimate(value, min(low, value), max(high, value))
    return RecordChance(best_s, chance, Estimate(*map(_wins_for_even_odds, (value, chance.high, chance.low))))


def backtest_record_chance(runs: pd.DataFrame, level: str | None = None) -> pd.DataFrame:
    """Forecast each win from those before it. A row per band of chance: `wins`, `expected`, `records`."""
    wins = board_adjusted(runs, level)
    times, bbbv = selection.values(wins, "time_s"), selection.values(wins, "bbbv")
    best = np.minimum.accumulate(times)
    forecasts = []
    for count in range(LEAST_GAMES, len(times)):
        model = _Model.fit(times[:count], bbbv[:count])
        forecasts.append(model.chance(best[count - 1]))
    band = np.digitize(forecasts, _BINS[1:-1])
    records = times[LEAST_GAMES:] < best[LEAST_GAMES - 1 : -1]
    columns = {"wins": None, "expected": forecasts, "records": records.astype(float)}
    table = pd.DataFrame(
        {key: np.bincount(band, weights, len(_BINS) - 1) for key, weights in columns.items()}
    )
    table.insert(0, "chance_from", _BINS[:-1])
    table.insert(1, "chance_to", _BINS[1:])
    return table.astype({"expected": float, "records": int})
