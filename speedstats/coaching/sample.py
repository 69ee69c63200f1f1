"""The games that advice rests on, and how sure a figure from them is."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from speedstats.career.intervals import Estimate, t_quantile
from speedstats.career.selection import Floats
from speedstats.coaching.advice import Measured, Moment, Topic
from speedstats.coaching.steps import Play
from speedstats.library.schema import Row

LEAST_GAMES, LEAST_CASES = 10, 30
LEAST_SHARE_OF_TIME = 0.005
_ROUGH_GAMES, _ROUGH_CASES = 3, 5
_ROUGH_ERRORS = 1.3  # nine chances in ten. From LEAST_GAMES on, the interval must leave out 0
_STRETCHES, _LEAST_STEPS = 12, 6
_DRAWS = 400
_SURE_ERRORS = 3  # not 2, because some twenty candidates are tried


class Cost(NamedTuple):
    """What one habit costs in a sample, whether or not that is sure."""

    topic: Topic
    pattern: str | None
    draws: Floats
    """Seconds a whole game."""
    cases: NDArray[Any]
    """In each game."""
    evidence: Callable[[], tuple[Measured, Moment]]
    """Only for a habit that has cases."""
    shown: bool
    """Whether the games had enough occasions for it, so that a low cost is to the player's credit."""


def resampling(games: int) -> Floats:
    """How often each game counts in each draw. The first draw is the games as they are."""
    if not games:
        return np.ones((1, 0))
    draws = np.random.default_rng(0).multinomial(games, np.full(games, 1 / games), _DRAWS)
    return np.vstack([np.ones(games), draws])


def interval(value: float, error: float, games: int) -> Estimate:
    reach = t_quantile(max(games - 1, 1)) * error
    return Estimate(value, value - reach, value + reach)


class Sample:
    """Games, oldest first, and a bootstrap of whole games, since the moves of one are not independent.

    A figure is an array of draws. The first is for the games as they are. A `rough` sample asks for less
    evidence.
    """

    def __init__(self, games: Sequence[tuple[Row, Play]], *, rough: bool = False) -> None:
        self.rough = rough
        self.rows, self.plays = [row for row, _ in games], [play for _, play in games]
        self.size = len(games)
        self.steps = [step for play in self.plays for step in play.steps]
        self.game = np.repeat(np.arange(self.size), [len(play.steps) for play in self.plays])
        self.needed = np.array([step.needed for step in self.steps], str)
        self.weights = resampling(self.size)
        # A game lost halfway is half a board, so that early losses do not water the figures down.
        self.boards: Floats = self.weights @ [row["bbbv_solved"] / max(row["bbbv"], 1) for row in self.rows]
        self.boards = np.maximum(self.boards, 1e-9)
        self.board_s = sum(row["time_s"] for row in self.rows) / float(self.boards[0])

    def column(self, name: str) -> Floats:
        return np.array([getattr(step, name) for step in self.steps], np.float64)

    def by_game(self, per_step: ArrayLike) -> Floats:
        return np.bincount(self.game, np.asarray(per_step, np.float64), self.size).astype(np.float64)

    def per_board(self, per_game: ArrayLike) -> Floats:
        return np.asarray(self.weights @ np.asarray(per_game, np.float64) / self.boards)

    def games_with(self, cases: NDArray[Any]) -> int:
        """The stretches of one game count once."""
        return len({self.rows[index]["id"] for index in cases.nonzero()[0]})

    def sure(self, draws: Floats, cases: NDArray[Any]) -> Estimate | None:
        """The figure with its 95% interval, or None if its cases (per game) are few or it may be nothing."""
        games, value, error = int(np.count_nonzero(cases)), float(draws[0]), float(draws[1:].std())
        least_games, least_cases = (_ROUGH_GAMES, _ROUGH_CASES) if self.rough else (LEAST_GAMES, LEAST_CASES)
        if games < least_games or cases.sum() < least_cases:
            return None
        if self.rough:
            error *= (self.size / (self.size - 1)) ** 0.5  # a bootstrap of few games is too narrow
        reach = t_quantile(games - 1) * error
        rough_least = _ROUGH_ERRORS * error if self.games_with(np.ones(self.size)) < LEAST_GAMES else reach
        if not value > (rough_least if self.rough else _SURE_ERRORS * error):
            return None
        return Estimate(value, max(value - reach, 0.0), value + reach)


def in_stretches(games: Sequence[tuple[Row, Play]]) -> Iterator[tuple[Row, Play]]:
    """Games too few to resample, each cut into equal stretches that stand in for games."""
    for row, play in games:
        parts = max(min(_STRETCHES // len(games), len(play.steps) // _LEAST_STEPS), 1)
        share = {**row, "time_s": row["time_s"] / parts, "bbbv_solved": row["bbbv_solved"] / parts}
        for start, end in pairwise(len(play.steps) * part // parts for part in range(parts + 1)):
            steps = play.steps[start:end]
            chords = {step.start_ms + step.ms for step in steps}
            yield share, Play(steps, [p for p in play.pairs if p.t_ms + p.ms in chords], play.click_ms)
