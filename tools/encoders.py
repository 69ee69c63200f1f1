"""Runs as AVF, RMV and MVF, for the samples and the tests only.

They share no code with the readers, so that one can check the other. Their checksums are blank, so no
game program or ranking site takes such a file for a real one. A run must have whole pixels, presses and
releases, and its first opening at t = 0. Earlier events move to 0.
"""

import math
import struct
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from speedstats.game import Board, EventType, Run, replay

_LEVELS = {(8, 8, 10): 0, (16, 16, 40): 1, (30, 16, 99): 2}
_CUSTOM = 3
_NO_DATE = datetime(2026, 1, 1)
_AVF_CODES: dict[int, tuple[int, ...]] = {
    EventType.MOVE: (1,),
    EventType.LEFT_DOWN: (3,),
    EventType.LEFT_UP: (5,),
    EventType.RIGHT_DOWN: (9,),
    EventType.RIGHT_UP: (17,),
    EventType.MIDDLE_DOWN: (33,),
    EventType.MIDDLE_UP: (65,),
    EventType.SHIFT_LEFT_DOWN: (11,),
    EventType.PREFLAG: (9, 17),
}
_RMV_MODES = {"standard": 0, "known_board": 1, "assisted": 2, "other": 3, "no_guess": 5}
_MVF_MODES = {"standard": 1, "known_board": 3, "assisted": 4}
_MVF_VERSIONS = {
    "0.97": b"version 0.97 beta",
    "funny": b"version 0.97 funny",
    "2006": b"2006 release 1",
    "2007": b"2007 release 2",
}
_MVF_YEARS = {"0.97": b"2004-2005", "funny": b"2004-2008", "2006": b"2004-2006", "2007": b"2004-2007"}
MVF_GENERATIONS = ("0.75", "0.76", "0.96", "0.97", "bannerless", "funny", "2006", "2007")

_LEFT, _RIGHT, _MIDDLE = "left", "right", "middle"
_PRESSES: dict[int, str] = {
    EventType.LEFT_DOWN: _LEFT,
    EventType.RIGHT_DOWN: _RIGHT,
    EventType.MIDDLE_DOWN: _MIDDLE,
}
_RELEASES: dict[int, str] = {
    EventType.LEFT_UP: _LEFT,
    EventType.RIGHT_UP: _RIGHT,
    EventType.MIDDLE_UP: _MIDDLE,
}


def _events(run: Run) -> Iterator[tuple[int, int, int, int, set[str]]]:
    """Time, type, x, y and the buttons that are down afterwards."""
    down: set[str] = set()
    for t_ms, event_type, x, y in run.events:
        if event_type in _PRESSES:
            down = down | {_PRESSES[event_type]}
        elif event_type in _RELEASES:
            down = down - {_RELEASES[event_type]}
        yield max(round(t_ms), 0), event_type, int(x), int(y), down


def _level(board: Board) -> int:
    return _LEVELS.get((board.width, board.height, board.mines), _CUSTOM)


def _mines(board: Board) -> list[tuple[int, int]]:
    return [board.xy(cell) for cell, mine in enumerate(board.layout) if mine]


def _sized_board(board: Board, first: int) -> bytes:
    mines = bytes(part + first for mine in _mines(board) for part in mine)
    return struct.pack(">BBH", board.width, board.height, board.mines) + mines


def _counted(data: bytes) -> bytes:
    return bytes([len(data)]) + data


def _shifted(data: bytes) -> bytes:
    return bytes((value - 45) % 256 for value in data)


def _text_check(text: bytes) -> bytes:
    return _shifted(b"%d" % sum(place * value for place, value in enumerate(text, 1)))


def _arbiter_clock(moment: datetime) -> str:
    ms = f"{moment.microsecond // 1000:03}"
    return f"{moment:%H:%M:%S}:{ms[0].strip('0')}{ms}"


def avf(run: Run, *, encoding: str = "utf-8", version: str = "0.52.3") -> bytes:
    """An Arbiter replay. Times are cut to hundredths, and moves off the board are dropped."""
    board, level = run.board, _level(run.board)
    right, bottom = 16 * board.width, 16 * board.height
    records = []
    for t_ms, event_type, x, y, _ in _events(run):
        if not (0 <= x < right and 0 <= y < bottom):
            if event_type == EventType.MOVE:
                continue
            x, y = right, bottom
        s, hundredths = t_ms // 1000 + 1, t_ms % 1000 // 10
        for code in _AVF_CODES[event_type]:
            records.append(bytes((code, x >> 8, s & 255, x & 255, hundredths, y >> 8, s >> 8, y & 255)))
    records += [b"\x01" + bytes(7)] * 6

    minor, time = int(version[2:4]), replay(run).time_ms // 10
    start = run.started_at or _NO_DATE
    end = start + timedelta(milliseconds=10 * time)
    size = f"W{board.width}H{board.height}M{board.mines}|" if level == _CUSTOM else ""
    info = (
        f"[{level}|{size}{start.day}.{start.month}.{start.year}.{_arbiter_clock(start)}"
        f"|{end.day}.{_arbiter_clock(end)}{'|' if minor > 50 else ''}"
        f"B{board.bbbv}T{time // 100 + 1}.{time % 100:02}]"
    ).encode()
    board_check = sum(
        (10 if board.layout[cell] else 1 + number) * (cell % board.width) * (cell // board.width + 1)
        for cell, number in enumerate(board.numbers)
    )
    name = (run.player or "Anonymous! Press F5 for Setup").encode(encoding)
    footer = [b"RealTime: %d.%02d" % divmod(time, 100), b"Skin: 1"] if minor >= 47 else []
    footer += [name, b"Minesweeper Arbiter %s. Copyright \xa9 none, a simulated file" % version.encode()]
    return b"".join(
        (
            bytes((minor, 1, 2, 3, 4, 3 + level)),
            struct.pack(">BBH", board.width - 1, board.height - 1, board.mines) if size else b"",
            *(bytes((y + 1, x + 1)) for x, y in _mines(board)),
            _shifted(b"%d" % board_check + (len(records) - 1).to_bytes(4, "big")),
            b"\0" + _counted(_shifted(name)) + _text_check(name),
            bytes([17 if run.question_marks else 127]) + _counted(info) + _text_check(info),
            *records,
            b"0" * 24 + b"\x01\x02\rcs=" + bytes(16) + b"\r",
            b"\r".join(footer),
        )
    )


def rmv(run: Run, version: int = 2, *, encoding: str = "utf-8") -> bytes:
    """A Vienna MineSweeper replay with no cell events. Only version 1 can have a code page."""
    board, played = run.board, replay(run)
    name = (run.player or "").encode(encoding)
    start = (run.started_at or _NO_DATE) - timedelta(minutes=run.utc_offset_min or 0)
    stamp = int(start.replace(tzinfo=UTC).timestamp())
    no_flags = not any(click.mark for click in played.clicks)
    # The events begin at the opening release. Of what came before, only the flags are kept.
    marks = {click.cell: click.mark for click in played.clicks if click.event < played.first_event}
    flags = [bytes(board.xy(cell)) for cell, mark in marks.items() if mark == "flag"]
    result = {"lost": 15, "won": 16, "unfinished": 17}[played.game.result]
    time = played.time_ms.to_bytes(3, "big")
    events = _rmv_events(run, played.first_event, version)
    events += bytes([result]) + time + (b"\0\0" if version == 1 else b"\0\xff") + time

    properties = bytes((run.question_marks, no_flags, _RMV_MODES[run.game_mode], _level(board)))
    sections = [
        b"Vienna Minesweeper - Release %s (a simulated file)" % (b"4.0.0" if version == 1 else b"5.0.0"),
        b"\0\x01" + _counted(name),
        struct.pack(">I", stamp) + _sized_board(board, 0),
        struct.pack(">H", len(flags)) + b"".join(flags),
    ]
    if version == 1:
        level = (b"Beginner", b"Intermediate", b"Expert", b"Custom")[_level(board)]
        score = b"%d.%02d" % divmod(played.time_ms // 10, 100)
        text = b"\nLEVEL:%s#SCORE:%s#NAME:%s#NICK:#3BV:%d#NF:%d#TIMESTAMP:%d#\n"
        sections.insert(0, text % (level, score, name, board.bbbv, no_flags, stamp))
        sections.append(properties + (b"\x01" if encoding == "utf-8" else b""))
    else:
        sections += [properties + struct.pack("<HB", board.bbbv, int(run.cell_size)), b"\0\0"]
    checksum = bytes(18)
    sizes = struct.pack(">6HIH", *map(len, sections), len(events), len(checksum))
    body = sizes + b"".join(sections) + events + checksum
    # Version 2 has a longer header and still states the size as version 1 would.
    start_bytes = b"*rmv\0\x01" if version == 1 else b"*rmv\0\x02\x01\x05"
    return start_bytes + struct.pack(">I", 10 + len(body)) + body


def _rmv_events(run: Run, first: int, version: int) -> bytes:
    records = bytearray()
    left, top = (12, 56) if version == 1 else (0, 0)
    last_ms = last_x = last_y = 0
    for t_ms, event_type, x, y, down in list(_events(run))[first:]:
        if event_type > EventType.MIDDLE_UP:
            raise ValueError(f"RMV has no {EventType(event_type).name} event")
        dt, dx, dy = t_ms - last_ms, x - last_x, y - last_y
        if version == 2 and event_type == EventType.MOVE and dt < 256 and -8 <= dx < 8 and -8 <= dy < 8:
            records += bytes((28, dt, (dx & 15) << 4 | dy & 15))
        else:
            records += bytes([event_type + 1]) + t_ms.to_bytes(3, "big")
            records += struct.pack(">Bhh", (_LEFT in down) | (_RIGHT in down) << 1, x + left, y + top)
        last_ms, last_x, last_y = t_ms, x, y
    return bytes(records)


def mvf(
    run: Run,
    *,
    generation: str = "2007",
    encoding: str = "utf-8",
    key: int = 40000,
    last_digits: bool = False,
) -> bytes:
    """A Minesweeper Clone replay of one of `MVF_GENERATIONS`. Before 2006, times are cut to hundredths."""
    if generation not in MVF_GENERATIONS:
        raise ValueError(f"use one of {MVF_GENERATIONS}")
    name = (run.player or "Minesweeper Clone").encode(encoding)
    if generation in MVF_GENERATIONS[:3]:
        return _old_mvf(run, generation, name)
    board, played, start = run.board, replay(run), run.started_at or _NO_DATE
    in_ms = generation in ("2006", "2007")
    if generation == "bannerless":
        banner = bytes(7)
    else:
        strings = b"Minesweeper Clone", _MVF_YEARS[generation], b"A simulated file".ljust(24)
        banner = b"".join(map(_counted, (*strings, _MVF_VERSIONS[generation][:17]))) + bytes(3)
    date = struct.pack(">BBH3B", start.month, start.day, start.year, start.hour, start.minute, start.second)
    if in_ms:
        claims = played.time_ms.to_bytes(3, "big")
    else:
        kinds = [click.kind for click in played.clicks]
        opened = {cell for click in played.clicks for cell in click.opened}
        solved = sum(board.lone[cell] for cell in opened) + sum(o <= opened for o in board.opening_cells)
        counts = board.bbbv, solved, *map(kinds.count, ("left", "chord", "right"))
        claims = _hundredths(played.time_ms) + struct.pack(">5H", *counts)
    order = _permutation(key, 6 if in_ms else 5, last_digits)
    samples = []
    for t_ms, _, x, y, down in _events(run):
        plain = (_RIGHT in down) | (_MIDDLE in down) << 1 | (_LEFT in down) << 2
        if in_ms:
            plain |= _within(y + 32, 11) << 3 | _within(x + 32, 11) << 14 | t_ms << 25
        else:
            plain |= _within(y, 9) << 3 | _within(x, 9) << 12 | t_ms % 1000 // 10 << 21 | t_ms // 1000 << 28
        scrambled = sum(1 << place for bit, place in enumerate(order) if plain >> bit & 1)
        samples.append(scrambled.to_bytes(len(order) // 8, "little"))
    return b"".join(
        (
            banner + date + bytes((_level(board) + 1, _MVF_MODES.get(run.game_mode, 2))) + claims,
            bytes([run.question_marks]) + _sized_board(board, 1) + _counted(name),
            struct.pack(">H", key) + len(samples).to_bytes(3, "big"),
            *samples,
            bytes(32),
        )
    )


def _within(value: int, bits: int) -> int:
    """A position that does not fit becomes the largest one, which is off every standard board."""
    return value if 0 <= value < 2**bits else 2**bits - 1


def _hundredths(t_ms: int) -> bytes:
    return struct.pack(">HB", t_ms // 1000, t_ms % 1000 // 10)


def _permutation(key: int, groups: int, last_digits: bool) -> list[int]:
    a, b = key**0.5, (key + 1000) ** 0.5
    c, d = (a + 1000) ** 0.5, (b + 1000) ** 0.5
    cos, sin = math.cos, math.sin
    digits = ""
    for value in (cos(c + 1000), sin(b**0.5), cos(c), sin(a**0.5 + 1000), cos(d), sin(d))[:groups]:
        group = str(round(abs(value) * 10**8)).zfill(8)
        digits += group[-8:] if last_digits else group[:8]
    return [place for digit in "0123456789" for place, found in enumerate(digits) if found == digit]


def _old_mvf(run: Run, generation: str, name: bytes) -> bytes:
    samples = [
        _hundredths(t_ms)
        + bytes([(_LEFT in down) | (_MIDDLE in down) << 1 | (_RIGHT in down) << 2])
        + struct.pack(">HH", _within(x, 16), _within(y, 16))
        for t_ms, _, x, y, down in _events(run)
    ]
    trailer = {
        "0.75": b"0" * 10,
        "0.76": name.ljust(100) + b"0" * 10,
        "0.96": name.ljust(100) + b"\0" + b"0" * 20 + b"\0",
    }[generation]
    header = _sized_board(run.board, 0) + bytes([run.question_marks])
    return header + b"".join(samples) + _hundredths(replay(run).time_ms) + trailer
