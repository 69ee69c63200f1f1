"""Reading a zip's members without trusting what it says of them."""

import struct
import zipfile
import zlib
from collections.abc import Iterator, Set
from contextlib import contextmanager
from typing import IO

from speedstats.errors import FormatError
from speedstats.formats.archives import archive
from speedstats.formats.archives.archive import Archive, Contents, Member
from speedstats.formats.text import decode_guess

SIGNATURES = (b"PK\3\4", b"PK\5\6")

_FIRST_PART, _END = b"PK\7\x08", b"PK\5\6"
_END_SIZE = 22
_SEE_ZIP64 = 0xFFFF
_LOCKED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, EOFError, NotImplementedError)


def opened(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except _DAMAGE:
        raise archive.damaged() from None


def is_part(file: IO[bytes]) -> bool:
    """The first part of a split zip has a mark, and the last has its number in the end record."""
    file.seek(0)
    return file.read(4) == _FIRST_PART or _end_record(file)[0] not in (0, _SEE_ZIP64)


def _end_record(file: IO[bytes]) -> tuple[int, ...]:
    """This part's number, and how many entries the zip should have. Both are 0 if a comment follows."""
    file.seek(max(file.seek(0, 2) - _END_SIZE, 0))
    end = file.read()
    return struct.unpack("<4xH4xH10x", end) if len(end) == _END_SIZE and end.startswith(_END) else (0, 0)


@contextmanager
def listed(file: IO[bytes]) -> Iterator[Archive]:
    if is_part(file):
        raise archive.in_parts()
    with opened(file) as packed:
        infos = {_member(info): info for info in packed.infolist() if not info.filename.endswith("/")}

        def read(wanted: Set[Member]) -> Contents:
            for member in filter(wanted.__contains__, infos):
                try:
                    yield member, read_member(packed, infos[member])
                except FormatError as error:
                    yield member, error
            # A bad length in the directory hides the entries after it, and zipfile does not notice.
            if len(packed.infolist()) < _end_record(file)[1] < _SEE_ZIP64:
                raise archive.damaged()

        yield Archive(list(infos), read)


def _member(info: zipfile.ZipInfo) -> Member:
    saved_on = archive.day_of(*info.date_time[:3])
    return Member(label(info), info.file_size, saved_on, locked=bool(info.flag_bits & _LOCKED))


def label(info: zipfile.ZipInfo) -> str:
    """Windows zips a name in its own code page, which zipfile takes for cp437."""
    if info.flag_bits & _UTF8_NAME:
        return info.filename
    return decode_guess(info.filename.encode("cp437", "replace"))


def read_member(packed: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """No more is unpacked than the member's stated size, which the caller has checked."""
    if info.flag_bits & _LOCKED:
        raise archive.locked()
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods with no bound on memory, whatever size the zip states.
        raise archive.unusual()
    try:
        with packed.open(info) as member:
            return member.read(info.file_size + 1)
    except _DAMAGE:
        raise archive.damaged_member() from None
