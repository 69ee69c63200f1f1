"""What the replay formats have in common: bytes, pixels, stamps and names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import lru_cache, partial
from typing import TypedDict

import numpy as np
from numpy.typing import NDArray

from speedstats.errors import FormatError, GameError, at_byte, quoted
from speedstats.formats.text import decode_name, is_utf8
from speedstats.game import Board, EventType, Replay, Run
from speedstats.game.engine import false_win
from speedstats.game.limits import MAX_EVENTS, check_events
from speedstats.game.run import Name
from speedstats.language import Message, joined, message, nmessage

COPY_AGAIN = message("copy or save the file again")
CUT_OFF = message("the end of the file is missing")
_DAMAGED = message("the file is damaged")
_ONE_LESS = bytes([255, *range(255)])  # no board has a column 255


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
        """A board from a list of two-byte mines, whose columns and rows count from `first`: 0 or 1."""
        start = self.offset
        pairs = self.take(2 * mines).translate(_ONE_LESS if first else None)
        columns, rows = (pairs[1::2], pairs[::2]) if row_first else (pairs[::2], pairs[1::2])
        try:
            return Board.from_mines(width, height, zip(columns, rows, strict=True))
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


PixelEvent = tuple[int, int, int, int]
"""(Time on the game's clock, type, x, y)."""

_WHOLE_CLICKS: dict[int, tuple[int, ...]] = {
    EventType.LEFT: (EventType.LEFT_DOWN, EventType.LEFT_UP),
    EventType.RIGHT: (EventType.RIGHT_DOWN, EventType.RIGHT_UP),
    EventType.CHORD: (EventType.MIDDLE_DOWN, EventType.MIDDLE_UP),
}
_LARGEST_PX = 32767


@dataclass(frozen=True)
class PixelLog:
    cell_size: int
    events: list[tuple[int, PixelEvent]]
    """Each event, after the position in the run of the one it came from."""
    losses: list[str]


def pixel_log(played: Replay, cell_size: int | None = None) -> PixelLog:
    """A run's events up to its end, with every click still on its own cell.

    Without a `cell_size`, the run's own is kept if a file can hold it.
    """
    run, during = played.run, slice(played.last_event + 1)
    fits = 5 <= run.cell_size <= min(255, _LARGEST_PX / max(run.board.width, run.board.height))
    size = cell_size or (int(run.cell_size) if fits and run.cell_size == int(run.cell_size) else 16)
    exact = np.array((run.events.x[during], run.events.y[during]))
    cells = np.floor(exact / run.cell_size)
    scaled = exact * (size / run.cell_size)
    on_corners = run.cell_size == 1 and (exact == cells).all()  # columns and rows: aim at the middle
    within = size // 2 if on_corners else np.clip(np.floor(scaled - cells * size), 0, size - 1)
    x, y = np.clip(cells * size + within, -(10**8), 10**8).astype(np.int64).tolist()
    times, types = played.clock_ms(during), run.events.type[during]
    losses: list[str] = []
    if doubt := false_win(played):
        losses.append(joined("; ", doubt, message("the new file does not say that it was won")))
    if (times != run.events.t_ms[during] - played.zero_ms).any():
        losses.append(message("the new file rounds times to whole milliseconds"))
    if (scaled != np.floor(scaled)).any():
        losses.append(message("the new file rounds mouse positions to whole pixels"))
    if np.isin(types, list(_WHOLE_CLICKS)).any():
        losses.append(message("in the new file, each whole click becomes a press and a release"))
    if played.last_event + 1 < len(run.events):
        losses.append(message("the new file leaves out what the mouse did after the game ended"))
    events = [
        (index, (t_ms, part, x[index], y[index]))
        for index, (t_ms, event_type) in enumerate(zip(times.tolist(), types.tolist(), strict=True))
        for part in _WHOLE_CLICKS.get(event_type, (event_type,))
    ]
    return PixelLog(size, events, losses)


def lost_extras(played: Replay, kept: tuple[str, ...] = ()) -> list[str]:
    keys = [key for key in played.run.extra if key not in ("claimed", "player_bytes", *kept)]
    return (
        [message("the new file leaves out this extra data: {keys}", keys=", ".join(keys)[:80])]
        if keys
        else []
    )


_EPOCH = datetime(1970, 1, 1)
_ARBITER = re.compile(r"(\d{1,2})\.(\d{1,2})\.(\d{4})\.(\d{1,2}):(\d{1,2}):(\d{1,2})(?::\d?(\d{3}|\d{1,2}))?")
# Years that every date library can hold. No game is older than Windows.
_YEARS = range(1970, 2200)


class When(TypedDict, total=False):
    """The fields of a `Run` that say when it began."""

    started_at: datetime
    utc_offset_min: int
    utc_only: bool


def plausible(moment: datetime) -> bool:
    return moment.year in _YEARS


def wall_clock(year: int, month: int, day: int, hour: int, minute: int, second: int, ms: int = 0) -> When:
    try:
        moment = datetime(year, month, day, hour, minute, second, ms * 1000)
    except ValueError:
        return {}
    return {"started_at": moment} if plausible(moment) else {}


def unix_us(microseconds: int) -> When:
    if not 0 < microseconds < 7 * 10**15:
        return {}
    return {
        "started_at": _EPOCH + timedelta(microseconds=microseconds),
        "utc_offset_min": 0,
        "utc_only": True,
    }


def parse_stamp(text: str) -> When:
    """Arbiter's date, Unix seconds or microseconds, or ISO 8601, told apart by shape."""
    text = text.strip()
    if found := _ARBITER.match(text):
        day, month, year, hour, minute, second, ms = (int(part or 0) for part in found.groups())
        return wall_clock(year, month, day, hour, minute, second, ms)
    if re.fullmatch("[0-9]{9,18}", text):
        return unix_us(int(text) * (10**6 if len(text) <= 11 else 10**3 if len(text) <= 14 else 1))
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        return {}
    if not plausible(moment):
        return {}
    offset = moment.utcoffset()
    if offset is None:
        return {"started_at": moment}
    minutes = round(offset.total_seconds() / 60)
    return {
        "started_at": moment.replace(tzinfo=None),
        "utc_offset_min": minutes,
        "utc_only": text[-1] in "zZ",
    }


def iso_stamp(run: Run) -> str | None:
    """A run's start as `parse_stamp` reads it back. `Z` means that only UTC is known."""
    if run.started_at is None:
        return None
    zone = ""
    if run.utc_only:
        zone = "Z"
    elif (offset := run.utc_offset_min) is not None:
        zone = f"{'-' if offset < 0 else '+'}{abs(offset) // 60:02}:{abs(offset) % 60:02}"
    return run.started_at.isoformat() + zone


def utc_us(run: Run) -> int:
    """A run's start in microseconds since 1970, or 0. A wall clock with no zone is taken as UTC."""
    if run.started_at is None:
        return 0
    instant = run.started_at.replace(tzinfo=UTC) - timedelta(minutes=run.utc_offset_min or 0)
    return max((instant - _EPOCH.replace(tzinfo=UTC)) // timedelta(microseconds=1), 0)


UNNAMED_RIVAL = "Unnamed rival"

# What programs write until the player types a name.
_PLACEHOLDERS = frozenset(
    {
        "anonymous",
        "anonymous! press f5 for setup",  # Arbiter
        "minesweeper clone",
        "saolei.online",  # saolei.wang's practice page
        "双击设置姓名",  # FreeSweeper: "double-click to set the name"
        "匿名玩家(anonymous player)",  # Metasweeper
    }
)


def is_placeholder(name: str | None) -> bool:
    return (name or "").strip().lower() in _PLACEHOLDERS


def player_name(data: bytes) -> tuple[Name, dict[str, str]]:
    """What `decode_name` gives, but a placeholder is no player.

    A code page is guessed only when the name is asked for, as the first guess takes as long as 100 games.
    """
    if not is_utf8(data):
        return partial(_guessed_name, data), {"player_bytes": data.hex()}
    name, name_bytes = decode_name(data)
    return (None, {}) if is_placeholder(name) else (name, name_bytes)


@lru_cache(maxsize=256)  # thousands of replays have one name
def _guessed_name(data: bytes) -> str | None:
    name = decode_name(data)[0]
    return None if is_placeholder(name) else name


def program_name(text: str | None) -> str | None:
    """Metasweeper signs with the first character of its Chinese name and its version, as in `元3.2.1`."""
    return re.sub(r"\A元 ?(?=\d)", "Metasweeper ", (text or "").strip()) or None
