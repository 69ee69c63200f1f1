"""Changing a library. A commit takes the lock, writes to the journal, and then replaces the table."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from dataclasses import replace as replace_field
from datetime import datetime

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from speedstats.errors import FileError, LibraryError, SpeedstatsError
from speedstats.library import fold, migrations, originals, owners, same_game, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Manifest, Said, commit_id, number_of
from speedstats.library.originals import OlderCommits, Stamp
from speedstats.library.schema import VERSION
from speedstats.library.seen import stamp_of
from speedstats.library.settings import (
    Settings,
    new_settings,
    read_settings,
    write_settings,
)
from speedstats.library.stores import NewerLibraryError
from speedstats.library.table import OlderTable, RunTable, empty_table, read_table, write_table


@dataclass
class Transaction:
    """The locked library as it stands."""

    disk: Disk
    settings: Settings
    journal: Journal
    table: RunTable
    stamps: dict[str, Stamp]
    """The zips that the journal was read from. One that a sync brings meanwhile is not among them."""
    problems: list[SpeedstatsError] = field(default_factory=list)
    """Originals that could not be read again. Their runs keep the rows that they had."""

    def numbered(self, manifest: Manifest) -> Manifest:
        """As the next commit: past any that is missing or damaged too, so that it takes no file's place."""
        numbers = [*map(number_of, self.journal.commits), *map(originals.number_in, self.stamps)]
        id = commit_id(max(filter(None, numbers), default=0) + 1, secrets.randbits(64))
        now = datetime.now().replace(microsecond=0)
        return replace(manifest, version=VERSION, id=id, at=now, zone=self.settings.zone)

    def reader(self) -> fold.Reader:
        return fold.Reader(self.disk, self.settings.zone, problems=self.problems)

    def commit(self, manifest: Manifest) -> int:
        """Make a change that brings no originals, and give its id."""
        before, manifest = self.journal, self.numbered(manifest)
        table = fold.advance(self.table, before, after := before.then(manifest), self.reader())
        if manifest.undone or manifest.said:
            returning = after.ids_at(after.active.keys() - before.active.keys())
            if joined := _doubles(self.table, table, after, returning):
                manifest = replace(manifest, joined=joined)
                table = fold.advance(table, after, before.then(manifest), self.reader())
        self.write(manifest, {}, table)
        return manifest.id

    def say(self, said: list[Said], apart: Sequence[str] = ()) -> owners.Change:
        before, keys = self.table.runs, ["id", "owner", "player"]
        id = self.commit(Manifest(said=said, apart=list(apart)))
        old, new = (
            set(zip(*runs.select(keys).to_pydict().values(), strict=True))
            for runs in (before, self.table.runs)
        )
        return owners.Change(id, len(old - new))

    def append(self, manifest: Manifest, members: Mapping[str, bytes]) -> str:
        """Write a commit's zip, and give its name. The table is then behind."""
        path = originals.write_commit(self.disk, manifest, members)
        self.stamps[path.name] = stamp_of(str(path)) or (0, 0)
        self.journal = self.journal.then(manifest)
        return path.name

    def write(self, manifest: Manifest, members: Mapping[str, bytes], table: RunTable) -> None:
        name = self.append(manifest, members)
        try:
            self._store(table)
        except FileError:  # what is reported as failed must not take effect later
            with suppress(OSError):
                (self.disk.files / name).unlink()
            raise

    def _store(self, table: RunTable) -> None:
        ledger = replace(table.ledger, fingerprint=originals.fingerprint(self.stamps))
        write_table(self.disk, table := replace_field(table, ledger=ledger))
        before, self.table = self.table, table
        if self.disk.clicks.exists():
            from speedstats.library import click_files

            click_files.follow(self.disk, before.runs, table.runs)

    def catch_up(self, *, rebuilding: bool = False) -> None:
        """Bring the table to the journal, which a kill, a merge or another computer may have changed."""
        table, journal, known = self.table, self.journal, self.table.outline
        afresh: Collection[str] = table.ledger.stale
        if rebuilding or table.ledger.zone not in (None, self.settings.zone):
            afresh = journal.ids(journal.readings.values())
        elif known.files == journal.files and not afresh:
            return
        manifests = {
            id: journal.commits[id] if id in known.files else one for id, one in known.commits.items()
        }
        files = {id: name for id, name in known.files.items() if id in journal.files}
        before = Journal(manifests, files)
        self._store(fold.advance(table, before, journal, self.reader(), afresh))
        came = journal.active.keys() - before.active.keys()
        if not known.commits:  # all has met before, but for what two computers wrote at once
            first = min((id for id in journal.commits if journal.label(id) == id), default=None)
            came = {key for key in came if first and key[0] >= first}
        joined = _doubles(table, self.table, journal, journal.ids_at(came))
        if joined or journal.zone not in (None, self.settings.zone):  # every commit records the zone
            self.commit(Manifest(joined=joined))

    def change_settings(self, **changes: object) -> None:
        if (settings := replace(self.settings, **changes)) != self.settings:
            write_settings(self.disk, settings)
            self.settings = settings


def _doubles(before: RunTable, after: RunTable, journal: Journal, came: list[str]) -> dict[str, str]:
    """Among the runs that came, or that have another owner now, those that the library has anyway."""
    runs, earlier = after.all_runs, before.all_runs
    was = pc.index_in(runs["id"], earlier["id"].combine_chunks())
    changed = pc.not_equal(_is_rivals(runs), _is_rivals(earlier).take(was))
    is_new = pc.and_(was.is_null(), pc.is_in(runs["id"], schema.id_array(came)))
    newcomers = set(runs["id"].filter(pc.or_kleene(changed, is_new)).to_pylist())
    joined = same_game.doubles(runs, journal, newcomers)
    return joined or dict(same_game.with_wrong_clocks(runs, newcomers) if newcomers else ())


def _is_rivals(runs: pa.Table) -> pa.ChunkedArray:
    return schema.is_in(runs["owner"], ["rival"])


@contextmanager
def transaction(disk: Disk, *, rebuilding: bool = False, zone: str | None = None) -> Iterator[Transaction]:
    """The library, in today's version, with a table that has every commit."""
    read_settings(disk)  # a newer library is refused before even its lock is touched
    with disk.locked():
        try:
            library = _opened(disk, rebuilding)
        except (OlderCommits, OlderTable):
            migrations.migrate(disk)
            library = _opened(disk, rebuilding)
        library.change_settings(version=VERSION, zone=zone or library.settings.zone)
        library.catch_up(rebuilding=rebuilding)
        yield library


def _opened(disk: Disk, rebuilding: bool) -> Transaction:
    try:
        table = read_table(disk)
    except LibraryError as error:
        if not rebuilding or isinstance(error, NewerLibraryError):
            raise
        table = empty_table()
    stamps = originals.commit_stamps(disk)
    manifests = originals.read_manifests(disk, stamps, cached=not rebuilding)
    journal = originals.journal_of(manifests, table.outline.commits)
    if (settings := read_settings(disk)) is None:
        write_settings(disk, settings := Settings(zone=journal.zone) if journal.zone else new_settings())
    return Transaction(disk, settings, journal, table, stamps)


def read_journal(disk: Disk, table: RunTable) -> Journal:
    """For a table that `current` gave."""
    manifests = originals.read_manifests(disk, originals.commit_stamps(disk))
    return originals.journal_of(manifests, table.outline.commits)


def current(disk: Disk) -> RunTable:
    """The table. Only if it is behind the journal is the library locked and written to."""
    read_settings(disk)
    with suppress(OlderCommits, OlderTable):
        if not disk.incoming.exists():
            table, stamps = read_table(disk), originals.commit_stamps(disk)
            is_same = table.ledger.fingerprint == originals.fingerprint(stamps)
            if not table.ledger.stale and (is_same or read_journal(disk, table).files == table.outline.files):
                return table
    with transaction(disk) as library:
        return library.table


def commit(disk: Disk, manifest: Manifest) -> RunTable:
    with transaction(disk) as library:
        library.commit(manifest)
        return library.table


def faults(disk: Disk, table: RunTable, journal: Journal) -> list[LibraryError]:
    return originals.faults(disk, journal, fold.mended(table.all_runs, journal))


def rebuild(disk: Disk, zone: str | None, *, accept_gaps: bool) -> list[SpeedstatsError]:
    """Compute every row again from the kept originals. A run whose original fails keeps its old row."""
    with transaction(disk, rebuilding=True, zone=zone) as library:
        if accept_gaps and library.journal.gaps():
            library.commit(Manifest(gaps_accepted=True))
        return [*faults(disk, library.table, library.journal), *library.problems]
