"""A player's figures over many wins, on the scales that the yardstick's lines are fitted on."""

import math
from collections.abc import Sequence

import numpy as np

from speedstats.career.selection import Floats
from speedstats.coaching.advice import Factor
from speedstats.coaching.habits import FACTORS, Tally, figure_for, tallies
from speedstats.coaching.pace import PATTERNS
from speedstats.coaching.sample import resampling
from speedstats.coaching.steps import Play
from speedstats.library.schema import Row

UNDER: dict[Factor, tuple[str, ...]] = {
    "moves": ("flags", "paying_flags"),
    "rhythm": ("one_five", "wasted_clicks", "path", "pointer_speed"),
    "pauses": tuple(figure_for("hesitation", pattern) for pattern in PATTERNS),
}
NAMES = (*FACTORS, *(name for names in UNDER.values() for name in names))

_LOGGED = frozenset({*FACTORS, "path", "pointer_speed"})
_SHARES = frozenset({"paying_flags", "one_five"})


class Measures:
    """Each figure is an array of draws, as in a `Sample`. Games whose clicks have no times are left out."""

    def __init__(self, wins: Sequence[tuple[Row, Play]]) -> None:
        timed = [(row, tallies(row, play)) for row, play in wins if play.click_ms > 0 and row["time_s"] > 0]
        self.size = len(timed)
        self._weights = resampling(self.size)
        self.boards: Floats = np.log([row["bbbv"] for row, _ in timed])
        self.games: dict[str, Floats] = {
            name: np.array([_scaled(name, game[name]) for _, game in timed], np.float64).reshape(-1, 2).T
            for name in NAMES
        }
        """A row of each game's amount, and a row of what that is out of."""
        self.log_bbbv: Floats = self._weights @ self.boards / max(self.size, 1)
        self.pace: Floats = np.sum([self.draws(name) for name in FACTORS], axis=0)

    @property
    def game_s(self) -> float:
        """The geometric mean of the times."""
        return math.exp(self.pace[0] + self.log_bbbv[0])

    def occasions(self, name: str) -> float:
        return float(self.games[name][1].sum())

    def draws(self, name: str) -> Floats:
        amount, out_of = self.games[name] @ self._weights.T
        whole = amount[0] / out_of[0] if out_of[0] else math.nan
        return np.asarray(np.divide(amount, out_of, out=np.full_like(amount, whole), where=out_of > 0))


def _scaled(name: str, tally: Tally) -> Tally:
    if name not in _LOGGED:
        return tally
    return Tally(math.log(tally.amount / tally.out_of), 1) if min(tally) > 0 else Tally(0, 0)


def possible(name: str, draws: Floats) -> Floats:
    """A line may leave the values that its figure can take. Only a pause can be shorter than nothing."""
    if name in _LOGGED or name in UNDER["pauses"]:
        return draws
    return np.clip(draws, 0, 1 if name in _SHARES else None)


def unscaled(name: str, value: float) -> float:
    """As it is shown. A move that is quicker than an easy one has no pause."""
    return math.exp(value) if name in _LOGGED else max(float(value), 0.0)
