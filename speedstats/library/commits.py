"""Changing a library. A commit takes the lock, writes to the journal, and then replaces the table."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime

from msgspec.structs import replace

from speedstats.errors import LibraryError, SpeedstatsError
from speedstats.library import folding, originals
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Manifest
from speedstats.library.schema import VERSION
from speedstats.library.settings import (
    NewerLibraryError,
    Settings,
    new_settings,
    read_settings,
    write_settings,
)
from speedstats.library.table import RunTable, empty_table, read_table, write_table


@dataclass
class Transaction:
    """The locked library as it stands."""

    disk: Disk
    settings: Settings
    journal: Journal
    table: RunTable
    problems: list[SpeedstatsError] = field(default_factory=list)
    """Originals that could not be read again. Their runs keep the rows that they had."""

    @property
    def next_commit(self) -> int:
        """Past any commit that is lost or damaged too, so that no number ever means two things."""
        return max([self.table.ledger.last_commit, *originals.commit_stamps(self.disk)]) + 1

    def reader(self) -> folding.Reader:
        return folding.Reader(self.disk, self.settings.zone, problems=self.problems)

    def table_after(self, manifest: Manifest) -> RunTable:
        after = self.journal.then(self.next_commit, manifest)
        return folding.advance(self.table, self.journal, after, self.reader())

    def commit(self, manifest: Manifest, table: RunTable | None = None) -> None:
        """Make a change that brings no originals."""
        self.write(self.next_commit, manifest, {}, table or self.table_after(manifest))

    def write(self, number: int, manifest: Manifest, members: Mapping[str, bytes], table: RunTable) -> None:
        now = datetime.now().replace(microsecond=0)
        manifest = replace(manifest, version=VERSION, at=now, zone=self.settings.zone)
        originals.write_commit(self.disk, number, manifest, members)
        self.journal = self.journal.then(number, manifest)
        self.store(table)

    def store(self, table: RunTable) -> None:
        """The table goes last: while it is behind the journal, the next writer does this again."""
        self.change_settings(rivals=self.journal.rivals(self.settings.rivals))
        write_table(self.disk, table)
        self.table = table

    def change_settings(self, **changes: object) -> None:
        if (settings := replace(self.settings, **changes)) != self.settings:
            write_settings(self.disk, settings)
            self.settings = settings


@contextmanager
def transaction(disk: Disk, *, rebuilding: bool = False, zone: str | None = None) -> Iterator[Transaction]:
    """The library, in today's version, with any commit that a crash kept out of the table picked up."""
    read_settings(disk)  # a newer library is refused before even its lock is touched
    with disk.locked():
        problems: list[SpeedstatsError] = []
        table = _table(disk, rebuilding)
        journal = originals.read_journal(disk, problems if rebuilding else None)
        if (settings := read_settings(disk)) is None:
            settings = Settings(zone=journal.zone) if journal.zone else new_settings()
            write_settings(disk, settings := replace(settings, rivals=journal.rivals(())))
        library = Transaction(disk, settings, journal, table, problems)
        library.change_settings(version=VERSION, zone=zone or settings.zone)
        _catch_up(library, rebuilding)
        yield library


def _table(disk: Disk, rebuilding: bool) -> RunTable:
    try:
        return read_table(disk)
    except LibraryError as error:
        if rebuilding and not isinstance(error, NewerLibraryError):
            return empty_table()
        raise


def _catch_up(library: Transaction, rebuilding: bool) -> None:
    table, ledger, zone = library.table, library.table.ledger, library.settings.zone
    if library.journal.commits and all(commit.version == 1 for commit in library.journal.commits.values()):
        _record_version_1(library)
    journal, before = library.journal, library.journal.until(ledger.last_commit)
    afresh: Iterable[str] = table.removed["id"].to_pylist() if ledger.version == 1 else ()
    if rebuilding or ledger.zone not in (None, zone):
        afresh = journal.ids(journal.readings.values())
    elif before is journal and ledger.version == VERSION:
        return
    library.store(folding.advance(table, before, journal, library.reader(), set(afresh)))
    if journal.zone not in (None, zone):
        library.commit(Manifest())  # every commit records the zone


def _record_version_1(library: Transaction) -> None:
    """Put in the journal what version 1 had only in its table and its settings."""
    names = dict(zip(*library.table.runs.select(["id", "player"]).to_pydict().values(), strict=True))
    rivals, zone = list(library.settings.rivals), library.settings.zone
    manifest = Manifest(VERSION, zone=zone, rivals=rivals, version_1_names=names)
    originals.write_commit(library.disk, number := library.next_commit, manifest, {})
    library.journal = library.journal.then(number, manifest)


def commit(disk: Disk, manifest: Manifest) -> RunTable:
    with transaction(disk) as library:
        library.commit(manifest)
        return library.table


def rebuild(disk: Disk, zone: str | None = None) -> list[SpeedstatsError]:
    """Compute every row again from the kept originals. A run whose original fails keeps its old row."""
    with transaction(disk, rebuilding=True, zone=zone) as library:
        return library.problems
