"""The games that advice rests on, and how sure a figure from them is."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from speedstats.career.intervals import Estimate, t_quantile
from speedstats.career.selection import Floats
from speedstats.coaching.steps import Play
from speedstats.library.schema import Row

LEAST_GAMES, LEAST_CASES = 10, 30
_DRAWS = 400
_SURE_ERRORS = 3  # not 2, because some twenty candidates are tried


class Sample:
    """Games, oldest first, and a bootstrap of whole games, since the moves of one are not independent.

    A figure is an array of draws. The first is for the games as they are.
    """

    def __init__(self, games: Sequence[tuple[Row, Play]]) -> None:
        self.rows, self.plays = [row for row, _ in games], [play for _, play in games]
        self.size = len(games)
        self.steps = [step for play in self.plays for step in play.steps]
        self.game = np.repeat(np.arange(self.size), [len(play.steps) for play in self.plays])
        self.needed = np.array([step.needed for step in self.steps], str)
        draws = np.random.default_rng(0).multinomial(self.size, np.full(self.size, 1 / self.size), _DRAWS)
        self.weights: Floats = np.vstack([np.ones(self.size), draws])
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

    def sure(self, draws: Floats, cases: NDArray[Any]) -> Estimate | None:
        """The figure with its 95% interval, or None if its cases (per game) are few or it may be nothing."""
        games, value, error = int(np.count_nonzero(cases)), float(draws[0]), float(draws[1:].std())
        if games < LEAST_GAMES or cases.sum() < LEAST_CASES or not value > _SURE_ERRORS * error:
            return None
        reach = t_quantile(games - 1) * error
        return Estimate(value, value - reach, value + reach)
