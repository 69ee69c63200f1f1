"""files/: a numbered zip per commit, with its manifest and the originals that it brought."""

import hashlib
import os
import re
import shutil
import struct
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec

from speedstats.errors import LibraryError, in_file
from speedstats.language import message, nmessage
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Manifest, commit_name, number_of
from speedstats.library.schema import VERSION
from speedstats.library.stores import Versioned, check_not_newer, read_cached, write_cached

T = TypeVar("T")

Stamp = tuple[int, int]
"""A file's size and the time of its last change."""

# Twice, first and last: the loss of a manifest would cost every member.
MANIFESTS = ("manifest.json", "manifest again.json")
# A folder that syncs adds words to the name of one of two files that clash.
_COMMIT = re.compile(r"(?![.~])\D*([0-9]{6,9})(?![0-9]).*\.zip")
_MEMBER_HEADER = re.compile(rb"PK\x03\x04.{10}(.{16})", re.DOTALL)
_HEADER_BYTES = 30  # before a member's name
_WORTH_CACHING = 16  # commits
_FILES_AS_A_COMMIT = 50  # opening a zip takes longer with each file that it lists


class OlderCommits(Exception):
    """Some commits are in an earlier release's form, so the library must be migrated first."""


def number_in(name: str) -> int | None:
    """The number in the name of a commit's zip. None for any other file."""
    return int(found[1]) if (found := _COMMIT.fullmatch(name)) and name.isprintable() else None


def commit_stamps(disk: Disk) -> dict[str, Stamp]:
    """Each zip by its name. A plain name comes before those of its copies."""
    with (
        in_file(disk.files),
        suppress(FileNotFoundError, NotADirectoryError),
        os.scandir(disk.files) as files,
    ):
        zips = sorted((file for file in files if number_in(file.name)), key=lambda f: (len(f.name), f.name))
        return {file.name: (file.stat().st_size, file.stat().st_mtime_ns) for file in zips}
    return {}


def fingerprint(stamps: Mapping[str, Stamp]) -> str:
    """The same for as long as no zip comes, goes or changes."""
    return hashlib.sha256(msgspec.msgpack.encode(stamps, order="sorted")).hexdigest()[:32]


def write_commit(disk: Disk, manifest: Manifest, members: Mapping[str, bytes], name: str = "") -> Path:
    document = msgspec.json.encode(manifest)
    path = disk.files / (name or commit_name(number_of(manifest.id)))
    with disk.writing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for member, data in ((MANIFESTS[0], document), *members.items(), (MANIFESTS[1], document)):
            archive.writestr(zipfile.ZipInfo(member), data)
    return path


def read_members(disk: Disk, file: str, names: Collection[str]) -> dict[str, bytes]:
    """Those of these members that are there and whole."""
    path = disk.files / file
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


def damaged(disk: Disk, zip_name: str, name: str | None = None) -> LibraryError:
    file = str(disk.files / zip_name)
    if name:
        cause = message("the library's copy of {name} is damaged or missing", name=name)
        return LibraryError(cause, message("import that file again"), file=file)
    remedy = message("put back a backup, or move it out of the library and import those games again")
    return LibraryError(message("this file of the library is damaged"), remedy, file=file)


def faults(disk: Disk, journal: Journal, mended: Collection[int] = ()) -> list[LibraryError]:
    """An error for each zip that cannot be read, and for each gap in the journal."""
    remedy = message("wait for the folder to sync, or put back a backup; if it is lost for good, say so")
    others = commit_stamps(disk).keys() - journal.files.values()
    unread = sorted(name for name in others if not read_manifest(disk, name, Versioned))
    errors = [damaged(disk, name) for name in unread]
    for gap in journal.gaps(mended):
        if (name := commit_name(gap.start)) not in unread or len(gap) > 1:
            cause = nmessage(
                "this file of the library is missing",
                "{n:,} files of the library are missing, from this one on",
                len(gap),
            )
            errors.append(LibraryError(cause, remedy.settled_by("accept_gaps"), file=str(disk.files / name)))
    return errors


def read_manifest(disk: Disk, file: str, kind: type[T]) -> T | None:
    for name in MANIFESTS:
        with suppress(KeyError, msgspec.DecodeError, UnicodeError, RecursionError, OverflowError):
            found = msgspec.json.decode(read_members(disk, file, [name])[name], type=kind)
            if isinstance(found, Manifest):  # JSON has dates and numbers that the table's outline cannot hold
                msgspec.msgpack.encode(found.outline())
            return found
    return None


def read_manifests(disk: Disk, stamps: Mapping[str, Stamp], *, cached: bool = True) -> dict[str, Manifest]:
    """Each one that can be read, by the name of its zip."""
    cache = disk.cache / "commits"
    known = (read_cached(cache, dict[str, tuple[Stamp, Manifest]]) if cached else None) or {}
    manifests, uncached = {}, 0
    for name, stamp in stamps.items():
        if name in known and known[name][0] == stamp:
            manifests[name] = known[name][1]
        elif manifest := read_manifest(disk, name, Manifest):
            with in_file(disk.files / name):
                check_not_newer(manifest.version)
            manifests[name], uncached = manifest, uncached + 1 + len(manifest.kept) // _FILES_AS_A_COMMIT
    if cached and uncached >= _WORTH_CACHING:
        write_cached(cache, {name: (stamps[name], one) for name, one in manifests.items()})
    return manifests


def journal_of(manifests: Mapping[str, Manifest], outlines: Mapping[int, Manifest]) -> Journal:
    """A commit counts once, however many copies it has. One that has none keeps its outline."""
    if any(manifest.version < VERSION for manifest in manifests.values()):
        raise OlderCommits
    files = {manifest.id: name for name, manifest in reversed(list(manifests.items()))}
    commits = {**outlines, **{id: manifests[name] for id, name in files.items()}}
    return Journal(dict(sorted(commits.items())), files)


def is_commit(disk: Disk, name: str) -> bool:
    """Whether a zip under files/ is a library's. It is only looked at."""
    with suppress(Exception), zipfile.ZipFile(disk.files / name) as archive:
        return bool(number_in(name)) and MANIFESTS[0] in archive.namelist()
    return False


def members_of(disk: Disk, journal: Journal, members: Iterable[str]) -> dict[str, bytes]:
    """Those of these members that the library has, whole."""
    by_file = defaultdict(set)
    for member in members:
        if member in journal.holders:
            by_file[journal.files[journal.holders[member]]].add(member)
    return {
        name: data
        for file, names in by_file.items()
        for name, data in read_members(disk, file, names).items()
    }


def sound_members(disk: Disk, journal: Journal, members: Iterable[str]) -> set[str]:
    return set(members_of(disk, journal, members))


@lru_cache(256)
def _directory(path: Path, _stamp: Stamp) -> dict[str, tuple[int, int, int]]:
    """Each member's start, size and checksum. Listing a zip takes longer than analysing ten of its games."""
    with zipfile.ZipFile(path) as archive:
        return {
            one.filename: (one.header_offset + _HEADER_BYTES + len(one.filename), one.file_size, one.CRC)
            for one in archive.infolist()
        }


def _looked_up(path: Path, names: Iterable[str]) -> dict[str, bytes] | None:
    """These members, if all are whole and lie as `write_commit` lays them."""
    with suppress(Exception), path.open("rb") as file:
        stat, found = os.fstat(file.fileno()), {}
        for name in names:
            start, size, checksum = _directory(path, (stat.st_size, stat.st_mtime_ns))[name]
            file.seek(start)
            found[name] = file.read(min(size, stat.st_size))
            if not size or zlib.crc32(found[name]) != checksum:
                return None
        return found
    return None


def read_replays(disk: Disk, places: Iterable[str]) -> Iterator[tuple[str, bytes]]:
    """The bytes at each place that the `replay` column names, commit by commit."""
    by_file: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for place in places:
        file, _, member = place.partition("/")
        by_file[file][member] = place
    lost = []
    for file, wanted in by_file.items():
        found = _looked_up(disk.files / file, wanted) or read_members(disk, file, wanted)
        yield from ((wanted[name], data) for name, data in found.items())
        lost += [(file, name) for name in wanted if name not in found]
    if lost:
        file, member = lost[0]
        manifests = read_manifests(disk, commit_stamps(disk)).values()
        raise damaged(
            disk, file, next((r.name for m in manifests for r in m.kept if r.member == member), None)
        )
