"""Changing a library. A commit locks it, rereads the table, keeps the originals and replaces the table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field

import pyarrow as pa
from msgspec.structs import replace

from speedstats.analysis.intake import Contents, Original, examine_all
from speedstats.errors import LibraryError, SpeedstatsError
from speedstats.formats.reading import FORMAT_SUFFIXES
from speedstats.library import journal, matching, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Kept, Manifest
from speedstats.library.schema import Row
from speedstats.library.settings import (
    NewerLibraryError,
    Settings,
    new_settings,
    read_settings,
    write_settings,
)
from speedstats.library.table import Table, empty_table, read_table, write_table
from speedstats.workers import Workers


@dataclass
class Committed:
    """What one commit did."""

    before: Table
    after: Table
    counts: Counter[str] = field(default_factory=Counter)
    ids: list[str] = field(default_factory=list)
    """The run that each game turned out to be, unless that run is removed."""


@contextmanager
def transaction(disk: Disk) -> Iterator[tuple[Settings, Table]]:
    """The locked library as it stands, with any commit that a crash kept out of the table picked up."""
    read_settings(disk)  # a newer library is refused before even its lock is touched
    with disk.locked():
        table = read_table(disk)
        settings = _settings(disk)
        if pending := [
            number for number in journal.commit_numbers(disk) if number > table.ledger.last_commit
        ]:
            with Workers() as workers:
                for number in pending:
                    table, manifest = _redo(disk, table, number, settings.zone, workers, [])
                    table = _removing(table, manifest.removed)
                    if manifest.restored:
                        table = _rebuilt(disk, table, settings.zone, workers, [])
                        break
            table = write_table(disk, table)
        yield settings, table


def _settings(disk: Disk) -> Settings:
    if (settings := read_settings(disk)) is None:
        write_settings(disk, settings := new_settings())
    return settings


def add(disk: Disk, batch: Sequence[tuple[Original, Contents]]) -> Committed:
    """Store these files' games, each as a new run or as part of the run that it is."""
    with transaction(disk) as (settings, table):
        done = Committed(table, table)
        number = table.ledger.last_commit + 1
        files = [(*pair, _rows(*pair, number, settings.zone)) for pair in batch]
        incoming = [row for *_, rows in files for row in rows.values()]
        removed = schema.to_table(table.ledger.removed)
        matcher = matching.Matcher(matching.candidates(pa.concat_tables([table.runs, removed]), incoming))
        gone = {row["id"] for row in table.ledger.removed}
        copies = set(table.ledger.copies)
        at_hand = {journal.commit_name(n) for n in (*journal.commit_numbers(disk), number)}
        changed: dict[str, Row] = {}
        kept, members = [], {}
        for original, contents, rows in files:
            ids, news = _match(matcher, rows, contents.digest, gone, done)
            if 0 in ids and matcher.rows[ids[0]]["replay"].partition("/")[0] not in at_hand:
                # The commit that held this game's replay is lost, so this file takes its place.
                news[ids[0]] = matching.merged(rows[0] | {"id": ids[0]}, matcher.rows[ids[0]])
                matcher.put(news[ids[0]])
            changed |= news
            copy = _is_new_copy(matcher, ids, contents, copies)
            if copy:
                copies.add(contents.digest)
            if news or copy:
                options = None if 0 in ids else original.options
                name = file_name(original)
                kept.append(
                    Kept(_member(contents), name, ids, original.logs_every_game, options, original.player)
                )
                members[_member(contents)] = original.data
        if kept:
            journal.write_commit(disk, number, Manifest(kept), members)
            ledger = replace(table.ledger, last_commit=number, copies=sorted(copies))
            done.after = write_table(disk, Table(_upsert(table.runs, changed), ledger))
        return done


def _match(
    matcher: matching.Matcher, rows: dict[int, Row], digest: str, gone: set[str], done: Committed
) -> tuple[dict[int, str], dict[str, Row]]:
    """The run of each line of one file, one to one, and the runs that this changes."""
    ids: dict[int, str] = {}
    changed: dict[str, Row] = {}
    matcher.next_file()
    for line, row in rows.items():
        old = matcher.find(row)
        if old is None:
            outcome, new = (
                "added",
                row | {"id": matching.new_id(f"{digest} {line} {row['level']} {row['time_s']}")},
            )
        elif old["id"] in gone:
            matcher.take(old["id"])
            done.counts["removed"] += 1
            continue
        else:
            new = matching.merged(old, row)
            had_both, has_both = (bool(run["game_key"] and run["in_history"]) for run in (old, new))
            outcome = "merged" if has_both and not had_both else "duplicates"
        done.counts[outcome] += 1
        done.ids.append(new["id"])
        ids[line] = new["id"]
        if old is None or matching.differs(old, new):
            changed[new["id"]] = new
            matcher.put(new)
        matcher.take(new["id"])
    return ids, changed


def _is_new_copy(
    matcher: matching.Matcher, ids: dict[int, str], contents: Contents, copies: set[str]
) -> bool:
    """Other bytes for a stored game are kept too: the first to arrive may be a conversion of these."""
    if 0 not in ids or contents.digest in copies:
        return False
    return not matcher.rows[ids[0]]["replay"].endswith(_member(contents))


def _member(contents: Contents) -> str:
    return contents.digest + FORMAT_SUFFIXES.get(contents.format, ".history")


def file_name(original: Original) -> str:
    """The last part of a name, which is all that is the file's own. It is a label, never a path."""
    name = original.name.replace("\\", "/").rpartition("/")[2]
    inner = name.rpartition("!")[2] if ".zip!" in name.lower() or ".evfs!" in name.lower() else name
    return inner.encode(errors="replace").decode()


def _rows(original: Original, contents: Contents, number: int, zone: str) -> dict[int, Row]:
    place, name = f"{journal.commit_name(number)}/{_member(contents)}", file_name(original)
    return {s.line: matching.as_row(s, contents.format, name, place, zone) for s in contents.sightings}


def _upsert(runs: pa.Table, rows: dict[str, Row]) -> pa.Table:
    return pa.concat_tables([schema.without(runs, rows), schema.to_table(list(rows.values()))])


def remove(disk: Disk, ids: Iterable[str]) -> None:
    with transaction(disk) as (_, table):
        number = table.ledger.last_commit + 1
        journal.write_commit(disk, number, Manifest(removed=(chosen := sorted(ids))), {})
        write_table(disk, _removing(Table(table.runs, replace(table.ledger, last_commit=number)), chosen))


def _removing(table: Table, ids: Sequence[str]) -> Table:
    known_by = [
        {key: row[key] for key in matching.IDENTITY} for row in schema.rows_with(table.runs, ids).values()
    ]
    return Table(
        schema.without(table.runs, ids), replace(table.ledger, removed=table.ledger.removed + known_by)
    )


def _redo(
    disk: Disk, table: Table, number: int, zone: str, workers: Workers, problems: list[SpeedstatsError]
) -> tuple[Table, Manifest]:
    """The table with a kept commit's games. Its manifest has the ids, so nothing is matched again."""
    manifest, originals = journal.read_commit(disk, number)
    rows = schema.rows_with(table.runs, {id for kept in manifest.kept for id in kept.ids.values()})
    copies = set(table.ledger.copies)
    for kept, (original, contents) in zip(manifest.kept, examine_all(originals, workers), strict=True):
        found = _rows(original, contents, number, zone)
        if not found.keys() >= kept.ids.keys():
            problems += contents.problems
        for line in (line for line in kept.ids if line in found):
            id = kept.ids[line]
            if id in rows and rows[id]["replay"] and found[line]["replay"]:
                copies.add(contents.digest)
            rows[id] = matching.merged(rows[id], found[line]) if id in rows else found[line] | {"id": id}
    ledger = replace(table.ledger, last_commit=number, copies=sorted(copies))
    return Table(_upsert(table.runs, rows), ledger), manifest


def rebuild(disk: Disk, *, zone: str | None = None, restore: Iterable[str] = ()) -> list[SpeedstatsError]:
    """Compute every row again from the kept originals. A run whose original fails keeps its old row."""
    read_settings(disk)
    problems: list[SpeedstatsError] = []
    with disk.locked(), Workers() as workers:
        try:
            old = read_table(disk)
        except NewerLibraryError:
            raise
        except LibraryError:
            old = empty_table()
        settings = _settings(disk)
        if zone:
            write_settings(disk, settings := replace(settings, zone=zone))
        if restored := sorted(restore):
            journal.write_commit(disk, _last_commit(disk, old) + 1, Manifest(restored=restored), {})
        write_table(disk, _rebuilt(disk, old, settings.zone, workers, problems))
    return problems


def _rebuilt(disk: Disk, old: Table, zone: str, workers: Workers, problems: list[SpeedstatsError]) -> Table:
    table, gone = empty_table(), {row["id"] for row in old.ledger.removed}
    for number in journal.commit_numbers(disk):
        try:
            table, manifest = _redo(disk, table, number, zone, workers, problems)
            gone = gone.union(manifest.removed).difference(manifest.restored)
        except SpeedstatsError as error:
            problems.append(error)
    unread = gone.difference(table.runs["id"].to_pylist())  # still removed, though their originals are lost
    removed = [row for row in old.ledger.removed if row["id"] in unread]
    ledger = replace(table.ledger, last_commit=_last_commit(disk, old), removed=removed)
    return _removing(Table(_with_old_rows(table.runs, old.runs), ledger), sorted(gone))


def _last_commit(disk: Disk, table: Table) -> int:
    return max([table.ledger.last_commit, *journal.commit_numbers(disk)])


def _with_old_rows(built: pa.Table, old: pa.Table) -> pa.Table:
    """An old row stays where its run, or its run's replay, could not be read again."""
    replayed = [set(runs.filter(runs["replay"].is_valid())["id"].to_pylist()) for runs in (old, built)]
    built = schema.without(built, replayed[0] - replayed[1])
    return pa.concat_tables([built, schema.without(old, built["id"].to_pylist())])
