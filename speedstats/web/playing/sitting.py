"""The games played since the server started."""

from speedstats.analysis import Analysis
from speedstats.views.sitting import BoardKind, Played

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
