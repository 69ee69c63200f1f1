"""The table as it was last read, so that a loop over games does not read it again for each."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import pyarrow as pa

from speedstats.errors import NoReplayError
from speedstats.library import commits, queries, schema
from speedstats.library.disk import Disk
from speedstats.library.schema import Row
from speedstats.library.table import RunTable


@dataclass(frozen=True)
class Recent:
    table: RunTable
    disk: Disk
    stamps: list[tuple[int, ...]]
    _named: dict[str, str] = field(default_factory=dict)

    @cached_property
    def _positions(self) -> dict[str, int]:
        """Of each run's row, by its whole id."""
        return {id: position for position, id in enumerate(self.table.runs["id"].to_pylist())}

    def has(self, id: str) -> bool:
        return self.table.ledger.aliases.get(id, id) in self._positions

    def find(self, reference: str, *, with_replay: bool) -> Row:
        by_id = reference.lower() != "last" and ":" not in reference
        runs = queries.with_replay(self.table.runs) if with_replay and not by_id else self.table.runs
        row = queries.find(runs, reference, self.table.ledger.aliases)
        del row["commit"]
        if with_replay and not row["replay"]:
            raise NoReplayError(reference)
        return row

    def _id(self, reference: str) -> str:
        """`last` and `pb:` choose among the games that have a replay."""
        if reference not in self._positions and reference not in self._named:
            self._named[reference] = self.find(reference, with_replay=True)["id"]
        return self._named.get(reference, reference)

    def row(self, reference: str, columns: Sequence[str]) -> Row:
        position = self._positions[self._id(reference)]
        return {name: self.table.runs[name][position].as_py() for name in columns}

    def rows(self, references: Sequence[str], columns: list[str]) -> pa.Table:
        """The runs that these name, in this order and each once."""
        positions = dict.fromkeys(self._positions[self._id(reference)] for reference in references)
        return self.table.runs.select(columns).take(schema.array(list(positions), pa.int64()))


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
