"""Merging another library into this one. Its readings become one import here, with all that it decided."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import pyarrow as pa
from msgspec.structs import replace

from speedstats.errors import in_file
from speedstats.formats.fields import is_placeholder
from speedstats.library import marks, migrations, originals, owners, queries, reimport
from speedstats.library.batch import Stored
from speedstats.library.commits import Transaction
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Key, Manifest, Mark, Reading, Whose
from speedstats.library.names import is_like

_BATCH_BYTES = 64 * 2**20
_KEYS_AT_ONCE = 1000


def libraries_among(paths: Iterable[str]) -> list[Disk]:
    """The libraries whose journals some of these files are, without their own backups."""
    zips = (Path(path).absolute() for path in paths if path.endswith(".zip"))
    found: dict[Path, Disk] = {}
    for path in sorted(zips, key=lambda path: len(path.parts)):
        disk = Disk(path.parent.parent)
        if path.parent == disk.files and disk.folder not in found and originals.is_commit(disk, path.name):
            found[disk.folder] = disk
    return [
        one for one in found.values() if not any(one.folder.is_relative_to(d.backup) for d in found.values())
    ]


@dataclass
class _Merge:
    library: Transaction
    other: Disk
    theirs: Journal
    heading: Manifest
    key_here: dict[Key, Key] = field(default_factory=dict)
    joined: dict[str, str] = field(default_factory=dict)
    ids: dict[str, None] = field(default_factory=dict)
    """The runs that it tells of, by their ids there."""

    def new_readings(self) -> list[Key]:
        """Those that are not here already, and were not taken back here before the libraries parted."""
        ours, new = self.library.journal, []
        here = {reimport.claim(reading): key for key, reading in ours.standing.items()}
        for key, reading in self.theirs.standing.items():
            if twin := here.get(reimport.claim(reading)):
                self.key_here[key], known = twin, ours.readings[twin].ids
                for line, id in zip(reading.ids, self.theirs.ids([reading]), strict=True):
                    if known.get(line, id) != id:
                        self.joined[id] = known[line]
            if key in self.theirs.active and ours.import_of(key[0]) not in ours.undone:
                self.ids |= dict.fromkeys(self.theirs.ids([reading]))
                new += [] if twin else [key]
        return new

    def batches(self, keys: list[Key]) -> Iterator[tuple[list[Key], dict[str, bytes]]]:
        """The readings, with the bytes that this library lacks."""
        batch: list[Key] = []
        members: dict[str, bytes] = {}
        for start in range(0, len(keys), _KEYS_AT_ONCE):
            some = {key: self.theirs.readings[key] for key in keys[start : start + _KEYS_AT_ONCE]}
            names = {reading.member for reading in some.values()}
            sound = originals.sound_members(self.library.disk, self.library.journal, names)
            members |= originals.members_of(self.other, self.theirs, names - sound - members.keys())
            for key, reading in some.items():
                if reading.member in members or reading.member in sound:
                    batch.append(key)
                else:
                    self.library.problems.append(
                        originals.damaged(self.other, self.theirs.files[key[0]], reading.name)
                    )
            if sum(map(len, members.values())) >= _BATCH_BYTES:
                yield batch, members
                batch, members = [], {}
        yield batch, members

    def moved(self, key: Key, members: dict[str, bytes]) -> Reading:
        reading = self.theirs.readings[key]
        extends = self.key_here.get(reading.extends) if reading.extends else None
        return replace(
            reading,
            ids=dict(zip(reading.ids, self.theirs.ids([reading]), strict=True)),
            kept_before=reading.member not in members,
            file=reading.file if extends or not reading.extends else None,
            extends=extends,
            replaces=[self.key_here[old] for old in reading.replaces if old in self.key_here],
        )


def merge(library: Transaction, other: Disk, theirs: Journal, heading: Manifest) -> Stored:
    """The other library is only read. With `heading.whose` "rival", what was its user's becomes a rival's."""
    library.problems += originals.faults(other, theirs)
    rows = owners.with_owners(owners.of_journal(theirs), theirs)
    if heading.whose == "unknown" and _has_same_user(library.table.runs, rows):
        heading = replace(heading, whose="me")
    said: dict[str, tuple[Whose | None, str | None]] = {}
    for row in rows.select(["id", "owner", "player", "spelling"]).to_pylist():
        whose, name = owners.Owner.of(row)
        is_renamed = name != row["spelling"] and not (whose == "me" and heading.name)
        said[row["id"]] = None if whose == "me" else whose, name if is_renamed else None
    job, done = _Merge(library, other, theirs, heading), Stored()
    had, new = set(library.table.all_runs["id"].to_pylist()), job.new_readings()
    removed = _removals(job, had, {id for id, (whose, _) in said.items() if not whose})
    marked = _marks(job)
    joined = {a: b for a, b in (theirs.aliases | job.joined).items() if a not in library.journal.aliases}
    for keys, members in job.batches(new):
        if not (keys or removed or marked):
            continue
        commit = library.numbered(heading)
        done.import_id = done.import_id or heading.import_id or commit.id
        job.key_here |= {key: (commit.id, place) for place, key in enumerate(keys)}
        told = owners.saying({id: said[id] for id in theirs.ids_at(keys)}, done.import_id)
        kept = [job.moved(key, members) for key in keys]
        apart = sorted({name for one in theirs.standing_commits.values() for name in one.apart})
        commit = replace(commit, import_id=done.import_id, kept=kept, said=told, apart=apart)
        library.append(replace(commit, removed=removed, marks=marked, joined=joined), members)
        removed, marked, joined = [], [], {}
    library.catch_up()
    if heading.whose != "rival":
        _copy_practice_and_rankings(other, library.disk)
    journal, seen = library.journal, {library.journal.aliases.get(id, id) for id in had}
    for id in (journal.aliases.get(id, id) for id in job.ids):
        done.outcomes.append(
            (id, "removed" if id in journal.removed else "duplicates" if id in seen else "added")
        )
        seen.add(id)
    return done


def _has_same_user(runs: pa.Table, theirs: pa.Table) -> bool:
    """If so, the app need not ask again about the names that are the user's there."""
    here, there = (queries.own(some.select(["rival", "spelling"])) for some in (runs, theirs))
    mine, others = (
        [n for n in queries.names(own, "spelling") if not is_placeholder(n)] for own in (here, there)
    )
    return not here.num_rows or any(is_like(a, b) for a in mine for b in others)


def _removals(job: _Merge, had: set[str], their_own: set[str]) -> list[str]:
    """A game that is here goes only if the same user removed it there, and has not restored it here."""
    ours = job.library.journal
    restored = {id for commit in ours.standing_commits.values() for id in commit.restored}
    removed = []
    for id in sorted(job.theirs.removed & job.ids.keys()):
        here = ours.aliases.get(twin := job.joined.get(id, id), twin)
        is_users = job.heading.whose != "rival" and id in their_own and here not in restored
        if here not in ours.removed and (here not in had or is_users):
            removed.append(id)
    return removed


def _marks(job: _Merge) -> list[Mark]:
    """Those that are newer than what was said here. A friend has no say over the user's own games."""
    ours, runs = job.library.journal, job.library.table.all_runs.select(["id", "rival"])
    said = marks.last_words(ours)
    barred = set(queries.own(runs)["id"].to_pylist() if job.heading.whose == "rival" else ())

    def comes_along(id: str, column: str, at_ms: int) -> bool:
        here = ours.aliases.get(twin := job.joined.get(id, id), twin)
        return id in job.ids and here not in barred and at_ms > said.get((here, column), (0,))[0]

    return [
        Mark([id], at_ms, **{column: value})
        for (id, column), (at_ms, value) in marks.last_words(job.theirs).items()
        if comes_along(id, column, at_ms)
    ]


def _copy_practice_and_rankings(other: Disk, disk: Disk) -> None:
    """Nothing here is replaced. Of two files of one name both are kept, where that has a meaning."""
    migrated = migrations.rankings_as_today(other)
    for file in sorted({*other.practice.glob("[!.]*"), *other.rankings.rglob("*"), *migrated}):
        with in_file(file):
            if not (file in migrated or file.is_file()):
                continue
            data, place = (
                migrated.get(file) or file.read_bytes(),
                disk.folder / file.relative_to(other.folder),
            )
            has_twins = file.suffix == ".jsonl" or file.parent == other.rankings
            if has_twins and place.exists() and place.read_bytes() != data:
                place = place.with_stem(f"{place.stem[:50]}-{hashlib.sha256(data).hexdigest()[:6]}")
        if not place.exists():
            with in_file(place), disk.writing(place) as copy:
                copy.write(data)
