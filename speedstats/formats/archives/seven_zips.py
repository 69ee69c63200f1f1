"""Reading a 7z's members."""

import errno
import io
import struct
import tempfile
from collections.abc import Iterator, Set
from contextlib import contextmanager
from functools import partial
from typing import IO, Any, cast

import py7zr
from py7zr.archiveinfo import HeaderStreamsInfo
from py7zr.io import NullIO, Py7zIO, WriterFactory

from speedstats.errors import FormatError
from speedstats.formats.archives import archive
from speedstats.formats.archives.archive import Archive, Contents, Member
from speedstats.game.limits import MAX_BYTES

# A 7z starts with where its header is. The packed data lies between the two.
_START = struct.Struct("<12xQ12x")
_PACKED_HEADER = b"\x17"
_MOST_HEADER_PACKING = 100
_SIP_BYTES = 1024


class _Sipped(io.RawIOBase):
    """Gives packed data a little at a time, as some unpackers pay no heed to the stated size."""

    def __init__(self, file: IO[bytes], header_at: int) -> None:
        self._file, self._packed = file, range(_START.size, header_at)

    def seek(self, offset: int, whence: int = 0) -> int:
        return self._file.seek(offset, whence)

    def read(self, size: int = -1) -> bytes:
        return self._file.read(min(size, _SIP_BYTES) if self._file.tell() in self._packed else size)


def _header_size(file: IO[bytes], header_at: int) -> int:
    """When unpacked. py7zr would make room for millions of files at the word of a few bytes."""
    file.seek(header_at)
    if file.read(1) != _PACKED_HEADER:
        return 0
    streams: Any = HeaderStreamsInfo.retrieve(cast(Any, file))
    return sum(folder.unpacksizes[-1] for folder in streams.unpackinfo.folders)


@contextmanager
def listed(file: IO[bytes]) -> Iterator[Archive]:
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    with _own_errors():
        header_at = _START.size + _START.unpack(file.read(_START.size))[0]
        if _header_size(file, header_at) > _MOST_HEADER_PACKING * size:
            raise py7zr.Bad7zFile
        file.seek(0)
        packed = py7zr.SevenZipFile(cast(Any, _Sipped(file, header_at)))
    with packed:
        with _own_errors():
            members = _members(packed)
        yield Archive(list(members.values()), partial(_read, packed, members), solid=True)


@contextmanager
def _own_errors() -> Iterator[None]:
    try:
        yield
    except py7zr.PasswordRequired:
        raise archive.locked() from None
    except py7zr.UnsupportedCompressionMethodError:
        raise archive.unusual() from None
    except Exception as error:  # py7zr lets through whatever its parser and its many unpackers raise
        if isinstance(error, OSError) and error.errno not in (None, errno.EINVAL):  # a full disk, say
            raise
        raise archive.damaged() from None


def _members(packed: py7zr.SevenZipFile) -> dict[str, Member]:
    """Each file is renamed to its number, as py7zr refuses or alters a name that is no safe path."""
    members = {}
    for number, (info, entry) in enumerate(zip(packed.list(), packed.files, strict=True)):
        if not info.is_directory:
            saved_on = info.creationtime.astimezone().date() if info.creationtime else None
            members[str(number)] = Member(info.filename, info.uncompressed, saved_on, packed.needs_password())
            entry.file_properties()["filename"] = str(number)
    return members


class _Spool(NullIO, WriterFactory):
    """Takes the members one after another. py7zr cannot pause, and all of them may not fit in memory."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.names: list[str] = []

    def create(self, filename: str) -> Py7zIO:
        self.names.append(filename.rpartition("/")[2])
        return self

    def write(self, data: bytes | bytearray) -> int:
        return self.file.write(data)


def _read(packed: py7zr.SevenZipFile, members: dict[str, Member], wanted: Set[Member]) -> Contents:
    if not wanted:
        return
    with tempfile.SpooledTemporaryFile(MAX_BYTES) as file:
        spool, failure = _Spool(file), None
        try:
            with _own_errors():
                packed.extract(targets=[name for name in members if members[name] in wanted], factory=spool)
        except FormatError as error:
            failure = error
            del spool.names[-1:]  # those before the last have passed their checksum
        file.seek(0)
        for name in spool.names:
            yield members[name], file.read(members[name].size)
        if failure:
            raise failure
