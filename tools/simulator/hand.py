"""The hand on the mouse: curved strokes and button presses, logged and fed to the engine."""

import math

from speedstats.game import EventType, Game
from speedstats.game.run import Event
from tools.simulator.chance import Chance

CELL_PX = 16
_POLL_MS = 20
# Fitts's law: a stroke takes a fixed time, and more for each doubling of distance over target size.
_STROKE_MS, _MS_PER_BIT = 15, 62
_HOLD_MS = 48


class Hand:
    """It starts with the click that opens `first`, at t = 0."""

    def __init__(self, game: Game, chance: Chance, speed: float, first: int) -> None:
        self._game, self._chance, self._speed = game, chance, speed
        self.events: list[Event] = []
        self.t_ms = 0
        self._x, self._y = self._aim(first)
        self._button(EventType.LEFT_DOWN, 0)
        self._button(EventType.LEFT_UP, 0)

    @property
    def cell(self) -> int:
        return self._y // CELL_PX * self._game.board.width + self._x // CELL_PX

    def wait(self, ms: int) -> None:
        self.t_ms += ms

    def move_to(self, cell: int) -> None:
        """A bowed stroke that speeds up and slows down smoothly."""
        if cell == self.cell:
            return
        (x, y), (to_x, to_y), start = (self._x, self._y), self._aim(cell), self.t_ms
        dx, dy = to_x - x, to_y - y
        bits = math.log2(1 + math.sqrt(dx * dx + dy * dy) / CELL_PX)
        ms = max(self._chance.duration((_STROKE_MS + _MS_PER_BIT * bits) / self._speed, 0.15), 1)
        bow = 0.5 * self._chance.bell()
        steps = max(round(ms / _POLL_MS), 1)
        for step in range(1, steps + 1):
            part = step / steps
            along = part * part * (3 - 2 * part)
            aside = bow * along * (1 - along)
            self.t_ms = start + ms * step // steps
            self._point(round(x + dx * along - dy * aside), round(y + dy * along + dx * aside))

    def left_click(self, cell: int) -> None:
        self.move_to(cell)
        self._button(EventType.LEFT_DOWN, 12)
        self._button(EventType.LEFT_UP, _HOLD_MS)

    def flag(self, cell: int, *, hold: bool = False) -> None:
        """With `hold` the button stays down, which makes the next chord a 1.5 click."""
        self.move_to(cell)
        self._button(EventType.RIGHT_DOWN, 12)
        if not hold:
            self._button(EventType.RIGHT_UP, _HOLD_MS)

    def chord(self, cell: int) -> None:
        self.move_to(cell)
        if not self._game.right_down:
            self._button(EventType.RIGHT_DOWN, 25)
        self._button(EventType.LEFT_DOWN, 12)
        releases = [EventType.LEFT_UP, EventType.RIGHT_UP]
        if self._chance.happens(0.3):
            releases.reverse()
        self._button(releases[0], _HOLD_MS)
        self._button(releases[1], 10)

    def _aim(self, cell: int) -> tuple[int, int]:
        """A pixel near the cell's middle, and always inside it."""
        x, y = (CELL_PX * side + round(7.5 + 2.2 * self._chance.bell()) for side in self._game.board.xy(cell))
        return x, y

    def _point(self, x: int, y: int) -> None:
        board = self._game.board
        x, y = min(max(x, 0), CELL_PX * board.width - 1), min(max(y, 0), CELL_PX * board.height - 1)
        if (x, y) != (self._x, self._y):
            self._x, self._y = x, y
            self.events.append((self.t_ms, EventType.MOVE, x, y))

    def _button(self, event_type: EventType, after_ms: int) -> None:
        if self._game.result == "unfinished":
            self.t_ms += self._chance.duration(after_ms)
            self._game.step(event_type, self.cell, len(self.events))
            self.events.append((self.t_ms, event_type, self._x, self._y))
