"""From a path to the replays and histories in it: a file, or those in an archive, an EVFS or a database."""

import io
import os
import re
from collections.abc import Iterator
from dataclasses import replace as replace_options
from datetime import date
from typing import IO

from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.errors import FormatError, LimitError, SpeedstatsError, in_file
from speedstats.formats import reading
from speedstats.formats.archives import archive, opening, zips
from speedstats.formats.archives.archive import ARCHIVE_SUFFIXES, Archive, Member
from speedstats.formats.histories import sheet_options
from speedstats.formats.sources import Skipped, is_plainly_foreign, is_worth_reporting, suffix
from speedstats.formats.unread import is_programs_store, unread_format
from speedstats.game.limits import MAX_BYTES, check_bytes, too_large
from speedstats.language import message
from speedstats.library.originals import MANIFESTS, number_in

SQLITE = b"SQLite format 3\0"
_MOST_DEPTH = 2
# Replays pack about tenfold. An archive far beyond that holds something else, and would take hours.
_MOST_PACKING = 100
_ALWAYS_UNPACKED = 256 * 2**20
_UNPACK_OUTER = message("unpack the outer archive, and import the folder")

Unpacked = Iterator[Original | Skipped | SpeedstatsError]


def unpack_file(blank: Original, path: str | None = None) -> Unpacked:
    """What the file holds. `blank` has no data yet, and its name is the path unless one is given."""
    return _reported(blank, _file(blank, path or blank.name))


def unpack(original: Original, depth: int = 0) -> Unpacked:
    return _reported(original, _data(original, depth))


def _reported(original: Original, items: Unpacked) -> Unpacked:
    try:
        with in_file(original.name):
            yield from items
    except SpeedstatsError as error:
        reported = is_worth_reporting(original.name, error, named=original.named)
        yield error if reported else Skipped(original.name)


def _file(blank: Original, path: str) -> Unpacked:
    if blank.named and not os.path.exists(path):  # noqa: PTH110 - a Path raises on an impossible name
        yield from _data(replace(blank, data=reading.load(path)), 0)  # a link, or an error that explains
        return
    with open(path, "rb") as file:  # noqa: PTH123
        head, status = file.peek(16), os.fstat(file.fileno())
        # In an archive the limit is for each replay inside.
        if status.st_size > MAX_BYTES and head.startswith(opening.SIGNATURES):
            yield from _archive(blank, file, status.st_size, 0)
            return
        if head.startswith(SQLITE):
            yield from _database(blank, path)
            return
        if status.st_size > MAX_BYTES and (error := _fault_by_name(path, file)):
            raise error
        check_bytes(status.st_size)
        data = file.read(status.st_size or MAX_BYTES + 1)
    yield from _data(_saved_on(replace(blank, data=data), date.fromtimestamp(max(status.st_mtime, 86400))), 0)


def _saved_on(original: Original, day: date | None) -> Original:
    if day is None or suffix(original.name) in reading.REPLAY_SUFFIXES:
        return original
    return replace(original, options=replace_options(original.options, saved_on=day))


def _data(original: Original, depth: int) -> Unpacked:
    data = original.data
    check_bytes(len(data))
    if data.startswith(opening.SIGNATURES):
        yield from _archive(original, io.BytesIO(data), len(data), depth)
    elif data.startswith(SQLITE):
        yield from _database(original, data)
    elif (error := _fault_by_name(original.name, io.BytesIO(data))) and not _is_replay(data):
        raise error
    else:
        for label, game in reading.split(data):
            yield (
                original if label is None else _inner(original, label, game, named=True, logs_every_game=True)
            )


def _fault_by_name(name: str, file: IO[bytes]) -> FormatError | None:
    """Why a file that does not start as an archive cannot be read, if its name says that it holds games."""
    if archive.is_named_as_part(name):
        return archive.in_parts()
    if suffix(name) in ARCHIVE_SUFFIXES:
        return archive.in_parts() if zips.is_part(file) else archive.damaged()
    return unread_format(name, file.read(MAX_BYTES) if is_programs_store(name) else b"")


def _is_replay(data: bytes) -> bool:
    try:
        return bool(reading.read_all(data))
    except SpeedstatsError:
        return False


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


def _archive(original: Original, file: IO[bytes], size: int, depth: int) -> Unpacked:
    try:
        with opening.listed(file) as packed:
            if any(member.label == "[Content_Types].xml" for member in packed.members):
                check_bytes(size)  # a workbook, or another document
                yield from _sheets(original)
            elif any(member.label == MANIFESTS[0] for member in packed.members[:1]) and _is_commit(original):
                cause = message("this is a part of another library")
                raise FormatError(cause, message("unpack that library, and import its whole folder"))
            else:
                yield from _members(original, packed, size, depth)
    except FormatError:
        if archive.is_named_as_part(original.name):  # by its content, a first part is only cut off
            raise archive.in_parts() from None
        raise


def _is_commit(original: Original) -> bool:
    """Its games would come without their owners. One that is named may be all that is left of a library."""
    return not original.named and bool(number_in(re.split(r"[/\\!]", original.name)[-1]))


def _members(original: Original, packed: Archive, size: int, depth: int) -> Unpacked:
    if depth >= _MOST_DEPTH:
        raise LimitError(message("this archive is inside two other archives"), _UNPACK_OUTER)
    ours = []
    for member in packed.members:
        blank = _blank(original, member)
        if is_plainly_foreign(member.label):
            yield Skipped(blank.name)
        elif member.size > MAX_BYTES:
            yield _too_large(blank.name)
        else:
            ours.append(member)
    unpacked = sum(member.size for member in (packed.members if packed.solid else ours))
    if ours and unpacked > max(_MOST_PACKING * size, 0 if depth else _ALWAYS_UNPACKED):
        cause = message(
            "the archive would grow to {times} times its size when unpacked", times=unpacked // size
        )
        raise LimitError(cause, archive.UNPACK_IT)
    for member, data in packed.read({member for member in ours if not member.locked}):
        blank = _blank(original, member)
        yield from _reported(blank, _member(blank, data, depth + 1))
    if any(member.locked for member in ours):  # said once, and not for each of a thousand replays
        raise archive.locked()


def _blank(outer: Original, member: Member) -> Original:
    return _saved_on(_inner(outer, member.label, b"", named=False), member.saved_on)


def _too_large(name: str) -> Skipped | LimitError:
    if suffix(name) in ARCHIVE_SUFFIXES or archive.is_named_as_part(name):
        cause = message("an archive inside another archive cannot be larger than 64 MiB")
        return LimitError(cause, _UNPACK_OUTER, file=name)
    if suffix(name) in (*reading.REPLAY_SUFFIXES, ".json", ".csv", ".txt"):
        return too_large(name)
    return Skipped(name)


def _member(blank: Original, data: bytes | FormatError, depth: int) -> Unpacked:
    if isinstance(data, FormatError):
        raise data
    yield from _data(replace(blank, data=data), depth)


def _sheets(book: Original) -> Unpacked:
    sheets = sheet_options(book.data, book.options)
    for options in sheets:
        sheet = _inner(book, options.sheet or "", book.data) if len(sheets) > 1 else book
        yield replace(sheet, options=options)
    if not sheets:
        yield book
