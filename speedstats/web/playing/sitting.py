"""The games played since the server started."""

from collections import defaultdict
from typing import Any

import numpy as np

from speedstats.analysis import Analysis
from speedstats.career.form import average_of

_REPLAYS_KEPT = 20
_SPARKLINE_WINS = 40


class Sitting:
    def __init__(self) -> None:
        self._count = 0
        self._times: defaultdict[object, list[float | None]] = defaultdict(list)
        self.replays: dict[int, Analysis] = {}

    def add(self, game: Analysis) -> int:
        """Count a game, and give the number that its replay is kept under."""
        self._count += 1
        self.replays[self._count] = game
        self.replays.pop(self._count - _REPLAYS_KEPT, None)
        self._like(game).append(game.time_s if game.result == "won" else None)
        return self._count

    def so_far(self, game: Analysis) -> dict[str, Any]:
        """The sitting on this game's size of board, and in its mode."""
        times = self._like(game)
        wins = [time for time in times if time is not None]
        ao5 = average_of(np.array(wins[-5:]), 5).tolist()
        return {
            "games": len(times),
            "wins": len(wins),
            "best_s": min(wins, default=None),
            "ao5_s": ao5[0] if ao5 else None,
            "times_s": wins[-_SPARKLINE_WINS:],
        }

    def _like(self, game: Analysis) -> list[float | None]:
        return self._times[game.width, game.height, game.mines, game.game_mode]
