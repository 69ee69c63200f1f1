"""MVF, the replays of Minesweeper Clone. They hold samples of the mouse's state, not events."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speedstats.formats import fields
from speedstats.formats.fields import player_name
from speedstats.game import Events, EventType, GameMode, Run
from speedstats.game.limits import check_events
from speedstats.language import message

_BANNER = b"\x11Minesweeper Clone"
_OLD_STARTS = (b"\x08\x08\x00\x0a", b"\x10\x10\x00\x28", b"\x1e\x10\x00\x63")
_MODES: dict[int, GameMode] = {1: "standard", 3: "known_board", 4: "assisted"}
# Clone counts a right press that goes on to become a chord, so its figure is not our `right_clicks`.
_CLAIMS = ("bbbv", "bbbv_solved", "left_clicks", "chords", "right_presses")
_CHECKSUM = 32
_PRESSES = (EventType.LEFT_DOWN, EventType.RIGHT_DOWN, EventType.MIDDLE_DOWN)
_RELEASES = (EventType.LEFT_UP, EventType.RIGHT_UP, EventType.MIDDLE_UP)

Samples = NDArray[np.int64]
"""Six rows: time, x, y, and whether left, right and middle are down."""


def recognises(data: bytes) -> bool:
    if data.startswith((_BANNER, *_OLD_STARTS)):
        return True
    # With no banner, a date and then a level and a mode are all there is to go by.
    return len(data) > 40 and data[:2] == b"\0\0" and 0 < data[7] <= 12 and data[9] == 7 and 0 < data[14] <= 5


def read(data: bytes) -> Run:
    if data.startswith(_OLD_STARTS):
        return _read_old(data)
    generation, program, start = "5", "Minesweeper Clone 0.97", 7
    if data.startswith(_BANNER):
        generation = chr(fields.Cursor(data, 27).number())
        version = fields.Cursor(data, 53).counted().decode("latin-1").removeprefix("version ")
        program, start = f"Minesweeper Clone {version}", 71 if generation in "67" else 74
    if generation not in "5678":
        raise fields.damaged(27, message("speedstats does not know this version of Minesweeper Clone"))
    in_ms = generation in "67"
    cursor = fields.Cursor(data, start)
    month, day, year, hour, minute, second, _, mode = (
        cursor.number(size) for size in (1, 1, 2, 1, 1, 1, 1, 1)
    )
    claimed: dict[str, float | str] = {"time_s": (cursor.number(3) if in_ms else _old_time_ms(cursor)) / 1000}
    if not in_ms:
        claimed |= {key: cursor.number(2) for key in _CLAIMS}
        if claimed["bbbv_solved"] == claimed["bbbv"] != 0:
            claimed["result"] = "won"
    question_marks = bool(cursor.number())
    board = cursor.sized_board(first=1)
    player, name_bytes = player_name(cursor.counted())
    extra: dict[str, Any] = {"claimed": claimed, **name_bytes}
    return Run(
        board,
        _events(_samples(cursor, 6 if in_ms else 5)),
        cell_size=16,
        start_ms=0,
        question_marks=question_marks,
        game_mode="known_board" if generation == "8" else _MODES.get(mode, "other"),
        player=player,
        program=program,
        extra=extra,
        **fields.wall_clock(year, month, day, hour, minute, second),
    )


def _old_time_ms(cursor: fields.Cursor) -> int:
    return 1000 * cursor.number(2) + 10 * cursor.number()


def bit_order(key: int, size: int, *, last_digits: bool = False) -> list[int]:
    """Where each plain bit stands in a scrambled sample of `size` bytes."""
    a, b = math.sqrt(key), math.sqrt(key + 1000)
    c, d = math.sqrt(a + 1000), math.sqrt(b + 1000)
    values = (
        math.cos(c + 1000),
        math.sin(math.sqrt(b)),
        math.cos(c),
        math.sin(math.sqrt(a) + 1000),
        math.cos(d),
        math.sin(d),
    )
    groups = [f"{round(abs(value) * 1e8):08}" for value in values[:size]]
    digits = "".join(group[-8:] if last_digits else group[:8] for group in groups)
    return sorted(range(len(digits)), key=digits.__getitem__)


def _samples(cursor: fields.Cursor, size: int) -> Samples:
    key, count = cursor.number(2), cursor.number(3)
    check_events(count)
    scrambled = np.frombuffer(cursor.take(size * count), np.uint8).reshape(count, size)
    cursor.take(_CHECKSUM)
    first, last = bit_order(key, size), bit_order(key, size, last_digits=True)
    if first == last:
        return _unscramble(scrambled, first)
    # For a few keys a group has nine digits, and which eight count is not known.
    return min(_unscramble(scrambled, first), _unscramble(scrambled, last), key=_oddness)


def _oddness(samples: Samples) -> tuple[bool, bool, int]:
    """In a real game time goes on, the left button starts down, and the pointer does not jump about.

    Time alone cannot tell: the two orders differ in the low bits, which hold the buttons and y.
    """
    steps = np.diff(samples, axis=1)
    return bool((steps[0] < 0).any()), samples[3:, :1].tolist() != [[1], [0], [0]], int(abs(steps[1:]).sum())


def _unscramble(scrambled: NDArray[np.uint8], order: list[int]) -> Samples:
    bits = np.unpackbits(scrambled, axis=1, bitorder="little")[:, order]
    packed = np.zeros((len(bits), 8), np.uint8)
    packed[:, : len(order) // 8] = np.packbits(bits, axis=1, bitorder="little")
    plain = packed.view("<i8")[:, 0]
    buttons = plain >> 2 & 1, plain & 1, plain >> 1 & 1
    if len(order) == 48:
        return np.array(
            (plain >> 25 & 0x3FFFFF, (plain >> 14 & 0x7FF) - 32, (plain >> 3 & 0x7FF) - 32, *buttons)
        )
    t_ms = (plain >> 28 & 0x3FF) * 1000 + (plain >> 21 & 0x7F) * 10
    return np.array((t_ms, plain >> 12 & 0x1FF, plain >> 3 & 0x1FF, *buttons))


def _read_old(data: bytes) -> Run:
    """Clone 0.96 and earlier: no banner, no date and no count, so the trailer is found from the end."""
    cursor = fields.Cursor(data)
    board = cursor.sized_board()
    question_marks = bool(cursor.number())
    if data[-1] == 0 and data[-22] == 0:
        trailer = 125
    elif data[-10:].isdigit():
        trailer = 113 if data[-13:-10] == b"   " else 13
    else:
        raise fields.cut_off(data)
    end = len(data) - trailer
    name = data[end + 3 : end + 103] if trailer > 13 else b""
    # Samples have bytes below 32 and a name has none, which tells a cut-off file from a whole one.
    ends_in_samples = sum(value < 32 for value in data[end - 16 : end]) > 1
    if end < cursor.offset or min(name, default=32) < 32 or not ends_in_samples:
        raise fields.cut_off(data)
    time_ms = _old_time_ms(fields.Cursor(data, end))
    count = (end - cursor.offset) // 8
    check_events(count)
    seconds, packed, x, y = (
        np.frombuffer(data, ">u2", 4 * count, cursor.offset).reshape(-1, 4).T.astype(np.int64)
    )
    t_ms = seconds * 1000 + (packed >> 8) * 10
    samples = np.array((t_ms, x, y, packed & 1, packed >> 2 & 1, packed >> 1 & 1))
    stale = (np.diff(t_ms, prepend=0) < 0) | (t_ms > time_ms)
    samples = samples[:, : stale.argmax()] if stale.any() else samples
    released = samples[:, -1:].copy()  # the last release may be missing
    released[3:] = 0
    player, name_bytes = player_name(name.rstrip())
    return Run(
        board,
        _events(np.hstack((samples, released))),
        cell_size=16,
        start_ms=0,
        question_marks=question_marks,
        player=player,
        program="Minesweeper Clone 0.96 or earlier",
        extra={"claimed": {"time_s": time_ms / 1000}, **name_bytes},
    )


def _events(samples: Samples) -> Events:
    """What changed from each sample to the next: first the move, then presses, then releases."""
    t_ms, x, y = samples[:3]
    moved = np.diff(samples[1:3], axis=1, prepend=samples[1:3, :1]).any(axis=0)
    change = np.diff(samples[3:], axis=1, prepend=0)
    sample, kind = np.vstack((moved, change > 0, change < 0)).T.nonzero()
    types = np.array((EventType.MOVE, *_PRESSES, *_RELEASES), np.uint8)
    return Events(t_ms[sample], types[kind], x[sample], y[sample])
