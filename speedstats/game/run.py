"""A game as it was recorded: its board, its mouse events, and who played it when."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import IntEnum
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from speedstats.errors import GameError
from speedstats.game.board import Board
from speedstats.game.limits import check_events
from speedstats.language import Message, message

# Past this a float no longer holds whole milliseconds, and squaring a distance could overflow.
_LARGEST = 2.0**53

# Until it has seen a large block freed, glibc hands the columns of every run back to the system and
# faults them in again for the next, which costs a fifth of a replay's time. So it is shown one.
np.empty(4 * 2**20, np.uint8)


class EventType(IntEnum):
    """What the mouse did. The lower-case names are those of the JSON run."""

    MOVE = 0
    LEFT_DOWN = 1
    LEFT_UP = 2
    RIGHT_DOWN = 3
    RIGHT_UP = 4
    MIDDLE_DOWN = 5
    MIDDLE_UP = 6
    LEFT = 7
    RIGHT = 8
    CHORD = 9
    SHIFT_LEFT_DOWN = 10
    PREFLAG = 11
    TOGGLE_MARKS = 12


Event = tuple[float, int, float, float]
"""One event as (t_ms, type, x, y)."""


class Events:
    """Four read-only columns of equal length, in time order."""

    __slots__ = ("t_ms", "type", "x", "y")

    def __init__(self, t_ms: ArrayLike, type: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        self.type = _types(type)
        check_events(len(self.type))
        self.t_ms, self.x, self.y = _column(t_ms), _column(x), _column(y)
        if not self.type.shape == self.t_ms.shape == self.x.shape == self.y.shape:
            raise _not_four_numbers()
        if (first := (self.t_ms[1:] < self.t_ms[:-1]).tobytes().find(True)) >= 0:
            before, after = (f"{t_ms:.15g}" for t_ms in self.t_ms[first : first + 2])
            cause = message("the time goes back from {before} to {after} ms", before=before, after=after)
            raise GameError(cause, message("put the events in order of time"), place=_at_event(first + 1))

    @classmethod
    def of(cls, events: Iterable[Event]) -> Events:
        """Events from (t_ms, type, x, y) tuples."""
        try:
            rows = list(events)
            columns = np.array(rows, np.float64).reshape(len(rows), 4).T
        except (TypeError, ValueError):
            raise _not_four_numbers() from None
        return cls(*columns)

    def __len__(self) -> int:
        return len(self.type)

    def __iter__(self) -> Iterator[Event]:
        return zip(self.t_ms.tolist(), self.type.tolist(), self.x.tolist(), self.y.tolist(), strict=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Events) and all(
            np.array_equal(getattr(self, column), getattr(other, column)) for column in self.__slots__
        )

    def __repr__(self) -> str:
        return f"<{len(self)} events>"


def _at_event(index: int) -> Message:
    return message("event {number}", number=index + 1)


def _not_four_numbers() -> GameError:
    return GameError(
        message("an event is not four numbers"), message("give each event a time, a type, x and y")
    )


def _column(values: ArrayLike) -> NDArray[np.float64]:
    column = np.array(values, np.float64)
    column.flags.writeable = False
    small_integers = isinstance(values, np.ndarray) and values.dtype.kind in "iu" and values.itemsize <= 4
    if not small_integers and not (in_range := np.abs(column) < _LARGEST).all():
        cause = message("a time or a position is too large, or is not a number")
        raise GameError(cause, message("correct this event"), place=_at_event(int(in_range.argmin())))
    return column


def _types(values: ArrayLike) -> NDArray[np.uint8]:
    given = np.asarray(values)
    if given.size and (given.dtype.kind not in "iuf" or not 0 <= given.min() <= given.max() < len(EventType)):
        raise GameError(message("an event has an unknown type"), message("use a value of EventType"))
    types = given.astype(np.uint8)
    types.flags.writeable = False
    return types


GameMode = Literal["standard", "no_guess", "known_board", "assisted", "efficiency", "other"]
Name = str | Callable[[], str | None] | None


class _Player:
    """A name. A reader may give a function in its place, which is called when the name is asked for."""

    def __get__(self, run: Run | None, owner: type) -> str | None:
        name: Name = run.__dict__["player"] if run else None  # on the class, it is the field's default
        return name() if callable(name) else name

    def __set__(self, run: Run, name: Name) -> None:
        run.__dict__["player"] = name


@dataclass(frozen=True, repr=False)
class Run:
    """A board, the mouse events played on it, and who played them when."""

    board: Board
    events: Events
    cell_size: float = 1
    """A cell's side, in the unit of the events' x and y."""
    start_ms: float | None = None
    """The clock's zero. If None, the clock starts when the first cell opens."""
    question_marks: bool = False
    left_chord: bool = False
    game_mode: GameMode = "standard"
    player: _Player = _Player()
    program: str | None = None
    started_at: datetime | None = None
    """The player's wall clock, with no zone."""
    utc_offset_min: int | None = None
    utc_only: bool = False
    """The source gave only UTC, so `started_at` is UTC and not the player's wall clock."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else the source recorded. Its own figures are under `claimed`."""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What the reader found odd."""

    def __post_init__(self) -> None:
        if not 1e-6 <= self.cell_size <= 1e9:
            cause = message("a cell size of {size} is not possible", size=format(self.cell_size, "g"))
            raise GameError(cause, message("give the width of one cell, such as 16"))
        if self.start_ms is not None and not abs(self.start_ms) < 2.0**53:
            raise GameError(
                message('"start_ms" is too large, or is not a number'), message("correct it, or leave it out")
            )

    def replace(self, **changes: Any) -> Run:
        """A copy with some fields changed."""
        return replace(self, **changes)

    def __repr__(self) -> str:
        return f"<Run of {len(self.events)} events on {self.board!r}>"

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()
