"""AVF, the replays of Minesweeper Arbiter, and FreeSweeper's variant of them."""

import re
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speedstats.formats import fields
from speedstats.formats.fields import player_name
from speedstats.game import LEVELS, Board, Events, EventType, Run
from speedstats.game.limits import check_events

_LEVELS = {3: LEVELS["beginner"], 4: LEVELS["intermediate"], 5: LEVELS["expert"]}
_CUSTOM = 6
_FREESWEEPER = 0
_MARKS_ON = 17
_RECORD = 8
_TYPES = fields.code_table(
    {
        1: EventType.MOVE,
        3: EventType.LEFT_DOWN,
        5: EventType.LEFT_UP,
        21: EventType.LEFT_UP,
        9: EventType.RIGHT_DOWN,
        17: EventType.RIGHT_UP,
        145: EventType.RIGHT_UP,
        33: EventType.MIDDLE_DOWN,
        65: EventType.MIDDLE_UP,
        193: EventType.MIDDLE_UP,
        11: EventType.SHIFT_LEFT_DOWN,
    }
)
_SHIFT = bytes((value - 45) % 256 for value in range(256))
# The name before it can hold any byte, a bracket too, so the whole shape is matched.
_INFO = re.compile(rb"\[[0-3]\|(?:W\d+H\d+M\d+\|)?(\d[\d.:]*)\|[ -Z|]*?B(\d{1,5})T(\d{1,9})[.,](\d{1,3})\]")
_INFO_WITHIN = 1024
# A record of the first second: a known code, then x below 4096, then the seconds' low byte at 1.
_FIRST_RECORD = re.compile(rb"[\x01\x03\x05\x09\x0b\x21][\x00-\x0f]\x01..[\x00-\x0f]\x00", re.DOTALL)
_PROGRAM = re.compile(rb"Minesweeper Arbiter[ -~]*?(?=\.? Copyright)|FreeSweeper[ -~]*|saolei\.wang Online")
_FIRST_ARBITER = 30  # other programs put a lower version in the first byte
_MOST_LATE_MS = 100


def recognises(data: bytes) -> bool:
    if len(data) < 10 or not 3 <= data[5] <= _CUSTOM:
        return False
    if data[0] < _FIRST_ARBITER:
        return _INFO.search(data, 0, 2**17 + _INFO_WITHIN) is not None
    return data[0] < 100 and max(data[1:5]) < 32 and (data[5] == _CUSTOM or 0 < min(data[6:10]) <= 30)


def read(data: bytes) -> Run:
    cursor = fields.Cursor(data, 6)
    board = _board(cursor)
    info = _INFO.search(data, cursor.offset, cursor.offset + _INFO_WITHIN)
    if info is None:
        if len(data) < cursor.offset + _INFO_WITHIN:
            raise fields.cut_off(data)
        raise fields.damaged(cursor.offset)
    free = data[0] == _FREESWEEPER
    events, end = _events(data, _first_record(data, info), free)
    name, program = _footer(data, end, free)
    player, name_bytes = player_name(name)
    started, bbbv, seconds, fraction = info.groups()
    claimed_ms = 1000 * int(seconds) + int(fraction.ljust(3, b"0")) - (0 if free else 1000)
    extra: dict[str, Any] = {"claimed": {"time_s": claimed_ms / 1000, "bbbv": int(bbbv)}, **name_bytes}
    return Run(
        board,
        events,
        cell_size=16,
        start_ms=0,
        question_marks=data[info.start() - 2] == _MARKS_ON,
        game_mode="assisted" if free and data[2] & 1 else "standard",
        player=player,
        program=program,
        extra=extra,
        **fields.parse_stamp(started.decode()),
    )


def _board(cursor: fields.Cursor) -> Board:
    if level := _LEVELS.get(cursor.data[5]):
        size = level.width, level.height, level.mines
    else:
        size = cursor.number() + 1, cursor.number() + 1, cursor.number(2)
    return cursor.board(*size, first=1, row_first=True)


def _first_record(data: bytes, info: re.Match[bytes]) -> int:
    """The info text's check number has no visible end, so it is computed to be stepped over."""
    check = (b"%d" % sum(accumulate(info[0][::-1]))).translate(_SHIFT)  # each byte times its place
    if data.startswith(check, info.end()):
        return info.end() + len(check)
    if found := _FIRST_RECORD.search(data, info.end(), info.end() + _INFO_WITHIN):
        return found.start()
    raise fields.damaged(info.end())


def _events(data: bytes, start: int, free: bool) -> tuple[Events, int]:
    """A record interleaves two groups: code, seconds low, hundredths, seconds high; and x, y."""
    first = _every_other_byte(data, start, (len(data) - start) // _RECORD).view("<i4")
    upper = first >> 16
    seconds = upper & 0xFF00 | first >> 8 & 0xFF
    if not len(seconds) or seconds[count := int(seconds.argmin())]:  # they count from 1, and 0 is the end
        raise fields.cut_off(data)
    check_events(count)
    end = start + count * _RECORD
    types = first[:count].astype(np.uint8).tobytes().translate(_TYPES)
    if (index := types.find(fields.UNKNOWN_EVENT)) >= 0:
        raise fields.unknown_event(data, start + index * _RECORD)
    t_ms = seconds[:count] * 1000 + (upper[:count] & 0xFF) * 10 - 1000
    if free and (mark := data.find(b"cs=", end)) >= 0:
        t_ms += np.frombuffer(fields.Cursor(data, mark + 3).take(count), np.uint8) & 15
    # The clock starts at the first release, but Arbiter can stamp its press a tick later.
    if (release := types.find(EventType.LEFT_UP)) > 0 and t_ms[release] == 0:
        t_ms[:release][t_ms[:release] <= _MOST_LATE_MS] = 0
    position = _every_other_byte(data, start + 1, count).view(">u2").astype(np.uint16)
    return Events(t_ms, np.frombuffer(types, np.uint8), position[::2], position[1::2]), end


def _every_other_byte(data: bytes, start: int, records: int) -> NDArray[np.uint8]:
    return np.frombuffer(data, "<u2", records * _RECORD // 2, start).astype(np.uint8)


def _footer(data: bytes, start: int, free: bool) -> tuple[bytes, str]:
    """Name and program are the last two lines. Older versions have fewer lines before them."""
    lines = data[max(start, len(data) - 1024) :].rstrip(b"\r\n").split(b"\r")
    if len(lines) > 1 and (program := _PROGRAM.search(lines[-1])):
        return lines[-2], program[0].decode()
    if free:
        return b"", "FreeSweeper"
    raise fields.cut_off(data)
