"""files/: a numbered zip per commit, with its manifest and the originals that it brought."""

import os
import re
import shutil
import struct
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress

import msgspec

from speedstats.errors import LibraryError, SpeedstatsError, in_file
from speedstats.formats.saving import save
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Manifest

Stamp = tuple[int, int]
"""A file's size and the time of its last change."""

# Twice, first and last: the loss of a manifest would cost every member.
_MANIFESTS = ("manifest.json", "manifest again.json")
_COMMIT = re.compile(r"([0-9]{6,})\.zip")
_MEMBER_HEADER = re.compile(rb"PK\x03\x04.{10}(.{16})", re.DOTALL)
_WORTH_CACHING = 16  # commits
_FILES_AS_A_COMMIT = 50  # opening a zip takes longer with each file that it lists


def commit_name(number: int) -> str:
    return f"{number:06}.zip"


def commit_stamps(disk: Disk) -> dict[int, Stamp]:
    stamps = {}
    with (
        in_file(disk.files),
        suppress(FileNotFoundError, NotADirectoryError),
        os.scandir(disk.files) as files,
    ):
        for file in files:
            if found := _COMMIT.fullmatch(file.name):
                stamps[int(found[1])] = file.stat().st_size, file.stat().st_mtime_ns
    return dict(sorted(stamps.items()))


def write_commit(disk: Disk, number: int, manifest: Manifest, members: Mapping[str, bytes]) -> None:
    document = msgspec.json.encode(manifest)
    with disk.writing(disk.files / commit_name(number)) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in ((_MANIFESTS[0], document), *members.items(), (_MANIFESTS[1], document)):
            archive.writestr(zipfile.ZipInfo(name), data)


def read_members(disk: Disk, number: int, names: Collection[str]) -> dict[str, bytes]:
    """Those of these members that are there and whole."""
    path = disk.files / commit_name(number)
    # One wrong byte can make zipfile raise nearly anything.
    with suppress(Exception), zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in names}
    # The user's own files may mend the damage, so the next import must read them all.
    shutil.rmtree(disk.seen, ignore_errors=True)
    with in_file(path), suppress(FileNotFoundError):
        return {name: data for name, data in _salvaged(path.read_bytes()) if name in names}
    return {}


def _salvaged(data: bytes) -> Iterator[tuple[str, bytes]]:
    """The whole members of a damaged zip, found by their own headers and not by its directory."""
    for header in _MEMBER_HEADER.finditer(data):
        checksum, size, _, name_size, _ = struct.unpack("<IIIHH", header[1])
        start = header.end() + name_size
        if zlib.crc32(member := data[start : start + size]) == checksum:
            yield data[header.end() : start].decode(errors="replace"), member


def damaged(disk: Disk, number: int, name: str | None = None) -> LibraryError:
    file = str(disk.files / commit_name(number))
    if name:
        cause = message("the library's copy of {name} is damaged or missing", name=name)
        return LibraryError(cause, message("import that file again"), file=file)
    remedy = message("put back a backup, or move it out of the library and import those games again")
    return LibraryError(message("this file of the library is damaged"), remedy, file=file)


def _manifest(disk: Disk, number: int) -> Manifest | None:
    for name in _MANIFESTS:
        with suppress(KeyError, msgspec.DecodeError, UnicodeError, RecursionError):
            return msgspec.json.decode(read_members(disk, number, [name])[name], type=Manifest)
    return None


def read_journal(disk: Disk, problems: list[SpeedstatsError] | None = None) -> Journal:
    """Every commit that can be read. Asked for its `problems`, it trusts no cache."""
    cache, stamps = disk.cache / "journal", commit_stamps(disk)
    known: dict[int, tuple[Stamp, Manifest]] = {}
    if problems is None:
        # zlib's checksum tells a damaged cache.
        with suppress(OSError, zlib.error, msgspec.DecodeError):
            packed = zlib.decompress(cache.read_bytes())
            known = msgspec.msgpack.decode(packed, type=dict[int, tuple[Stamp, Manifest]])
    commits, uncached = {}, 0
    for number, stamp in stamps.items():
        if number in known and known[number][0] == stamp:
            commits[number] = known[number][1]
        elif manifest := _manifest(disk, number):
            commits[number], uncached = manifest, uncached + 1 + len(manifest.kept) // _FILES_AS_A_COMMIT
        elif problems is not None:
            problems.append(damaged(disk, number))
    if uncached >= _WORTH_CACHING:
        with suppress(SpeedstatsError):  # it only saves time
            packed = msgspec.msgpack.encode({n: (stamps[n], manifest) for n, manifest in commits.items()})
            save(cache, zlib.compress(packed, 0))
    return Journal(commits)


def sound_members(disk: Disk, journal: Journal, members: Iterable[str]) -> set[str]:
    """Those of these members that the library has, whole."""
    by_commit = defaultdict(set)
    for member in members:
        if member in journal.holders:
            by_commit[journal.holders[member]].add(member)
    return {member for number, names in by_commit.items() for member in read_members(disk, number, names)}


def read_replays(disk: Disk, places: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """The bytes at each place that the `replay` column names, commit by commit."""
    by_commit: defaultdict[int, dict[str, str]] = defaultdict(dict)
    for place in places:
        by_commit[commit_of(place)][place.partition("/")[2]] = place
    lost = []
    for number, wanted in by_commit.items():
        found = read_members(disk, number, wanted)
        yield from ((wanted[name], data) for name, data in found.items())
        lost += [(number, name) for name in wanted if name not in found]
    if lost:
        number, member = lost[0]
        names = {reading.member: reading.name for reading in read_journal(disk).readings.values()}
        raise damaged(disk, number, names.get(member))


def commit_of(place: str) -> int:
    return int(place.partition(".")[0])
