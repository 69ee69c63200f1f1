"""The table as it was last read, so that a loop over games does not read it again for each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

import pyarrow as pa

from speedstats.library import commits, queries, schema
from speedstats.library.disk import Disk
from speedstats.library.table import RunTable


@dataclass(frozen=True)
class Recent:
    table: RunTable
    disk: Disk
    stamps: list[tuple[int, ...]]

    @cached_property
    def positions(self) -> dict[str, int]:
        """Of each run's row, by its whole id."""
        return {id: position for position, id in enumerate(self.table.runs["id"].to_pylist())}

    def rows(self, references: Sequence[str], columns: list[str]) -> pa.Table:
        """The runs that these name, in this order and each once."""
        runs, known = self.table.runs, self.positions
        ids = (
            r if r in known else queries.find(runs, r, self.table.ledger.aliases)["id"] for r in references
        )
        return runs.select(columns).take(schema.array([known[id] for id in dict.fromkeys(ids)], pa.int64()))


_last: list[Recent] = []


def afresh(disk: Disk) -> Recent:
    _last.clear()
    stamps = _stamps(disk)  # first, so that a change meanwhile shows the next time
    _last[:] = [found := Recent(commits.current(disk), disk, stamps)]
    return found


def unless_changed(disk: Disk) -> Recent:
    stamps = _stamps(disk)
    return next((one for one in _last[:] if (one.disk, one.stamps) == (disk, stamps)), None) or afresh(disk)


def _stamps(disk: Disk) -> list[tuple[int, ...]]:
    """A commit replaces the table, and one that a sync brings changes the folder of the journal."""
    stamps: list[tuple[int, ...]] = []
    for path in (disk.table, disk.files, disk.settings):
        with suppress(OSError, ValueError):
            stat = path.stat()
            stamps.append((stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
    return stamps
