"""Files that are past a limit, each in the form that is dearest to refuse."""

import io
import struct
import zipfile
from collections.abc import Callable, Iterable

from speedstats.game.limits import MAX_BYTES, MAX_EVENTS
from tests.formats.evf_files import evf, evfs
from tests.formats.games import game
from tests.fuzz.false_sizes import seven_zip_of_files, seven_zip_of_zeros
from tests.library.archives import method, plain_seven_zip, rar3, rar5, seven_zip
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


def _nested(pack: Callable[[dict[str, bytes]], bytes], ending: str) -> bytes:
    return pack({f"a.{ending}": pack({f"b.{ending}": pack({"c.avf": avf(game())})})})


_PARTS = {f"{n}.avf": b"0" for n in range(64)}
_RULES = "contest --rules"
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
    "inner_over_64_MiB.zip": ("import", lambda: _zip({"a.rar": _GIGABYTE[:5]})),
    "gigabytes.rar": ("import", lambda: rar3({"a.avf": b"0"}, stated_size=2**31)),
    "gigabytes_in_parts.rar": ("import", lambda: rar3(_PARTS, flags=8, stated_size=2**25)),
    "false_size.rar": ("import", lambda: rar3({"a.avf": bytes(2**27)}, stated_size=1000)),
    "nested.rar": ("import", lambda: _nested(rar5, "rar")),
    "inner_over_64_MiB.rar": ("import", lambda: rar5({"a.7z": bytes(MAX_BYTES + 1)})),
    "gigabytes.7z": ("import", lambda: seven_zip_of_zeros("LZMA2", 2**20, stated=2**31)),
    "gigabyte_in_parts.7z": (
        "import",
        lambda: seven_zip(dict.fromkeys(_PARTS, _GIGABYTE[0]), filters=[method("ZSTD")]),
    ),
    "false_size.7z": ("import", lambda: seven_zip_of_zeros("LZMA2", 2**28, stated=1000)),
    "false_size_zstd.7z": ("import", lambda: seven_zip_of_zeros("ZSTD", 2**30, stated=1000)),
    "claimed_files.7z": ("import", lambda: seven_zip_of_files(8_000_000)),
    "nested.7z": ("import", lambda: _nested(plain_seven_zip, "7z")),
    "over_64_MiB.toml": (_RULES, lambda: bytes(MAX_BYTES + 1)),
    "programs.toml": (_RULES, lambda: _filled(b"programs = [", b'"\xe9",', b"]")),
    "dotted_key.toml": (_RULES, lambda: b"a." * 100_000 + b"a = 1"),
    "gigabyte.xlsx": ("rank", _workbook),
    "false_size.xlsx": ("rank", lambda: _workbook(stated=1000)),
    "history_rows.csv": ("import", lambda: _filled(b"Time,Level\n", b"1,b\n")),
    "ranking_rows.csv": ("rank", lambda: _filled(b"Rank,Total\n", b"1,50\n")),
    "ranking_rows.html": ("rank", lambda: _filled(b"<table><tr><td>Rank<td>Total", b"<tr><td>1<td>50")),
    "ranking_rows.json": ("rank", lambda: _filled(b'{"players":[', b"1,", b"1]}")),
    "panels.txt": ("import --level expert", lambda: _filled(b"", b"Time: 1\n3BV: 1\n")),
}

Request = tuple[str, str, bytes]
"""A path, a content type and a body."""
_FORM = "application/x-www-form-urlencoded"


def _dropped(name: str, data: bytes, path: str = "/library/import", form: bytes = b"") -> list[Request]:
    head = f'--edge\r\nContent-Disposition: form-data; name="0"; filename="{name}"\r\n\r\n'.encode()
    upload = "/uploads/one", "multipart/form-data; boundary=edge", head + data + b"\r\n--edge--\r\n"
    return [upload, (path, _FORM, b"drop=one" + form)]


# For each: what the page sends, and words of the refusal.
REQUESTS: dict[str, tuple[Callable[[], list[Request]], str]] = {
    "a drop's bytes": (lambda: [(f"/uploads?files=1&bytes={2**33 + 1}", _FORM, b"")], "at most 8 GiB"),
    "a drop's files": (lambda: [("/uploads?files=500001&bytes=1", _FORM, b"")], "at most 8 GiB"),
    "a dropped replay": (lambda: _dropped("a.avf", avf(game()).ljust(2 * MAX_BYTES)), "limit of 64 MiB"),
    "a dropped RAR": (lambda: _dropped("a.rar", FILES["gigabytes_in_parts.rar"][1]()), "would grow"),
    "a dropped ranking": (lambda: _dropped("a.csv", FILES["ranking_rows.csv"][1](), "/ranking"), "more rows"),
    "pasted rows": (lambda: [("/ranking", _FORM, b"rows=".ljust(2**24 + 1, b"1"))], "too much text"),
    "pasted rules": (
        lambda: _dropped("a.txt", b"", "/contest", b"&rules=own&own_rules=" + b"a." * 2**22 + b"a=1"),
        "10,000 characters",
    ),
}
