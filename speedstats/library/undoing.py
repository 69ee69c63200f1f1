"""The imports that a library is made of, and taking one back."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from speedstats.errors import LibraryError, quoted
from speedstats.language import message
from speedstats.library import commits, matching, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Key, Manifest
from speedstats.library.table import RunTable


@dataclass(frozen=True)
class PastImport:
    """One import command."""

    id: int
    source: str
    """The files and folders that it was given."""
    runs: int
    """The library's runs that it tells of. Another import may tell of them too."""
    imported_at: datetime | None


@dataclass(frozen=True)
class UndoneImport(PastImport):
    """An import that was taken back."""

    taken_out: int
    """Runs that left the library. The others stay, because another import has them too."""
    brought_back: int
    """Runs of an earlier reading that this import had replaced."""


def past_imports(journal: Journal, table: RunTable) -> list[PastImport]:
    """Newest first."""
    first: dict[int, Manifest] = {}
    keys: defaultdict[int | None, set[Key]] = defaultdict(set)
    for number, manifest in journal.standing_commits.items():
        if id := journal.import_of(number):
            first.setdefault(id, manifest)
    for key, reading in journal.active.items():
        keys[journal.import_of(key[0])] |= {key} if reading.ids else journal.with_older_rows([key])
    stored = set(table.runs["id"].to_pylist())
    return [
        PastImport(
            id,
            manifest.source or _first_names(manifest),
            len(stored.intersection(journal.ids(journal.readings[key] for key in keys[id]))),
            manifest.at,
        )
        for id, manifest in sorted(first.items(), reverse=True)
    ]


def _first_names(manifest: Manifest) -> str:
    """Version 1 did not record where its files came from."""
    return ", ".join(reading.name for reading in manifest.kept[:2]) + (", ..." if manifest.kept[2:] else "")


def undo(disk: Disk, id: int | str) -> UndoneImport:
    with commits.transaction(disk) as library:
        before = library.table.runs
        known = {str(past.id): past for past in past_imports(library.journal, library.table)}
        if (past := known.get(str(id).strip())) is None:
            remedy = message("look at the list of imports").settled_by("imports")
            raise LibraryError(message("there is no import {id}", id=quoted(id)), remedy)
        table = library.table_after(manifest := Manifest(undone=past.id))
        if joined := _met_meanwhile(
            library.journal, library.journal.then(library.next_commit, manifest), table
        ):
            library.commit(Manifest(undone=past.id, joined=joined))
        else:
            library.commit(manifest, table)
        after = library.table.runs
    left, came = (
        schema.without(a, b["id"].to_pylist()).num_rows for a, b in ((before, after), (after, before))
    )
    return UndoneImport(past.id, past.source, past.runs, past.imported_at, left, came)


def _met_meanwhile(before: Journal, after: Journal, table: RunTable) -> dict[str, str]:
    """The runs that an undo brings back which, while they were away, came from another file too."""
    returning = [reading for key, reading in after.active.items() if key not in before.active]
    back = set(after.ids(returning)).difference(before.ids(before.active.values()), before.removed)
    rows = {r["id"]: r for r in schema.with_ids(table.runs, back).select(matching.IDENTITY).to_pylist()}
    matcher = matching.Matcher(matching.candidates(schema.without(table.all_runs, back), list(rows.values())))
    for id in after.ids(returning):
        matcher.take(id)
    joined = {}
    for id, row in rows.items():
        if run := matcher.find(row):
            matcher.take(run["id"])
            joined[id] = run["id"]
    return joined
