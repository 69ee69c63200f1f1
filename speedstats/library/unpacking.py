"""From a path to the replays and histories in it: a file, or the members of a zip, an EVFS or a database."""

import io
import os
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace as replace_options
from datetime import date
from typing import IO

from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.errors import LimitError, SpeedstatsError, in_file
from speedstats.formats import reading, zips
from speedstats.formats.finding import Skipped, is_plainly_foreign, is_worth_reporting, suffix
from speedstats.formats.histories import sheet_options
from speedstats.game.limits import MAX_BYTES, check_bytes

_SQLITE = b"SQLite format 3\0"
_MOST_ZIP_DEPTH = 2
# Replays pack about tenfold. A zip far beyond that holds something else, and would take hours.
_MOST_PACKING = 100
_ALWAYS_UNPACKED = 256 * 2**20

Unpacked = Iterator[Original | Skipped | SpeedstatsError]


def unpack_file(blank: Original) -> Unpacked:
    """What the file holds. `blank` has its path for a name, and no data yet."""
    return _reported(blank, _file(blank))


def unpack(original: Original, depth: int = 0) -> Unpacked:
    return _reported(original, _data(original, depth))


def _reported(original: Original, items: Unpacked) -> Unpacked:
    try:
        with in_file(original.name):
            yield from items
    except SpeedstatsError as error:
        reported = is_worth_reporting(original.name, error, named=original.named)
        yield error if reported else Skipped(original.name)


def _file(blank: Original) -> Unpacked:
    path = blank.name
    if blank.named and not os.path.exists(path):  # noqa: PTH110 - a Path raises on an impossible name
        yield from _data(replace(blank, data=reading.load(path)), 0)  # a link, or an error that explains
        return
    with open(path, "rb") as file:  # noqa: PTH123
        head, status = file.peek(16), os.fstat(file.fileno())
        # In a zip the limit is for each replay inside.
        if status.st_size > MAX_BYTES and head.startswith(zips.SIGNATURES):
            yield from _zip(blank, file, status.st_size, 0)
            return
        if head.startswith(_SQLITE):
            yield from _database(blank, path)
            return
        check_bytes(status.st_size)
        data = file.read(status.st_size or MAX_BYTES + 1)
    yield from _data(_saved_on(replace(blank, data=data), date.fromtimestamp(max(status.st_mtime, 86400))), 0)


def _saved_on(original: Original, day: date) -> Original:
    if suffix(original.name) in reading.REPLAY_SUFFIXES:
        return original
    return replace(original, options=replace_options(original.options, saved_on=day))


def _data(original: Original, depth: int) -> Unpacked:
    data = original.data
    check_bytes(len(data))
    if data.startswith(zips.SIGNATURES):
        yield from _zip(original, io.BytesIO(data), len(data), depth)
    elif data.startswith(_SQLITE):
        yield from _database(original, data)
    else:
        for label, game in reading.split(data):
            yield (
                original if label is None else _inner(original, label, game, named=True, logs_every_game=True)
            )


def _inner(outer: Original, label: str, data: bytes, **changes: bool) -> Original:
    return replace(outer, name=reading.member_name(outer.name, label), data=data, **changes)


def _database(original: Original, source: str | bytes) -> Unpacked:
    from speedstats.formats.histories import metasweeper

    for label, data in metasweeper.members(source):
        if isinstance(data, SpeedstatsError):
            data.file = original.name
            yield data
        else:
            yield _inner(original, label, data, named=True, logs_every_game=True)


def _zip(original: Original, file: IO[bytes], size: int, depth: int) -> Unpacked:
    archive = zips.opened(file)
    if "[Content_Types].xml" in archive.namelist():  # a workbook, or another document
        check_bytes(size)
        yield from _sheets(original)
        return
    if depth >= _MOST_ZIP_DEPTH:
        raise LimitError("zips are nested more than two deep", "unpack the outer ones first")
    members = []
    for info in archive.infolist():
        if is_plainly_foreign(info.filename):
            yield Skipped(f"{original.name}!{zips.label(info)}")
        elif not info.filename.endswith("/"):
            members.append(info)
    unpacked = sum(info.file_size for info in members if info.file_size <= MAX_BYTES)
    if unpacked > max(_MOST_PACKING * size, 0 if depth else _ALWAYS_UNPACKED):
        raise LimitError(
            f"the zip unpacks to {unpacked // size} times its size", "unpack the replays yourself"
        )
    for info in members:
        blank = _inner(original, zips.label(info), b"", named=False)
        yield from _reported(blank, _zip_member(archive, info, blank, depth))


def _sheets(book: Original) -> Unpacked:
    sheets = sheet_options(book.data, book.options)
    for options in sheets:
        sheet = _inner(book, options.sheet or "", book.data) if len(sheets) > 1 else book
        yield replace(sheet, options=options)
    if not sheets:
        yield book


def _zip_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo, blank: Original, depth: int) -> Unpacked:
    if info.file_size > MAX_BYTES and suffix(blank.name) in (".json", ".csv", ".txt"):
        raise LimitError("it unpacks to more than the limit of 64 MiB", "check that it is the right file")
    check_bytes(info.file_size)
    data = zips.read_member(archive, info)
    with suppress(ValueError):
        blank = _saved_on(blank, date(*info.date_time[:3]))
    yield from _data(replace(blank, data=data), depth + 1)
