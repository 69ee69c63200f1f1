"""Files that are past a limit, each in the form that is dearest to refuse."""

import io
import struct
import zipfile
from collections.abc import Callable, Iterable

from speedstats.game.limits import MAX_BYTES, MAX_EVENTS
from tests.formats.evf_files import evf, evfs
from tests.formats.games import game
from tools.encoders import avf, mvf, rmv

_TOO_MANY = MAX_EVENTS + 1000
_GIGABYTE = [bytes(2**24)] * 64
_RAWVF = b"RawVF_Version: Rev6.1\nWidth: 2\nHeight: 1\nBoard:\n*0\nEvents:\n"


def _filled(head: bytes, unit: bytes, tail: bytes = b"") -> bytes:
    """As many units as the limit on size allows."""
    return head + unit * ((MAX_BYTES - len(head) - len(tail)) // len(unit)) + tail


def _zip(members: dict[str, Iterable[bytes]], stated: int | None = None) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, parts in members.items():
            with archive.open(name, "w", force_zip64=True) as member:
                for part in parts:
                    member.write(part)
            if stated is not None:
                archive.getinfo(name).file_size = stated
    return out.getvalue()


def _avf() -> bytes:
    data = avf(game())
    end = data.index((b"\1" + bytes(7)) * 6)
    return _filled(data[:end], data[end - 8 : end], data[end:])


def _rmv() -> bytes:
    data = bytearray(rmv(game(), 2))
    size_at = 24
    start = 30 + sum(struct.unpack_from(">6H", data, 12))
    moves = b"\x1c\0\0" * (MAX_BYTES // 4)
    struct.pack_into(">I", data, size_at, struct.unpack_from(">I", data, size_at)[0] + len(moves))
    return bytes(data[: start + 9] + moves + data[start + 9 :])


def _mvf() -> bytes:
    data = mvf(game(), generation="2007")
    count_at = data.index(b"\3Ada") + 6
    return data[:count_at] + b"\xff\xff\xff" + data[count_at + 3 :]


def _workbook(stated: int | None = None) -> bytes:
    return _zip({"[Content_Types].xml": _GIGABYTE, "xl/workbook.xml": []}, stated)


_EVENT = b'{"t_ms":0,"type":"","x":0,"y":0}'

# For each: the command that is given it, and how it is made.
FILES: dict[str, tuple[str, Callable[[], bytes]]] = {
    "over_64_MiB.avf": ("analyze", lambda: avf(game()).ljust(MAX_BYTES + 1)),
    "events.avf": ("analyze", _avf),
    "events.rmv": ("analyze", _rmv),
    "events_3.evf": ("analyze", lambda: _filled(evf(3)[:-33], b"\1" + bytes(7), b"\xff")),
    "events_4.evf": ("analyze", lambda: evf(4, more=b"\1\0\0\0\0\0" * (MAX_BYTES // 7))),
    "metrics_4.evf": ("analyze", lambda: evf(4, more=b"\xc9\0\0\0\0" * (MAX_BYTES // 6))),
    "empty_games.evfs": ("analyze", lambda: _filled(evfs(evf(4)), b"\0")),
    "claimed_events.mvf": ("analyze", _mvf),
    "events.json": ("analyze", lambda: _filled(b'{"board":["*."],"events":[', _EVENT + b",", _EVENT + b"]}")),
    "events.rawvf": ("analyze", lambda: _filled(_RAWVF, b"0 mv (1 1)\n")),
    "events_with_no_place.rawvf": ("analyze", lambda: _RAWVF + b"0 mt\n" * _TOO_MANY),
    "lines.rawvf": ("analyze", lambda: _filled(_RAWVF, b"won\n")),
    "claimed_cells.rawvf": ("analyze", lambda: _RAWVF.replace(b": 2", b": 999999999")),
    "cells.json": ("analyze", lambda: _filled(b'{"events":[],"board":[', b'".",', b'"."]}')),
    "nested.json": ("analyze", lambda: _filled(b'{"events":[],"board":[],"extra":', b"[")),
    "nested_events.json": ("analyze", lambda: _filled(b'{"board":[],"events":', b"[")),
    "rows.position": ("solve --mines 1", lambda: _filled(b"", b"_\n")),
    "columns.position": ("solve --mines 1", lambda: _filled(b"", b"_")),
    "gigabytes.zip": ("import", lambda: _zip({"a.avf": _GIGABYTE * 2})),
    "gigabytes_in_parts.zip": ("import", lambda: _zip({f"{n}.avf": _GIGABYTE[:2] for n in range(64)})),
    "false_size.zip": ("import", lambda: _zip({"a.avf": _GIGABYTE}, stated=1000)),
    "nested.zip": ("import", lambda: _zip({"a.zip": [_zip({"b.zip": [_zip({"c.avf": [avf(game())]})]})]})),
    "gigabyte.xlsx": ("rank", _workbook),
    "false_size.xlsx": ("rank", lambda: _workbook(stated=1000)),
    "history_rows.csv": ("import", lambda: _filled(b"Time,Level\n", b"1,b\n")),
    "ranking_rows.csv": ("rank", lambda: _filled(b"Rank,Total\n", b"1,50\n")),
    "ranking_rows.html": ("rank", lambda: _filled(b"<table><tr><td>Rank<td>Total", b"<tr><td>1<td>50")),
    "ranking_rows.json": ("rank", lambda: _filled(b'{"players":[', b"1,", b"1]}")),
    "panels.txt": ("import --level expert", lambda: _filled(b"", b"Time: 1\n3BV: 1\n")),
}
