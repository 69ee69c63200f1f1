"""RMV 1 and 2, the replays of Vienna MineSweeper."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speedstats.errors import FormatError, at_byte
from speedstats.formats import fields
from speedstats.formats.evf import game_mode
from speedstats.formats.fields import is_placeholder
from speedstats.formats.text import decode_guess, decode_name
from speedstats.game import Events, EventType, Run
from speedstats.language import message

_SECTIONS = {
    1: ("result", "version", "player", "board", "preflags", "properties", "events", "checksum"),
    2: ("version", "player", "board", "preflags", "properties", "extensions", "events", "checksum"),
}
_PROGRAMS = {
    1: "Vienna MineSweeper",
    2: "Minesweeper Arbiter",
    3: "Minesweeper X",
    4: "Minesweeper Clone",
    5: "Metasweeper",
    6: "FreeSweeper",
    7: "mysweeper",
}
_MOUSE_CODES = range(1, 8)  # in the order of EventType
_CELL_CODES = (*range(9, 15), *range(18, 28))
_END_CODES = (15, 16, 17)
_WON = 16
_SHORT_MOVE = 28
_V1_BOARD_CORNER = (12, 56)


def recognises(data: bytes) -> bool:
    return data.startswith((b"*rmv", b"*umf"))


def read(data: bytes) -> Run:
    version, parts = _sections(data)
    properties = _rest(parts["properties"]).ljust(7, b"\0")
    cell_size = (properties[6] or 16) if version == 2 else 16
    utf8 = version == 2 or properties[4] == 1
    stamp = parts["board"].number(4)
    board = parts["board"].sized_board()
    offsets, end = _walk(parts["events"], version)
    claimed: dict[str, float | str] = {"time_s": fields.Cursor(data, end + 1).number(3) / 1000}
    if data[end] == _WON:
        claimed["result"] = "won"
    if version == 2:
        claimed["bbbv"] = int.from_bytes(properties[4:6], "little")
    elif found := re.search(rb"#3BV:([1-9]\d{0,5})#NF:", _rest(parts["result"])):
        claimed["bbbv"] = int(found[1])
    texts = [parts["player"].counted() for _ in range(min(parts["player"].number(2), 3))]
    name = texts[0] if texts else b""
    player, name_bytes = decode_name(name, maybe_utf8=utf8)
    if utf8:
        player = name.decode(errors="replace").strip() or None
    extra: dict[str, Any] = {"claimed": claimed, **name_bytes}
    for key, value in zip(("nickname", "country"), texts[1:], strict=False):
        if value:
            extra[key] = value.decode(errors="replace") if utf8 else decode_guess(value, maybe_utf8=False)
    return Run(
        board,
        _events(data, offsets, version, _preflags(parts["preflags"], cell_size)),
        cell_size=cell_size,
        start_ms=0,
        question_marks=bool(properties[0]),
        game_mode=game_mode(properties[2]),
        player=None if is_placeholder(player) else player,
        program=_program(data, version, parts),
        extra=extra,
        **fields.unix_us(stamp * 10**6),
    )


def token_field(data: bytes) -> bytes:
    """Up to release 3.0.2 there is none, and the tournament client used the result's nickname."""
    version, parts = _sections(data)
    player = parts["player"]
    count = player.number(2)
    if count >= 4:
        with suppress(FormatError):  # the game itself is whole without it
            return [player.counted() for _ in range(4)][-1]
    found = re.search(rb"#NICK:(.*?)#(?:3BV:|NF:|\s*$)", _rest(parts["result"])) if version == 1 else None
    return found[1] if found else b""


def recorded_cells(data: bytes) -> Iterator[tuple[int, int, int, int]]:
    """The program's own record of the board: (mouse events so far, code, column, row).

    Nothing is computed from it. It is there to check an engine against.
    """
    version, parts = _sections(data)
    mouse_events = 0
    for offset in _walk(parts["events"], version)[0]:
        if data[offset] in _CELL_CODES:
            yield mouse_events, data[offset], data[offset + 1], data[offset + 2]
        elif data[offset]:
            mouse_events += 1


def _sections(data: bytes) -> tuple[int, dict[str, fields.Cursor]]:
    """A cursor at the start of each section, which ends where the section does."""
    if data.startswith(b"*umf"):
        cause = message("speedstats cannot read the old UMF format")
        raise FormatError(cause, message("save the replay as RMV in Vienna MineSweeper"), place=at_byte(0))
    cursor = fields.Cursor(data, 4)
    version = cursor.number(2)
    if version not in _SECTIONS:
        raise fields.unknown_version(str(version), at_byte(4))
    cursor.take(4 if version == 1 else 6)  # the stated file size is wrong in version 2
    sizes = {name: cursor.number(4 if name == "events" else 2) for name in _SECTIONS[version]}
    parts = {}
    for name, size in sizes.items():
        cursor.take(size)
        parts[name] = fields.Cursor(data[: cursor.offset], cursor.offset - size)
    return version, parts


def _rest(cursor: fields.Cursor) -> bytes:
    return cursor.data[cursor.offset :]


def _program(data: bytes, version: int, parts: dict[str, fields.Cursor]) -> str | None:
    name = _PROGRAMS.get(1 if version == 1 else data[6])
    if name is None and _rest(extensions := parts["extensions"]):
        values = dict((extensions.counted(), extensions.counted()) for _ in range(extensions.number(2)))  # noqa: C402
        name = values.get(b"clone_name", b"").decode(errors="replace")
    release = re.search(rb"Release ([!-~]+)", _rest(parts["version"]))
    return f"{name} {release[1].decode()}" if name and release else name or None


def _preflags(cursor: fields.Cursor, cell_size: int) -> NDArray[np.int64]:
    """The middle of each cell that is flagged at the start, as rows of x and y."""
    cells = cursor.take(2 * cursor.number(2)) if _rest(cursor) else b""
    return np.frombuffer(cells, np.uint8).reshape(-1, 2).T.astype(np.int64) * cell_size + cell_size // 2


def _walk(cursor: fields.Cursor, version: int) -> tuple[list[int], int]:
    sizes = [9 if code in _MOUSE_CODES else 3 if code in _CELL_CODES else 0 for code in range(256)]
    if version == 1:
        sizes[0] = 5  # an obsolete change of timestamp
    else:
        sizes[_SHORT_MOVE] = 3
    offsets: list[int] = []
    end = fields.walk(cursor.data, cursor.offset, sizes, offsets)
    if cursor.data[end] not in _END_CODES:
        raise fields.unknown_event(cursor.data, end)
    return offsets, end


def _events(data: bytes, offsets: list[int], version: int, preflags: NDArray[np.int64]) -> Events:
    at = np.array(offsets, np.int64)
    at = at[np.isin(fields.gather(data, at, 1), (*_MOUSE_CODES, _SHORT_MOVE))]
    codes = fields.gather(data, at, 1)
    short = codes == _SHORT_MOVE
    if short[:1].any():
        raise fields.damaged(int(at[0]))
    # A short move adds to the last full event: its running total since then is the offset from it.
    last_full = np.maximum.accumulate(np.where(short, 0, np.arange(len(at))))
    nibbles = fields.gather(data, at + 2, 1)
    steps = (
        fields.gather(data, at + 1, 1),
        fields.sign_extend(nibbles >> 4, 4),
        fields.sign_extend(nibbles & 15, 4),
    )
    totals = np.cumsum(np.array(steps) * short, axis=1)
    full = (
        fields.gather(data, at + 1, 3),
        fields.gather(data, at + 5, 2, signed=True),
        fields.gather(data, at + 7, 2, signed=True),
    )
    t_ms, x, y = (np.array(full) - totals)[:, last_full] + totals
    if version == 1:
        x, y = x - _V1_BOARD_CORNER[0], y - _V1_BOARD_CORNER[1]
    columns = np.array((t_ms, np.where(short, EventType.MOVE, codes - 1), x, y))
    before = [(0, EventType.PREFLAG, *position) for position in preflags.T.tolist()]
    if len(at) and columns[1, 0] == EventType.LEFT_UP:  # the first press is never recorded
        before.append((t_ms[0], EventType.LEFT_DOWN, x[0], y[0]))
    return Events(*np.hstack((np.array(before, np.int64).reshape(-1, 4).T, columns)))
