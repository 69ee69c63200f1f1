"""The imports that a library is made of: listing them, giving one away, and taking one back."""

from dataclasses import dataclass
from datetime import datetime

from speedstats.errors import LibraryError, quoted
from speedstats.language import message
from speedstats.library import commits, owners, queries, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Key, Manifest, Said, Whose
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
    mine: int
    """How many of its runs are the user's."""
    watched: bool
    """It is a watched folder's, and grows with it."""


@dataclass(frozen=True)
class UndoneImport(PastImport):
    """An import that was taken back."""

    taken_out: int
    """Runs that left the library. The others stay, because another import has them too."""
    brought_back: int
    """Runs of an earlier reading that this import had replaced."""


def _runs_by_import(journal: Journal, table: RunTable) -> dict[int, set[str]]:
    keys: dict[int | None, set[Key]] = {one.import_id: set() for one in journal.standing_commits.values()}
    for key, reading in journal.active.items():
        keys.get(journal.import_of(key[0]), set()).update(
            {key} if reading.ids else journal.with_older_rows([key])
        )
    runs = {id: set(journal.ids_at(some)) for id, some in keys.items() if id}
    lost = table.runs.select(["id", "commit"])
    for row in lost.filter(schema.is_in(lost["commit"], journal.commits.keys() - journal.files)).to_pylist():
        runs.get(journal.import_of(row["commit"]) or 0, set()).add(row["id"])
    return runs


def past_imports(journal: Journal, table: RunTable) -> dict[int, PastImport]:
    """By their first commits, newest first."""
    first = {one.import_id: one for one in reversed(list(journal.standing_commits.values()))}
    runs = table.runs.select(["id", "rival"])
    stored, mine = (set(some["id"].to_pylist()) for some in (runs, queries.own(runs)))
    return {
        id: PastImport(
            journal.label(id),
            first[id].source or "",
            len(ids & stored),
            first[id].at,
            len(ids & mine),
            first[id].watched,
        )
        for id, ids in sorted(_runs_by_import(journal, table).items(), reverse=True)
    }


def _named(library: commits.Transaction, label: int | str) -> tuple[int, PastImport]:
    for id, past in past_imports(library.journal, library.table).items():
        if str(label).strip() in (str(past.id), str(id)):
            return id, past
    remedy = message("look at the list of imports").settled_by("imports")
    raise LibraryError(message("there is no import {id}", id=quoted(label)), remedy)


def undo(disk: Disk, label: int | str) -> UndoneImport:
    with commits.transaction(disk) as library:
        (id, past), before = _named(library, label), library.table.runs
        library.commit(Manifest(undone=id))
        after = library.table.runs
    left, came = (
        schema.without(a, b["id"].to_pylist()).num_rows for a, b in ((before, after), (after, before))
    )
    return UndoneImport(**vars(past), taken_out=left, brought_back=came)


def give(disk: Disk, label: int | str, whose: Whose, name: str | None) -> owners.Change:
    """A game that an earlier import brought stays whose it was, unless the user claims it."""
    with commits.transaction(disk) as library:
        id, _ = _named(library, label)
        said, journal = owners.giving(Said(whose, name, of_import=id)), library.journal
        if whose == "me":
            runs = library.table.runs.select(["id", "commit", "rival"])
            others = schema.with_ids(runs.filter(runs["rival"]), _runs_by_import(journal, library.table)[id])
            shared = [row["id"] for row in others.to_pylist() if journal.import_of(row["commit"]) != id]
            said += owners.giving(Said("me", ids=shared)) if shared else []
        return library.say(said)
