"""Bringing a library of an earlier version to today's form. No code but this and `older` knows them.

The new files are made beside the library and then take their places together, and the old go to `backup/`.
"""

import hashlib
import shutil
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from speedstats.analysis.intake import Account
from speedstats.errors import in_file
from speedstats.files import save
from speedstats.formats.fields import UNNAMED_RIVAL
from speedstats.library import fold, originals, owners, schema, table
from speedstats.library.disk import Disk
from speedstats.library.journal import (
    Journal,
    Key,
    Manifest,
    Reading,
    Said,
    Whose,
    commit_id,
    commit_name,
    number_of,
)
from speedstats.library.older import contest_decisions, guesses, merged_games
from speedstats.library.practice import CHOICES, Focus, read_choices
from speedstats.library.schema import VERSION
from speedstats.library.settings import Settings, read_settings, write_settings
from speedstats.library.stores import JsonFile, parsed

T = TypeVar("T", bound=msgspec.Struct)


class _OldReading(Reading, frozen=True):
    names: dict[int, str] | None = None  # type: ignore[assignment]
    """Version 1 did not record them."""
    player: str | None = None
    """The name for games that carry none. Only an import of rivals' games gave one."""


class _OldManifest(Manifest, frozen=True):
    """Versions 1 and 2 named a commit by its number, and a rival by name."""

    kept: list[_OldReading] = []  # type: ignore[assignment]
    rivals: list[str] = []
    mine: list[str] = []
    same_player: list[str] = []
    version_1_names: dict[str, str | None] = {}


class _OldLedger(msgspec.Struct):
    version: int
    last_commit: int = 0
    zone: str | None = None
    removed: bytes | list[dict[str, Any]] = []


class _OldSettings(msgspec.Struct):
    rivals: list[str] = []


@dataclass(frozen=True)
class _OldTable:
    rows: pa.Table
    ledger: _OldLedger
    removed: list[str]


def migrate(disk: Disk) -> None:
    """It needs the lock."""
    old = _Conversion(disk)
    with disk.staging() as new:
        if settings := read_settings(disk):
            write_settings(new, replace(settings, version=VERSION))
        for id in old.manifests:
            name = old.journal.files[id]
            members = {reading.member for reading in old.journal.commits[id].kept if not reading.kept_before}
            for copy in old.copies[id]:
                found = originals.read_members(disk, name, sorted(members))
                originals.write_commit(new, old.journal.commits[id], found, copy)
        originals.write_commit(new, old.decisions, {})
        if old.has_older_table:
            table.write_table(new, old.new_table())
    for folder in (*disk.cache.glob("reviews-*"), *disk.cache.glob("steps-*")):  # now the click table
        shutil.rmtree(folder, ignore_errors=True)


def migrate_contests(disk: Disk) -> None:
    """A library may hold nothing but a contest, so this does not wait for its journal to be migrated."""
    if disk.incoming.exists() or contest_decisions.as_today(disk):
        with disk.locked():
            if files := contest_decisions.as_today(disk):
                with disk.staging() as new:
                    for path, data in files.items():
                        save(new.folder / path.relative_to(disk.folder), data)


def choices_as_today(disk: Disk) -> list[Focus]:
    """Version 2 kept one choice of what to work on. The next choice stores it in today's form."""
    if (choices := read_choices(disk)) is not None:
        return choices
    old = JsonFile(Focus, CHOICES.cause, CHOICES.remedy).read(disk.practice / "focus.json")
    return [replace(old, figure="wasted" if old.figure == "wasted_clicks" else old.figure)] if old else []


def journal_as_today(disk: Disk) -> Journal:
    """Of a library of any version, which is not changed."""
    read_settings(disk)
    try:
        return originals.journal_of(
            originals.read_manifests(disk, originals.commit_stamps(disk), cached=False), {}
        )
    except originals.OlderCommits:
        return _Conversion(disk).journal


class _Conversion:
    """The old commits in today's form, and one more with what they had said of names."""

    def __init__(self, disk: Disk) -> None:
        self._disk, stamps = disk, originals.commit_stamps(disk)
        found = originals.read_manifests(disk, stamps, cached=False)
        current = {name: one for name, one in found.items() if one.version == VERSION}
        self._ids = {name: one.id for name, one in current.items()}
        self.manifests: dict[int, _OldManifest] = {}
        self.copies: defaultdict[int, list[str]] = defaultdict(list)
        awaited = _awaited(current.values())
        for name in found.keys() - current.keys():
            if not (old := originals.read_manifest(disk, name, _OldManifest)):
                raise originals.damaged(disk, name)
            # By its content, so that two computers that each migrate a shared library agree.
            self._ids[name] = id = awaited.get(name) or _id_of(originals.number_in(name) or 0, old)
            self.manifests[id] = old
            self.copies[id].append(name)
        self.manifests = dict(sorted(self.manifests.items()))
        self._first_removal = {
            run: id for id in reversed(self.manifests) for run in self.manifests[id].removed
        }
        self._table, self.has_older_table = _old_table(disk)
        converted = {name: self._converted(name, id) for id in self.manifests for name in self.copies[id]}
        self.journal = originals.journal_of(
            {n: one for n in stamps if (one := converted.get(n) or current.get(n))}, {}
        )
        settings = read_settings(disk) or Settings(zone=self.journal.zone or "UTC")
        self._reader = fold.Reader(disk, settings.zone)
        self._name_version_1s_games()
        self._record_guesses()
        self._correct_version_1s_rows()
        self._parted = self._part_merged_games()
        numbers = [self._table.ledger.last_commit, *filter(None, map(originals.number_in, stamps))]
        self.decisions = self._decisions(_id_of(max(numbers) + 1, sorted(self.manifests)), settings)
        self.journal = self.journal.then(self.decisions)

    def _converted(self, name: str, id: int) -> Manifest:
        old = self.manifests[id]

        def meant(number: int) -> int:
            """A clashing copy means the commits that were renamed as it was."""
            twin = name.replace(f"{number_of(id):06}", f"{number:06}")
            return self._ids.get(twin) or self._ids.get(commit_name(number)) or _stand_in(number)

        def key(old: Key) -> Key:
            return meant(old[0]), old[1]

        kept = [
            replace(
                _narrowed(r, Reading),
                names={line: name for line, name in (r.names or {}).items() if name != UNNAMED_RIVAL},
                extends=r.extends and key(r.extends),
                replaces=list(map(key, r.replaces)),
            )
            for r in old.kept
        ]
        # Version 1 named a removed run only to store it anew. Each of its commits counts as an import.
        anew = [run for r in old.kept if r.names is None for run in r.ids.values()]
        return replace(
            _narrowed(old, Manifest),
            version=VERSION,
            id=id,
            import_id=meant(old.import_id) if old.import_id else id if kept else None,
            source=old.source or ", ".join(r.name for r in kept[:2]) + (", ..." if kept[2:] else "") or None,
            whose="rival" if kept and all(r.player for r in old.kept) else "me",
            kept=kept,
            restored=[*old.restored, *(run for run in anew if self._first_removal.get(run, id) < id)],
            undone=old.undone and meant(old.undone),
        )

    def _old_readings(self) -> Iterator[tuple[Key, _OldReading]]:
        return (
            ((id, n), reading) for id, old in self.manifests.items() for n, reading in enumerate(old.kept)
        )

    def _change(self, readings: Mapping[Key, Reading]) -> None:
        kept = {id: dict(enumerate(self.journal.commits[id].kept)) for id, _ in readings}
        for (id, place), reading in readings.items():
            kept[id][place] = reading
        changed = {
            id: replace(self.journal.commits[id], kept=list(some.values())) for id, some in kept.items()
        }
        self.journal = Journal({**self.journal.commits, **changed}, self.journal.files)

    def _accounts(self, keys: list[Key]) -> Iterator[tuple[Key, list[Account]]]:
        return ((key, contents.accounts) for key, contents in self._reader.contents(self.journal, keys))

    def _name_version_1s_games(self) -> None:
        """It had names only in its table, and version 2 copied those into a commit."""
        names = dict(zip(*self._table.rows.select(["id", "player"]).to_pydict().values(), strict=True))
        names |= {id: name for old in self.manifests.values() for id, name in old.version_1_names.items()}
        readings = {key: reading for key, reading in self._old_readings() if reading.names is None}
        # A row of the table has one name, though it may stand for two people's games.
        files = defaultdict(set)
        for reading in readings.values():
            for line, id in reading.ids.items():
                files[id, bool(line)].add(reading.member)
        sure = names.keys() - {id for (id, _), members in files.items() if len(members) > 1}
        unsure = [key for key, reading in readings.items() if not sure.issuperset(reading.ids.values())]
        read = {
            key: {a.line: a.figures.get("player") for a in found} for key, found in self._accounts(unsure)
        }
        changed = {}
        for key, reading in readings.items():
            own = {line: names.get(id) for line, id in reading.ids.items()}
            own |= {
                n: name for n, name in read.get(key, {}).items() if n in own and reading.ids[n] not in sure
            }
            named = {line: name for line, name in own.items() if name and name != UNNAMED_RIVAL}
            changed[key] = replace(self.journal.readings[key], names=named)
        self._change(changed)

    def _record_guesses(self) -> None:
        changed = {}
        for key, reading in self.journal.histories.items():
            if key[0] in self.manifests and reading.ids:
                for data in originals.members_of(self._disk, self.journal, [reading.member]).values():
                    changed[key] = guesses.with_its_guesses(reading, data, self._reader.zone)
        self._change(changed)

    def _correct_version_1s_rows(self) -> None:
        """There, a row that was read again under its id replaced itself, and no more of its table."""
        for key, old in self._old_readings():
            if old.names is None and old.options:
                for older, earlier in list(self.journal.active.items()):
                    again = earlier.ids.items() & old.ids.items() if earlier.member == old.member else ()
                    if again and older[0] < key[0]:
                        replaced, reading = self._split_off(older, dict(again)), self.journal.readings[key]
                        self._change({key: replace(reading, replaces=[*reading.replaces, replaced])})

    def _split_off(self, key: Key, lines: dict[int, str]) -> Key:
        """Make these lines of a reading a reading of their own."""
        reading = self.journal.readings[key]
        if not (rest := {line: id for line, id in reading.ids.items() if line not in lines}):
            return key
        last = key[0], len(self.journal.commits[key[0]].kept)
        self._change({key: replace(reading, ids=rest), last: replace(reading, ids=lines, kept_before=True)})
        return last

    def _part_merged_games(self) -> set[str]:
        """Give new ids to games that were taken for another by chance. Gives the runs that this changes."""
        journal, (doubtful, replayed) = self.journal, merged_games.doubtful(self.journal, self.manifests)
        parting = merged_games.Parting(journal, replayed)
        # An old commit may come late. Those in today's form keep their ids, and it gives way to them.
        for key, accounts in self._accounts([key for key in doubtful if key[0] not in self.manifests]):
            parting.keep(key, accounts, self._reader.zone)
        for key, accounts in self._accounts([key for key in doubtful if key[0] in self.manifests]):
            parting.decide(key, accounts, self._reader.zone)
        readings = journal.readings
        changed = {
            key: replace(readings[key], ids=readings[key].ids | ids) for key, ids in parting.new_ids.items()
        }
        self._change(changed)
        return {*journal.ids_at(changed), *self.journal.ids_at(changed)}

    def _names_as_shown(self) -> tuple[dict[str, list[int] | None], dict[str, str]]:
        """The rivals, each with the imports that alone made it one, and what joined names were shown as."""
        rivals: dict[str, list[int] | None] = {}
        shown: dict[str, str] = {}
        # Version 1 had them only in its settings, as has a library whose commit is missing.
        with in_file(self._disk.settings), suppress(FileNotFoundError):
            listed = parsed(self._disk.settings.read_bytes(), _OldSettings).rivals
            rivals = dict.fromkeys(
                sorted(set(listed).difference(*(m.rivals for m in self.manifests.values())))
            )
        for id, old in self.manifests.items():
            if id in self.journal.standing_commits:
                for name in old.rivals:
                    earlier, by = rivals.get(name, []), self.journal.import_of(id)
                    rivals[name] = [*earlier, by] if by and earlier is not None else None
                rivals = {name: imports for name, imports in rivals.items() if name not in old.mine}
            shown = {name: to for name, to in shown.items() if name not in old.apart}
            if names := old.same_player:
                others = {*names, *(name for name, to in shown.items() if to in names)}
                shown = {
                    name: to for name, to in (shown | dict.fromkeys(others, names[0])).items() if name != to
                }
        return rivals, shown

    def _decisions(self, id: int, settings: Settings) -> Manifest:
        """What gives each game the owner and the name that the old release showed."""
        rivals, shown = self._names_as_shown()
        said = [Said(name=to, names=[name]) for name, to in shown.items()]
        said += [
            Said("rival", names=[n], rests_on=by or []) for n, by in rivals.items() if n != UNNAMED_RIVAL
        ]
        # The old table alone knows of a removal whose commit is missing.
        removed = sorted(
            set(self._table.removed).difference(*(old.removed for old in self.manifests.values()))
        )
        commit = Manifest(VERSION, id, zone=settings.zone, said=said, removed=removed)
        if self.manifests.keys() != self.journal.commits.keys():  # a few came late, and meet today's owners
            return commit
        return replace(commit, said=[*said, *self._corrections(commit, rivals, shown)])

    def _corrections(self, commit: Manifest, rivals: Collection[str], shown: Mapping[str, str]) -> list[Said]:
        """For each game that today's rules would give another owner or name than it had."""
        old, active = self._table.rows, self.journal.active
        unnamed = {
            *self.journal.ids_at(key for key, r in self._old_readings() if r.player and key in active),
            *old["id"].filter(schema.is_in(old["player"], [UNNAMED_RIVAL])).to_pylist(),
        } - self._parted
        rows = owners.with_owners(self._rows(owners.of_journal(self.journal)), self.journal.then(commit))
        wrong: dict[str, tuple[Whose | None, str | None]] = {}
        for row in rows.select(["id", "commit", "spelling", "owner", "player"]).to_pylist():
            is_rivals = (
                row["id"] in unnamed or self.journal.commits.get(row["commit"], commit).whose == "rival"
            )
            name = row["spelling"] or (UNNAMED_RIVAL if is_rivals else "")
            name = shown.get(name, name)
            owner: Whose = "rival" if name in rivals else "me"
            if (owner, name) != (row["owner"], row["player"] or ""):
                wrong[row["id"]] = owner, name
        return owners.saying(wrong)

    def _rows(self, told: pa.Table) -> pa.Table:
        """These rows, and those of the old table that no reading tells of, as their commit is missing."""
        known = self.journal.ids(self.journal.readings.values())
        orphans = schema.without(self._table.rows, [*known, *self.journal.aliases]).to_pylist()
        gap = next((gap.start for gap in self.journal.gaps()), self._table.ledger.last_commit)
        for row in orphans:
            row["spelling"] = None if row["player"] == UNNAMED_RIVAL else row["player"]
            row["commit"] = _stand_in(originals.number_in((row["replay"] or "").partition("/")[0]) or gap)
        return pa.concat_tables([told, schema.to_table([row for row in orphans if row["source"]])])

    def new_table(self) -> table.RunTable:
        """The old rows, which the next look at the library brings up to date."""
        old, told = self._table, owners.of_journal(self.journal)
        rows = schema.with_ids(old.rows, told["id"].to_pylist())
        rows = rows.filter(rows["source"].is_valid())  # of a removed run, version 1 kept a few columns
        found = pc.index_in(rows["id"], told["id"].combine_chunks())
        rows = schema.with_column(rows, "commit", told["commit"].take(found))
        rows = schema.with_column(rows, "spelling", told["spelling"].take(found))
        last = old.ledger.last_commit
        had = {
            id: name
            for id, name in self.journal.files.items()
            if name == commit_name(number_of(id)) and number_of(id) <= last
        }
        before = Journal({id: self.journal.commits[id] for id in had}, had)
        rowless = schema.without(told, rows["id"].to_pylist())["id"].to_pylist()
        stale = self._parted.union(rowless).intersection(before.ids(before.readings.values()))
        stale |= self.journal.removed
        if old.ledger.version == 1:
            stale.update(told["id"].to_pylist())
        ledger = table.Ledger(
            outlines=table.packed_outline(before), zone=old.ledger.zone, stale=sorted(stale)
        )
        return table.RunTable(owners.with_owners(self._rows(rows), self.journal), rows.slice(0, 0), ledger)


def _narrowed(old: T, kind: type[T]) -> T:
    return kind(**{field: getattr(old, field) for field in kind.__struct_fields__})


def _id_of(number: int, content: object) -> int:
    return commit_id(number, int.from_bytes(hashlib.sha256(msgspec.json.encode(content)).digest()[:8]))


def _stand_in(number: int) -> int:
    """The id of an old commit that is missing when the others are migrated."""
    return commit_id(number, 0)


def _awaited(commits: Iterable[Manifest]) -> dict[str, int]:
    """The stand-ins that these commits speak of, by their zips' names. A late zip takes its own."""
    meant: set[int | None] = set()
    for commit in commits:
        keys = (key for reading in commit.kept for key in (reading.extends, *reading.replaces) if key)
        meant |= {commit.import_id, commit.undone, *(id for id, _ in keys)}
    return {commit_name(number_of(id)): id for id in meant if id and id == _stand_in(number_of(id))}


def _old_table(disk: Disk) -> tuple[_OldTable, bool]:
    """What can be read of an older table, and whether the table must be replaced."""
    nothing = _OldTable(schema.to_table([]), _OldLedger(VERSION), [])
    with suppress(*table.DAMAGE):
        rows, document = table.read_rows(disk.table.read_bytes())
        ledger = parsed(document, _OldLedger)
        if ledger.version >= VERSION:
            return nothing, False
        gone = ledger.removed
        removed = schema.to_table(gone) if isinstance(gone, list) else table.read_rows(gone)[0]
        rows = pa.concat_tables(map(schema.with_every_column, (rows, removed)))
        return _OldTable(rows, ledger, removed["id"].to_pylist()), True
    return nothing, disk.table.exists()


def rankings_as_today(disk: Disk) -> dict[Path, bytes]:
    """The files under rankings/ that differ in today's form. The library is not changed."""
    return contest_decisions.as_today(disk)
