"""Reading a RAR's members.

This calls UnRAR itself. The package's `RarFile` starts again from the top for each member, takes a damaged
header for the archive's end, and unpacks with no bound on size.
"""

import shutil
import tempfile
from collections.abc import Iterator, Set
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import IO, Any

from unrar.cffi import unrarlib as unrar
from unrar.cffi.rarfile import dostime_to_timetuple

from speedstats.errors import FormatError
from speedstats.formats.archives import archive
from speedstats.formats.archives.archive import Archive, Contents, Member

# From UnRAR's dll.hpp: the flags of an archive, the flags of a member, a callback's answers, and a status.
_VOLUME, _SOLID, _LOCKED_NAMES = 0x01, 0x08, 0x80
_LOCKED, _FOLDER = 0x04, 0x20
_GO_ON, _STOP = 1, -1
_END = 10
# The last block of RAR 5 and of RAR 3. UnRAR does not miss it, so a cut between members would pass unseen.
_END_BLOCKS = (b"\x1d\x77\x56\x51\x03\x05\x04\x00", b"\xc4\x3d\x7b\x00\x40\x07\x00")
_END_WITHIN = 2**16


@contextmanager
def listed(file: IO[bytes]) -> Iterator[Archive]:
    with _on_disk(file) as path:
        with _opened(path, unrar.C_RAR_OM_LIST_INCSPLIT) as (handle, flags):
            members, whole = [], True
            try:
                for header in _headers(handle):
                    members.append(_member(header))
                    _skip(handle)
            except FormatError:  # the members before the damage are still worth having
                whole = False
        file.seek(max(file.seek(0, 2) - _END_WITHIN, 0))
        tail = file.read()
        whole = whole and any(block in tail for block in _END_BLOCKS)
        yield Archive(members, partial(_read, path, members, whole), solid=bool(flags & _SOLID))


@contextmanager
def _on_disk(file: IO[bytes]) -> Iterator[Path]:
    """UnRAR reads only from a path. A copy has a plain one, whatever the user's is and however it came."""
    with tempfile.TemporaryDirectory(prefix="speedstats-") as folder:
        path = Path(folder, "archive.rar")
        file.seek(0)
        with path.open("wb") as copy:
            shutil.copyfileobj(file, copy)
        yield path


@contextmanager
def _opened(path: Path, mode: int) -> Iterator[tuple[Any, int]]:
    name = unrar.ffi.new("wchar_t[]", str(path))
    request = unrar.ffi.new("struct RAROpenArchiveDataEx *", {"ArcNameW": name, "OpenMode": mode})
    handle = unrar.RAROpenArchiveEx(request)
    try:
        if request.Flags & _VOLUME:
            raise archive.in_parts()
        if request.Flags & _LOCKED_NAMES or request.OpenResult == unrar.FLAGS_MISSING_PASSWORD:
            raise archive.locked()
        if request.OpenResult != unrar.FLAGS_SUCCESS:
            raise archive.damaged()
        yield handle, request.Flags
    finally:
        if handle:
            unrar.RARCloseArchive(handle)


def _headers(handle: Any) -> Iterator[Any]:
    """The header of each file. The caller must skip or unpack it before asking for the next."""
    header = unrar.RARHeaderDataEx()
    while (status := unrar.RARReadHeaderEx(handle, header)) == unrar.FLAGS_SUCCESS:
        if header.Flags & _FOLDER:
            _skip(handle)
        else:
            yield header
    if status != _END:
        raise archive.damaged()


def _member(header: Any) -> Member:
    return Member(
        unrar.ffi.string(header.FileNameW).replace("\\", "/"),
        header.UnpSize + (header.UnpSizeHigh << 32),
        archive.day_of(*dostime_to_timetuple(header.FileTime)[:3]),
        locked=bool(header.Flags & _LOCKED),
    )


def _read(path: Path, members: list[Member], whole: bool, wanted: Set[Member]) -> Contents:
    """One pass serves a sound archive. UnRAR stops after any damage, even that of a RAR inside this one."""
    left = set(wanted)
    while left:
        before = len(left)
        with suppress(FormatError):
            for member, data in _pass(path, members, left):
                left.remove(member)
                yield member, data
        if len(left) == before:
            break
    if left or not whole:
        raise archive.damaged()


def _pass(path: Path, members: list[Member], wanted: Set[Member]) -> Contents:
    with _opened(path, unrar.C_RAR_OM_EXTRACT) as (handle, flags):
        for member, _ in zip(members, _headers(handle), strict=False):
            if member not in wanted:
                _skip(handle)
                continue
            data = _unpacked(handle, member)
            if flags & _SOLID and isinstance(data, FormatError):  # each later member is built on this one
                return
            yield member, data


def _skip(handle: Any) -> None:
    unrar.RARProcessFileW(handle, unrar.C_RAR_SKIP, unrar.ffi.NULL, unrar.ffi.NULL)


def _unpacked(handle: Any, member: Member) -> bytes | FormatError:
    """Testing a member hands over its bytes, and writes no file."""
    data = bytearray()

    def receive(message: int, address: int, size: int) -> int:
        if message != unrar.UCM_PROCESSDATA or len(data) + size > member.size:
            return _STOP
        data.extend(unrar.ffi.buffer(unrar.ffi.cast("char *", address), size))
        return _GO_ON

    receiver = unrar.ffi.new_handle(receive)
    unrar.RARSetCallbackPtr(handle, unrar.PyUNRARCALLBACKStub, receiver)
    status = unrar.RARProcessFileW(handle, unrar.C_RAR_TEST, unrar.ffi.NULL, unrar.ffi.NULL)
    unrar.RARSetCallbackPtr(handle, unrar.ffi.NULL, unrar.ffi.NULL)
    sound = status == unrar.FLAGS_SUCCESS and len(data) == member.size
    return bytes(data) if sound else archive.damaged_member()
