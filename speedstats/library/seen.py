"""Which files of a folder were imported whole and have not changed, so that they need not be read again."""

import hashlib
import os
from contextlib import suppress
from pathlib import Path

import msgspec

from speedstats.errors import SpeedstatsError
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal
from speedstats.library.originals import Stamp, commit_stamps
from speedstats.library.stores import read_cached, write_cached


class SeenFile(msgspec.Struct, array_like=True):
    stamp: Stamp | None
    games: int = 0
    skipped: dict[str, int] = {}
    """The files that it is or holds which were not read, by kind."""


class Seen(msgspec.Struct):
    commits: dict[str, Stamp]
    files: dict[bytes, SeenFile]


def stamp_of(path: str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - twice as quick, for every file of a career
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def _path(disk: Disk, folder: str) -> Path:
    return disk.seen / hashlib.sha256(os.fsencode(f"{Path(folder).absolute()}{folder}")).hexdigest()[:24]


def read_seen(disk: Disk, folder: str, journal: Journal) -> dict[bytes, SeenFile]:
    if (seen := read_cached(_path(disk, folder), Seen)) is None:
        return {}
    # A lost, damaged or undone commit may have had these games, and a removal changes what they count as.
    later = (commit for id, commit in journal.commits.items() if journal.files.get(id) not in seen.commits)
    is_outdated = any(commit.undone or commit.removed or commit.restored for commit in later)
    return seen.files if not is_outdated and seen.commits.items() <= commit_stamps(disk).items() else {}


def write_seen(disk: Disk, folder: str, files: dict[bytes, SeenFile], journal: Journal) -> None:
    with suppress(SpeedstatsError):  # it only saves time
        known = set(journal.files.values())
        stamps = {name: stamp for name, stamp in commit_stamps(disk).items() if name in known}
        write_cached(_path(disk, folder), Seen(stamps, files))
