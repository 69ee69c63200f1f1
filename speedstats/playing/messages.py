"""What a page and the server say to each other. static/server.d.ts is made from these types.

Anything else from a page ends its connection.
"""

from dataclasses import dataclass
from typing import Annotated, Literal, TypedDict

import msgspec
from msgspec import Meta

from speedstats.errors import FormatError
from speedstats.game import EventType
from speedstats.game.engine import Result
from speedstats.language import message
from speedstats.replay.text import Line

MAX_MESSAGE_BYTES = 2**20
CELL_SIZE = 16
"""The page measures the pointer in cells of this size, whatever size it draws."""
MOUSE_DATA = {"cellSize": CELL_SIZE, "types": {event_type.name: event_type.value for event_type in EventType}}

_Count = Annotated[int, Meta(ge=0, le=10**6)]
_Position = Annotated[int, Meta(ge=-(10**6), le=10**6)]
MouseEvent = tuple[
    Annotated[int, Meta(ge=0, le=2**40)],
    Annotated[int, Meta(ge=0, le=EventType.SHIFT_LEFT_DOWN.value)],
    _Position,
    _Position,
]
"""(The browser's time in ms, type, x, y)."""


class NewGame(msgspec.Struct, frozen=True, tag="new", tag_field="op", forbid_unknown_fields=True):
    board: Literal["dealt", "given", "again", "text", "file"] = "dealt"
    """Dealt afresh, the one from the command line, the last one again, or the one in `text` or `file`."""
    size: tuple[_Count, _Count, _Count] = (30, 16, 99)
    bbbv: tuple[_Count, _Count] | None = None
    seed: Annotated[str, Meta(max_length=200)] = ""
    text: str = ""
    file: bytes = b""
    question_marks: bool = False
    left_chord: bool = False
    no_guess: bool = False
    way: Annotated[str, Meta(max_length=50)] = "usual"
    """A key of `ways.WAYS`."""
    efficiency: _Count = 0
    """In the efficiency way, the percentage that a dealt board must allow."""


class Mouse(msgspec.Struct, frozen=True, tag="mouse", tag_field="op", forbid_unknown_fields=True):
    game: int
    events: Annotated[list[MouseEvent], Meta(max_length=5000)]

    @property
    def has_a_button(self) -> bool:
        """The page waits for an answer to such a message, and to no other."""
        return any(event[1] != EventType.MOVE for event in self.events)


class NextRound(msgspec.Struct, frozen=True, tag="next", tag_field="op", forbid_unknown_fields=True):
    trainer: bool = False
    """A made-up exercise, and not a position from a game."""
    left_chord: bool = False


Message = NewGame | Mouse | NextRound


class Outcome(TypedDict):
    """The figures that the page reads. The others of `Analysis.to_dict` come with them."""

    result: Result
    time_s: float
    clicks: int


class Best(TypedDict):
    """What the page reads of a new best."""

    time_s: float
    previous_s: float | None


class CellMark(TypedDict):
    look: str
    box: tuple[int, int, int, int]
    """(x, y, width, height), in cells."""
    text: str


@dataclass(frozen=True)
class Answer:
    right: bool
    headline: str
    sentence: str
    lines: list[Line]
    marks: list[CellMark]
    ms: int | None
    lesson: str
    """A pattern, `forced guess`, or a trainer's kind."""
    original_ms: int | None = None
    address: str | None = None
    """Of that moment in the position's own game."""


class _Reply(msgspec.Struct, frozen=True, tag_field="op"):
    pass


class Failed(_Reply, frozen=True, tag="error"):
    """The last message of a connection."""

    message: str


class Refused(_Reply, frozen=True, tag="refused"):
    """No board can be dealt as asked."""

    message: str


class Undealt(_Reply, frozen=True, tag="undealt"):
    """No board was found for the first click."""

    message: str


class Dealt(_Reply, frozen=True, tag="game"):
    game: int
    size: tuple[int, int, int]
    note: str
    timed: bool
    """If not, the page counts clicks in place of time."""


class Cells(_Reply, frozen=True, tag="cells"):
    cells: list[tuple[int, str]]
    start_ms: int | None
    clicks: int


class Counted(_Reply, frozen=True, tag="counted"):
    """What the way of playing has found so far. The usual way sends none."""

    label: str
    count: int
    marks: list[CellMark]


class End(_Reply, frozen=True, tag="end"):
    replay: int
    figures: Outcome
    headline: str
    lines: list[Line]
    timed: bool


class SoFar(_Reply, frozen=True, tag="sitting"):
    boards: str
    """The level, and the mode if it is not the standard one."""
    games: int
    wins: int
    win_rate: float
    best_s: float | None
    ao5_s: float | None
    times_s: list[float]
    timed: bool
    best_ioe: float | None


class Stored(_Reply, frozen=True, tag="stored"):
    replay: int
    id: str | None = None
    best: Best | None = None
    error: str | None = None


class Round(_Reply, frozen=True, tag="round"):
    game: int
    view: list[str]
    mines: int
    marks: list[CellMark]
    task: str
    round: int
    of: int


class View(_Reply, frozen=True, tag="view"):
    view: list[str]
    marks: list[CellMark]
    remark: str


class Judged(_Reply, frozen=True, tag="answer"):
    answer: Answer
    tally: list[Line]
    last: bool
    due: int
    """How many positions are due now."""
    problem: str
    """Why the round could not be stored. Empty if it was."""


Reply = Failed | Refused | Undealt | Dealt | Cells | Counted | End | SoFar | Stored | Round | View | Judged


class MessageError(FormatError):
    """The page sent something that it never should."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, message("reload the page"), place=message("a message from the page"))


_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def parse(sent: str | bytes) -> Message:
    try:
        return _decoder.decode(sent)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise MessageError(message("it is malformed ({reason})", reason=str(error)[:200])) from None
