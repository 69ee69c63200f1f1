"""Reading EVF 0 to 4, the replays of Metasweeper."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speedstats.errors import FormatError
from speedstats.formats import fields
from speedstats.formats.fields import player_name, program_name
from speedstats.formats.text import decode_guess
from speedstats.game import Board, Events, EventType, GameMode, Run
from speedstats.game.engine import replay
from speedstats.game.limits import check_events

WON, FAIR, NO_FLAGS, CONVERTED = 0x80, 0x20, 0x10, 0x08
MARKS_ON = 0x80
PREFLAG, SECOND_PRESS, FILLER = 8, 9, 255
NO_RULES = 65535

_LEFT_RELEASE, _RIGHT_RELEASE, _LAST_MOUSE_CODE = 3, 5, 12
_TOGGLES = {10: EventType.LEFT_DOWN, 11: EventType.RIGHT_DOWN, 12: EventType.MIDDLE_DOWN}
_TEXT_METRIC = 201
_V4_SIZES = [0] * 256
_V4_SIZES[1 : _LAST_MOUSE_CODE + 1] = [6] * _LAST_MOUSE_CODE
for _codes, _size in (
    ((81, 82, 83, 99), 2),
    ((*range(100, 109), 110, 111, 114, 115, 116, 118, 120, 121), 4),
    ((200,), 12),
    ((_TEXT_METRIC,), -4),
    ((FILLER,), 3),
):
    for _code in _codes:
        _V4_SIZES[_code] = _size

Columns = NDArray[np.int64]
"""Four rows: time, EVF code, x and y."""


@dataclass(frozen=True)
class _Header:
    version: int
    summary: int
    settings: int
    height: int
    width: int
    mines: int
    cell_size: int
    mode: int
    bbbv: int
    time_ms: int


def game_mode(mode: int) -> GameMode:
    """Our name for a mode number of EVF, which RMV shares."""
    if mode == 2 or 9 <= mode <= 16:
        return "assisted"
    return (
        "standard" if mode == 0 else "known_board" if mode == 1 else "no_guess" if 5 <= mode <= 8 else "other"
    )


def recognises(data: bytes) -> bool:
    if len(data) < 16 or data[0] > 4:
        return False
    header = _header(fields.Cursor(data))
    known_mode = header.mode <= 255 or header.mode == NO_RULES
    return header.mines < header.width * header.height and header.cell_size >= 5 and known_mode


def read(data: bytes) -> Run:
    try:
        return _read(data, device_id=data[0] >= 2)
    except FormatError as error:
        if data[0] != 0:
            raise
        try:  # one writer puts version 0 on the layout of version 2
            return _read(data, device_id=True)
        except FormatError:
            raise error from None


def token_field(data: bytes) -> bytes:
    cursor = fields.Cursor(data)
    header = _header(cursor)
    strings_before = 2  # the program and the player
    if header.version == 4:
        cursor.take(18)  # the country and the two stamps
        strings_before += 2 * bool(header.summary & CONVERTED)
    return [cursor.string() for _ in range(strings_before + 1)][-1]


def _header(cursor: fields.Cursor) -> _Header:
    version = cursor.number()
    sizes = 1, int(version >= 3), 1, 1, 2, 1, 2, 2, 4 if version == 4 else 3
    return _Header(version, *(cursor.number(size) for size in sizes))


def _read(data: bytes, *, device_id: bool) -> Run:
    """The tournament token and the device id are private, so they are stepped over."""
    cursor = fields.Cursor(data)
    header = _header(cursor)
    converter = b""
    if header.version == 4:
        country, when = cursor.take(2), fields.unix_us(cursor.number(8))
        cursor.take(8)
        program = cursor.string()
        if header.summary & CONVERTED:
            converter, _ = cursor.string(), cursor.string()
        name, _, _ = cursor.string(), cursor.string(), cursor.string()
        cursor.counted(2)
    else:
        program, name, _, _, start, _, country = (cursor.string() for _ in range(7))
        when = fields.parse_stamp(start.decode("latin-1"))
        if device_id:
            cursor.string()
    board = _board(cursor, header)
    columns = _v4_events(cursor) if header.version == 4 else _v3_events(cursor)
    if cursor.offset != len(data):
        raise fields.damaged(cursor.offset)
    player, name_bytes = player_name(name)
    extra: dict[str, Any] = {"claimed": {"time_s": header.time_ms / 1000, "bbbv": header.bbbv}, **name_bytes}
    if header.summary & WON:
        extra["claimed"]["result"] = "won"
    if country.strip(b"X\0"):
        extra["country"] = decode_guess(country)
    mode = game_mode(header.mode)
    unfair = header.summary & (WON | FAIR) == WON and mode != "known_board"
    run = Run(
        board,
        _events(columns, _noted(converter, b"toggle_marks")),
        cell_size=header.cell_size,
        question_marks=bool(header.settings & MARKS_ON),
        game_mode="assisted" if unfair else mode,
        player=player,
        program=program_name(decode_guess(program)),
        extra=extra,
        **when,
    )
    if lead := _noted(converter, b"clock_lead_ms"):
        return run.replace(start_ms=replay(run).zero_ms - lead[0])
    return run


def _noted(converter: bytes, key: bytes) -> list[int]:
    """Numbers that our own writer keeps in the converter's name, because EVF has no field for them."""
    found = re.match(rb"speedstats .*?\b%s=(-?\d{1,15}(?:,\d{1,15})*+)" % key, converter)
    return [int(number) for number in found[1].split(b",")] if found else []


def _board(cursor: fields.Cursor, header: _Header) -> Board:
    start, size = cursor.offset, header.width * header.height
    layout = np.unpackbits(np.frombuffer(cursor.take((size + 7) // 8), np.uint8), count=size).tobytes()
    if layout.count(1) != header.mines:
        raise fields.damaged(start, fields.wrong_mine_count(header.mines, layout.count(1)))
    return Board(header.width, header.height, layout)


def _v3_events(cursor: fields.Cursor) -> Columns:
    data, start = cursor.data, cursor.offset
    codes = data[start::8]
    count = len(codes) - len(codes.lstrip(bytes(range(1, _LAST_MOUSE_CODE + 1))))
    check_events(count)
    cursor.take(8 * count)
    end = cursor.number()
    if end not in (0, 255):
        raise fields.unknown_event(data, cursor.offset - 1)
    cursor.take(0 if end else 32)
    words = np.frombuffer(data, ">u4", 2 * count, start).astype(np.int64)
    first, second = words[::2], words[1::2]
    return np.array((first & 0xFFFFFF, first >> 24, second >> 16, second & 0xFFFF))


def _v4_events(cursor: fields.Cursor) -> Columns:
    data = cursor.data
    for _ in range(cursor.number(2)):
        cursor.string()
    offsets: list[int] = []
    end = fields.walk(data, cursor.offset, _V4_SIZES, offsets)
    if data[end]:
        raise fields.unknown_event(data, end)
    cursor.offset = end + 1
    cursor.counted(2)
    at = np.array(offsets, np.int64)
    codes = fields.gather(data, at, 1)
    t_ms = np.where(codes == FILLER, fields.gather(data, at + 1, 2), fields.gather(data, at + 1, 1)).cumsum()
    mouse = codes <= _LAST_MOUSE_CODE
    x, y = (fields.gather(data, at[mouse] + offset, 2, signed=True).cumsum() for offset in (2, 4))
    return np.array((t_ms[mouse], codes[mouse], x, y))


def _is_left_chord(next_codes: list[int]) -> bool:
    """saolei.wang writes a left click that chords as a second press alone, and releases only the left."""
    return next_codes[:1] == [_LEFT_RELEASE] and next_codes[1:] != [_RIGHT_RELEASE]


def _events(columns: Columns, mark_toggles: list[int]) -> Events:
    """Codes 9 to 12 mean a press or a release according to which buttons are down."""
    codes = columns[1].copy()
    types = columns[1] = np.where(codes == PREFLAG, EventType.PREFLAG, codes - 1)
    down: set[int] = set()  # a button is named by its press; its release is the next type
    both = []
    buttons = ((codes > 1) & (codes != PREFLAG)).nonzero()[0]
    pressed = codes[buttons].tolist()
    for place, (index, code) in enumerate(zip(buttons.tolist(), pressed, strict=True)):
        event_type = code - 1
        if code == SECOND_PRESS and not down and _is_left_chord(pressed[place + 1 : place + 3]):
            types[index] = EventType.SHIFT_LEFT_DOWN
            down.add(EventType.LEFT_DOWN)
            continue
        if code == SECOND_PRESS:
            if down.isdisjoint((EventType.LEFT_DOWN, EventType.RIGHT_DOWN)):
                both.append(index)
                down.add(EventType.LEFT_DOWN)
            event_type = EventType.RIGHT_DOWN if EventType.RIGHT_DOWN not in down else EventType.LEFT_DOWN
        elif code in _TOGGLES:
            event_type = _TOGGLES[code] + (_TOGGLES[code] in down)
        types[index] = event_type
        if event_type % 2:
            down.add(event_type)
        else:
            down.discard(event_type - 1)
    types[[index for index in mark_toggles if 0 <= index < len(types)]] = EventType.TOGGLE_MARKS
    columns[1] = types
    left_presses = columns[:, both]
    left_presses[1] = EventType.LEFT_DOWN
    return Events(*np.insert(columns, np.array(both, np.intp), left_presses, axis=1))
