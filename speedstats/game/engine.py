"""The rules: from mouse events to clicks, one at a time or for a whole recorded game."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from msgspec import Struct, json
from numpy.typing import NDArray

from speedstats.errors import GameError, UsageError, quoted
from speedstats.game import drawing
from speedstats.game.board import MINE, Board
from speedstats.game.run import EventType, Run
from speedstats.language import Message, message

Result = Literal["won", "lost", "unfinished"]
ClickKind = Literal["left", "right", "chord"]
Mark = Literal["flag", "question", "none"]

OFF_BOARD = -1

# A cell's state. Opening treats a question mark as closed, so those are kept apart.
_OPEN, _CLOSED, _FLAG = 0, 1, 2

# Plain integers, because comparing with an enum member would double the cost of a step.
_LEFT_DOWN = EventType.LEFT_DOWN.value
_LEFT_UP = EventType.LEFT_UP.value
_RIGHT_DOWN = EventType.RIGHT_DOWN.value
_RIGHT_UP = EventType.RIGHT_UP.value
_TYPES = tuple(EventType)


class Click(Struct, frozen=True, gc=False):
    """One counted click, and what it changed."""

    event: int
    """Which event of the log completed it."""
    kind: ClickKind
    cell: int
    opened: tuple[int, ...] = ()
    mark: Mark | None = None
    """What a right click left on the cell, if it changed it."""
    one_five: int | None = None
    """For the chord of a 1.5 click, the position of its flag among the clicks."""

    @property
    def effective(self) -> bool:
        return bool(self.opened or self.mark)


class Game:
    """A game in progress. It takes one event at a time, so live play and replays share it.

    >>> game = Game(Board.from_rows(["...", "...", "..*"]))
    >>> game.step(EventType.RIGHT, 1)
    >>> game.step(EventType.LEFT, 0)
    >>> game.view()
    ['.#_', '.1_', '.1_']
    """

    __slots__ = (
        "_around",
        "_held_flag",
        "_numbers",
        "_over",
        "_questions",
        "_right_wasted",
        "_safe_closed",
        "_shift",
        "_spent",
        "_state",
        "board",
        "clicks",
        "left_chord",
        "left_down",
        "middle_down",
        "question_marks",
        "result",
        "right_down",
    )

    def __init__(self, board: Board, *, question_marks: bool = False, left_chord: bool = False) -> None:
        self.question_marks = question_marks
        self.left_chord = left_chord
        self.result: Result = "unfinished"
        self._over = False
        self.clicks: list[Click] = []
        self.left_down = self.right_down = self.middle_down = False
        self._shift = False
        self._spent = False  # the left press has served in a chord
        self._right_wasted = False  # the right press began on an open cell and has served in no chord
        self._held_flag: int | None = None  # the click that placed a flag with the button still down
        self._state = [_CLOSED] * len(board.layout)
        self._questions: set[int] = set()
        self._around = board.neighbours
        self.board = board
        self._numbers = board.numbers
        self._safe_closed = board.layout.count(0)

    def step(self, event_type: int, cell: int, event: int = 0) -> None:
        """Apply one event at a cell, or at `OFF_BOARD`. A counted click is added to `clicks`."""
        if event_type not in _TYPES or not (
            hasattr(cell, "__index__") and OFF_BOARD <= cell < len(self._state)
        ):
            raise UsageError(
                message(
                    "event {event} at cell {cell} is not possible on this board",
                    event=quoted(event_type),
                    cell=quoted(cell),
                ),
                message("give an EventType, and a cell as row * width + column"),
            )
        self.feed(((event_type, cell, event),))

    def feed(self, events: Iterable[tuple[int, int, int]]) -> None:
        """`step` for each of these, without the cost of a call and a check for each."""
        state, numbers, clicks = self._state, self._numbers, self.clicks
        for event_type, cell, event in events:
            if self._over:
                return
            if event_type == _LEFT_DOWN:
                self.left_down = True
                self._spent = self._shift = False
            elif event_type == _LEFT_UP:
                if not self.left_down:
                    continue
                self.left_down = False
                if self.right_down:
                    self._chord_with_both(cell, event)
                elif self._spent or cell < 0:
                    pass
                elif self._shift or (self.left_chord and not state[cell]):
                    self._chord(cell, event)
                elif state[cell] != _CLOSED:
                    clicks.append(Click(event, "left", cell))
                elif 0 < numbers[cell] < MINE and self._safe_closed > 1:
                    # Most clicks open one number and decide nothing, which is worth a short cut.
                    state[cell] = _OPEN
                    self._safe_closed -= 1
                    clicks.append(Click(event, "left", cell, (cell,)))
                else:
                    clicks.append(Click(event, "left", cell, self._open([cell])))
            elif event_type == _RIGHT_DOWN:
                self._press_right(cell, event)
            elif event_type == _RIGHT_UP:
                self._release_right(cell, event)
            else:
                self._rare_step(event_type, cell, event)

    def _press_right(self, cell: int, event: int) -> None:
        self.right_down = True
        self._right_wasted = False
        self._held_flag = None
        if self.left_down or cell < 0:
            return
        if not self._state[cell]:
            self._right_wasted = True
        elif self._cycle_mark(cell, event) == "flag":
            self._held_flag = len(self.clicks) - 1

    def _release_right(self, cell: int, event: int) -> None:
        if not self.right_down:
            return
        self.right_down = False
        if self.left_down:
            self._chord_with_both(cell, event)
        elif self._right_wasted and cell >= 0:
            self.clicks.append(Click(event, "right", cell))

    def _rare_step(self, event_type: int, cell: int, event: int) -> None:
        match event_type:
            case EventType.LEFT:
                self.feed(((_LEFT_DOWN, cell, event), (_LEFT_UP, cell, event)))
            case EventType.RIGHT:
                self.feed(((_RIGHT_DOWN, cell, event), (_RIGHT_UP, cell, event)))
            case EventType.MIDDLE_DOWN:
                self.middle_down = True
            case EventType.MIDDLE_UP | EventType.CHORD:
                self.middle_down = False
                if cell >= 0:
                    self._chord(cell, event)
            case EventType.SHIFT_LEFT_DOWN:
                self.feed(((_LEFT_DOWN, cell, event),))
                self._shift = True
            case EventType.PREFLAG if cell >= 0 and self.shows(cell) == drawing.CLOSED:
                if not (
                    self.left_down or self.right_down
                ):  # it stands for a right click, and is no part of a chord
                    self._cycle_mark(cell, event)
            case EventType.TOGGLE_MARKS:
                self.question_marks = not self.question_marks

    def _cycle_mark(self, cell: int, event: int) -> Mark:
        mark: Mark
        if self._state[cell] == _FLAG:
            self._state[cell] = _CLOSED
            mark = "question" if self.question_marks else "none"
            if self.question_marks:
                self._questions.add(cell)
        elif cell in self._questions:
            self._questions.remove(cell)
            mark = "none"
        else:
            self._state[cell] = _FLAG
            mark = "flag"
        self.clicks.append(Click(event, "right", cell, (), mark))
        return mark

    def _chord_with_both(self, cell: int, event: int) -> None:
        self._spent = True
        self._right_wasted = False
        if cell >= 0:
            self._chord(cell, event, self._held_flag)
            self._held_flag = None

    def _chord(self, cell: int, event: int, one_five: int | None = None) -> None:
        state = self._state
        opened: tuple[int, ...] = ()
        if not state[cell]:
            flags = 0
            closed = []
            for other in self._around[cell]:
                if state[other]:
                    if state[other] == _FLAG:
                        flags += 1
                    else:
                        closed.append(other)
            if closed and flags == self._numbers[cell]:
                opened = self._open(closed)
        self.clicks.append(Click(event, "chord", cell, opened, None, one_five))

    def _open(self, opened: list[int]) -> tuple[int, ...]:
        """Open these closed cells and flood from each 0, growing the list as it goes."""
        state, numbers = self._state, self._numbers
        for cell in opened:
            state[cell] = _OPEN
        for cell in opened:
            number = numbers[cell]
            if not number:
                for other in self._around[cell]:
                    if state[other] and state[other] == _CLOSED:
                        state[other] = _OPEN
                        opened.append(other)
            elif number == MINE:
                self.result = "lost"
        self._safe_closed -= len(opened)
        if not self._safe_closed and self.result != "lost":
            self.result = "won"
        self._over = self.result != "unfinished"
        return tuple(opened)

    def is_open(self, cell: int) -> bool:
        return not self._state[cell]

    def is_flagged(self, cell: int) -> bool:
        return self._state[cell] == _FLAG

    def shows(self, cell: int) -> str:
        """What the player sees in a cell, as a character of a view."""
        if self._state[cell] == _FLAG:
            return drawing.FLAG
        if self._state[cell] == _CLOSED:
            return drawing.QUESTION if cell in self._questions else drawing.CLOSED
        return drawing.BLAST if self._numbers[cell] == MINE else drawing.OPEN[self._numbers[cell]]

    def view(self) -> list[str]:
        """The board as the player sees it now."""
        return drawing.rows("".join(map(self.shows, range(len(self._state)))), self.board.width)

    def _repr_svg_(self) -> str:
        return drawing.svg(self.view())


@dataclass(frozen=True)
class Replay:
    """A run played to its end."""

    run: Run
    game: Game
    first_event: int
    """The event that opened the first cell."""
    last_event: int
    """The event that won or lost, or the last one of an unfinished game."""

    @property
    def clicks(self) -> list[Click]:
        return self.game.clicks

    @property
    def zero_ms(self) -> float:
        """When the clock started, in the log's own time."""
        start_ms = self.run.start_ms
        return float(self.run.events.t_ms[self.first_event]) if start_ms is None else start_ms

    @property
    def time_ms(self) -> int:
        return round(float(self.run.events.t_ms[self.last_event]) - self.zero_ms)

    def clock_ms(self, events: list[int] | slice = slice(None)) -> NDArray[np.int64]:
        """The time of these events on the game's clock, in whole milliseconds."""
        return np.rint(self.run.events.t_ms[events] - self.zero_ms).astype(np.int64)

    @cached_property
    def click_ms(self) -> list[int]:
        """Each click's time on the game's clock."""
        times: list[int] = self.clock_ms([click.event for click in self.clicks]).tolist()
        return times

    def game_at(self, t_ms: float) -> Game:
        """The game as it stood at this time on its clock, events at that very time included."""
        return play(self.run, int(np.searchsorted(self.clock_ms(), t_ms, side="right")))


def cells_under(run: Run, events: NDArray[np.intp]) -> NDArray[np.intp]:
    """The cell under the pointer at each of these events, or `OFF_BOARD`."""
    x = np.floor(run.events.x.take(events) / run.cell_size)
    y = np.floor(run.events.y.take(events) / run.cell_size)
    cells: NDArray[np.float64] = y * run.board.width + x
    cells[(x < 0) | (x >= run.board.width) | (y < 0) | (y >= run.board.height)] = OFF_BOARD
    return cells.astype(np.intp)


def pointer_places(run: Run) -> NDArray[np.float64]:
    """Each event's x and y in cells. A log of cells, and not of places in them, is put at their middles."""
    points = np.column_stack((run.events.x, run.events.y)) / run.cell_size
    return points + 0.5 if (points == np.floor(points)).all() else points


def play(run: Run, count: int | None = None) -> Game:
    """The game after the run's first `count` events, or all of them."""
    game = Game(run.board, question_marks=run.question_marks, left_chord=run.left_chord)
    types = run.events.type[:count]
    buttons = (types != 0).nonzero()[0]
    game.feed(zip(types[buttons].tolist(), cells_under(run, buttons).tolist(), buttons.tolist(), strict=True))
    return game


def off_board_hint(run: Run) -> Message | None:
    """Advice for a log whose clicks mostly miss the board, as pixels with no cell size do."""
    cells = cells_under(run, run.events.type.nonzero()[0])
    if 2 * np.count_nonzero(cells == OFF_BOARD) <= len(cells):
        return None
    return message(
        'most clicks miss the board: if x and y are pixels, set "cell_size" to the cell width, such as 16'
    )


def replay(run: Run) -> Replay:
    """Play a run to its end. A log that never opens a cell is an error."""
    game = play(run)
    first = next((click.event for click in game.clicks if click.opened), None)
    if first is None:
        remedy = off_board_hint(run) or message("choose a game with at least one left click on a closed cell")
        raise GameError(message("no cell is opened in this game"), remedy, place=message("events"))
    last = len(run.events) - 1 if game.result == "unfinished" else game.clicks[-1].event
    played = Replay(run, game, first, last)
    if played.time_ms < 0:
        remedy = message('correct "start_ms", or leave it out')
        raise GameError(message("the game ends before its clock starts"), remedy, place=message("events"))
    return played


def false_win(played: Replay) -> Message | None:
    """What to say of a game whose file states a win that its clicks do not give."""
    claimed = played.run.extra.get("claimed")
    if played.game.result == "won" or not isinstance(claimed, Mapping) or claimed.get("result") != "won":
        return None
    if played.game.result == "lost":
        return message("the file says that the game was won, but its clicks open a mine")
    return message("the file says that the game was won, but its clicks do not finish the board")


def game_key(played: Replay) -> str:
    """The same for the same mines and board-changing clicks, whatever the name, date or pixels.

    Flags before the first opening count as at that moment, which is all that most formats keep of them.
    """
    board, times = played.run.board, played.click_ms
    zero = next(t_ms for click, t_ms in zip(played.clicks, times, strict=True) if click.opened)
    changes = [
        (click.kind, click.cell, t_ms - zero if t_ms > zero else 0)
        for click, t_ms in zip(played.clicks, times, strict=True)
        if click.opened or click.mark
    ]
    return hashlib.sha256(board.layout + json.encode((board.width, changes))).hexdigest()[:32]
