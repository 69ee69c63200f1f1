"""Which files of a folder were imported whole and have not changed, so that they need not be read again."""

import hashlib
import os
from contextlib import suppress

import msgspec

from speedstats.errors import SpeedstatsError
from speedstats.formats.saving import save
from speedstats.library.disk import Disk
from speedstats.library.journal import commit_numbers
from speedstats.library.table import Ledger

Stamp = tuple[int, int]
"""A file's size and the time of its last change."""


class Seen(msgspec.Struct):
    last_commit: int = 0
    commits: int = 0
    removed: list[str] = []
    files: dict[bytes, tuple[Stamp, int]] = {}
    """For each path: its stamp, and how many games it holds."""


def stamp_of(path: str) -> Stamp | None:
    try:
        status = os.stat(path)  # noqa: PTH116 - twice as quick, for every file of a career
    except (OSError, ValueError):
        return None
    return status.st_size, status.st_mtime_ns


def _name(disk: Disk, folder: str) -> os.PathLike[str]:
    key = hashlib.sha256(os.fsencode(os.path.abspath(folder) + folder)).hexdigest()[:24]  # noqa: PTH100
    return disk.cache / "seen" / key


def _commits(disk: Disk, last: int) -> int:
    return sum(number <= last for number in commit_numbers(disk))


def _removed(ledger: Ledger) -> list[str]:
    return sorted(row["id"] for row in ledger.removed)


def read_seen(disk: Disk, folder: str, ledger: Ledger) -> Seen:
    with suppress(OSError, ValueError, msgspec.DecodeError), open(_name(disk, folder), "rb") as file:  # noqa: PTH123
        seen = msgspec.msgpack.decode(file.read(), type=Seen)
        # An older table or a lost commit may lack these games, and a removal changes what they count as.
        whole = seen.last_commit <= ledger.last_commit and seen.commits == _commits(disk, seen.last_commit)
        if whole and seen.removed == _removed(ledger):
            return seen
    return Seen()


def write_seen(disk: Disk, folder: str, seen: Seen, ledger: Ledger) -> None:
    seen.last_commit, seen.removed = ledger.last_commit, _removed(ledger)
    with suppress(SpeedstatsError):  # it only saves time
        seen.commits = _commits(disk, seen.last_commit)
        save(_name(disk, folder), msgspec.msgpack.encode(seen))
