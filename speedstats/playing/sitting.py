"""How the games of this sitting have gone, on one kind of board."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from speedstats.analysis import Analysis
from speedstats.career.form import average_of
from speedstats.game import Board, GameMode

_RECENT_WINS = 40


class BoardKind(NamedTuple):
    """Times compare only within one of these."""

    level: str
    width: int
    height: int
    mines: int
    game_mode: GameMode

    @classmethod
    def of(cls, board: Board, game_mode: GameMode) -> "BoardKind":
        return cls(board.level, board.width, board.height, board.mines, game_mode)


class Played(NamedTuple):
    kind: BoardKind
    win_s: float | None
    """None if it was lost or abandoned."""
    ioe: float | None = None


@dataclass(frozen=True)
class SittingSoFar:
    kind: BoardKind
    games: int
    wins: int
    best_s: float | None
    ao5_s: float | None
    times_s: list[float]
    """The latest wins, oldest first."""
    best_ioe: float | None = None
    """Of a win."""

    @property
    def win_rate(self) -> float:
        return self.wins / self.games


def sitting_so_far(played: Sequence[Played], wanted: BoardKind) -> SittingSoFar | None:
    """The games of the kind wanted or, while there are none, of the kind played last."""
    if not played:
        return None
    kind = wanted if any(game.kind == wanted for game in played) else played[-1].kind
    times = [game.win_s for game in played if game.kind == kind]
    wins = [time for time in times if time is not None]
    ao5 = next(iter(average_of(np.array(wins[-5:]), 5).tolist()), None)
    ioes = [game.ioe for game in played if game.kind == kind and game.win_s is not None and game.ioe]
    return SittingSoFar(
        kind,
        len(times),
        len(wins),
        min(wins, default=None),
        ao5,
        wins[-_RECENT_WINS:],
        max(ioes, default=None),
    )


_REPLAYS_KEPT = 20


class Sitting:
    def __init__(self) -> None:
        self.played: list[Played] = []
        self.replays: dict[int, Analysis] = {}

    def add(self, game: Analysis) -> int:
        """Count a game, and give the number that its replay is kept under."""
        kind = BoardKind.of(game.run.board, game.run.game_mode)
        self.played.append(Played(kind, game.time_s if game.result == "won" else None, game.ioe))
        number = len(self.played)
        self.replays[number] = game
        self.replays.pop(number - _REPLAYS_KEPT, None)
        return number
