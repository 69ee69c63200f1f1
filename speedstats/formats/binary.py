"""Reading binary files so that running off the end is a clear error."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from speedstats.errors import FormatError, GameError, at_byte, quoted
from speedstats.game import Board
from speedstats.game.limits import MAX_EVENTS, check_events, check_size
from speedstats.language import Message, message, nmessage

COPY_AGAIN = message("copy or save the file again")
CUT_OFF = message("the end of the file is missing")
_DAMAGED = message("the file is damaged")


def damaged(offset: int, cause: str = _DAMAGED) -> FormatError:
    return FormatError(cause, COPY_AGAIN, place=at_byte(offset))


def cut_off(data: bytes) -> FormatError:
    return damaged(len(data), CUT_OFF)


def unknown_version(version: str, place: str) -> FormatError:
    cause = message("speedstats does not know version {version} of this format", version=quoted(version))
    return FormatError(cause, message("upgrade speedstats"), place=place)


def wrong_mine_count(stated: object, actual: int) -> Message:
    return nmessage(
        "the board has {n} mine, but the file says {stated}",
        "the board has {n} mines, but the file says {stated}",
        actual,
        stated=quoted(stated),
    )


class Cursor:
    """A position in big-endian data."""

    def __init__(self, data: bytes, offset: int = 0) -> None:
        self.data = data
        self.offset = offset

    def take(self, size: int) -> bytes:
        if self.offset + size > len(self.data):
            raise cut_off(self.data)
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def number(self, size: int = 1) -> int:
        return int.from_bytes(self.take(size), "big")

    def counted(self, size: int = 1) -> bytes:
        """Bytes that follow their own length."""
        return self.take(self.number(size))

    def string(self) -> bytes:
        """Bytes up to a NUL."""
        end = self.data.find(0, self.offset)
        if end < 0:
            raise cut_off(self.data)
        return self.take(end + 1 - self.offset)[:-1]

    def board(self, width: int, height: int, mines: int, *, first: int = 0, row_first: bool = False) -> Board:
        """A board from a list of two-byte mines, whose columns and rows count from `first`."""
        start = self.offset
        pairs = self.take(2 * mines)
        columns, rows = (pairs[1::2], pairs[::2]) if row_first else (pairs[::2], pairs[1::2])
        try:
            check_size(width, height)
            return Board.from_mines(
                width, height, [(x - first, y - first) for x, y in zip(columns, rows, strict=True)]
            )
        except GameError as error:
            raise damaged(start, error.cause) from None

    def sized_board(self, *, first: int = 0) -> Board:
        """A board whose width, height and mine count come before its mines."""
        return self.board(self.number(), self.number(), self.number(2), first=first)


def walk(data: bytes, offset: int, sizes: Sequence[int], found: list[int]) -> int:
    """Step over records whose first byte gives their size, noting each offset, up to one of size 0.

    A record of size -n has n bytes and then a text that ends in a NUL.
    """
    try:
        for _ in range(MAX_EVENTS + 1 - len(found)):
            size = sizes[data[offset]]
            if not size:
                return offset
            found.append(offset)
            offset = offset + size if size > 0 else data.find(0, offset - size) + 1 or len(data)
    except IndexError:
        raise cut_off(data) from None
    check_events(len(found))
    return offset


def gather(data: bytes, offsets: NDArray[np.int64], size: int, *, signed: bool = False) -> NDArray[np.int64]:
    """The big-endian integer at each offset. Past the end of the data, the last byte repeats."""
    octets = np.frombuffer(data, np.uint8)
    values = np.zeros(len(offsets), np.int64)
    for index in range(size):
        values = values << 8 | octets.take(offsets + index, mode="clip")
    return sign_extend(values, 8 * size) if signed else values


def sign_extend(values: NDArray[np.int64], bits: int) -> NDArray[np.int64]:
    return values - (values >> (bits - 1) << bits)


UNKNOWN_EVENT = 255


def code_table(types: dict[int, int]) -> bytes:
    """A table for `bytes.translate` from a format's event codes to ours."""
    return bytes(types.get(code, UNKNOWN_EVENT) for code in range(256))


def unknown_event(data: bytes, offset: int) -> FormatError:
    return damaged(offset, message("the file has an unknown mouse event (code {code})", code=data[offset]))
