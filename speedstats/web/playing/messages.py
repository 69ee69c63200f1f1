"""What a page may send. Anything else ends its connection."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from speedstats.errors import FormatError
from speedstats.game import EventType

MAX_MESSAGE_BYTES = 2**20
CELL_SIZE = 16
"""The page measures the pointer in cells of this size, whatever size it draws."""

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


class Mouse(msgspec.Struct, frozen=True, tag="mouse", tag_field="op", forbid_unknown_fields=True):
    game: int
    events: Annotated[list[MouseEvent], Meta(max_length=5000)]


class NextRound(msgspec.Struct, frozen=True, tag="next", tag_field="op", forbid_unknown_fields=True):
    trainer: bool = False
    """A 1.5 click to practise, and not a position."""
    left_chord: bool = False


Message = NewGame | Mouse | NextRound


class MessageError(FormatError):
    """The page sent something that it never should."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause, "reload the page", place="message")


_decoder: msgspec.json.Decoder[Message] = msgspec.json.Decoder(Message)


def parse(message: str | bytes) -> Message:
    try:
        return _decoder.decode(message)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise MessageError(f"it is malformed ({str(error)[:200]})") from None
