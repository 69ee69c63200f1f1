"""What was decided at each commit, and what the commits mean together.

The table is a function of the journal and the kept originals. Nothing here touches the disk.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from speedstats.formats.histories.model import HistoryOptions

Key = tuple[int, int]
"""Names a reading: its commit, and its place in that commit."""
Whose = Literal["me", "rival", "unknown"]

_TWINS = 10**8


def commit_id(number: int, chance: int) -> int:
    """Two computers may each write a commit of one number. Ids tell them apart, and sort as numbers do."""
    return number * _TWINS + chance % _TWINS


def number_of(commit: int) -> int:
    return commit // _TWINS


class WholeFile(msgspec.Struct, frozen=True, omit_defaults=True):
    """A file that may come again with more in it: a history, or a replay of an unfinished game."""

    digest: str
    size: int
    asked: HistoryOptions | None = None
    """What the user said about a history."""
    heading: int = 0
    settled: HistoryOptions | None = None
    """How further rows read under the first `heading` bytes. None if the file must be read whole."""
    logs_every_game: bool = False
    warnings: list[str] = []
    """New rows that bring another warning may change how the old ones read."""


class Reading(msgspec.Struct, frozen=True, omit_defaults=True):
    """One original, read in one way."""

    member: str
    """Where its bytes are in a commit's zip. The name is their digest."""
    name: str
    ids: dict[int, str]
    """The run that each line of a history belongs to. A replay is line 0."""
    logs_every_game: bool = False
    options: HistoryOptions | None = None
    names: dict[int, str] = {}
    """The name that each line carries."""
    origin: str | None = None
    kept_before: bool = False
    """An earlier commit has the bytes."""
    file: WholeFile | None = None
    extends: Key | None = None
    """The reading that has the file's older rows. The member is then the heading and the new rows."""
    replaces: list[Key] = []
    unguessed: HistoryOptions | None = None
    """Where `options` hold what an earlier release guessed: what the user had said."""


class Said(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whose some games are, or what to call their player. It is of the games that fit all that is given."""

    whose: Whose | None = None
    name: str | None = None
    """The name to show. "" shows each game's own."""
    ids: list[str] | None = None
    of_import: int | None = None
    names: list[str] | None = None
    among: Whose | None = None
    rests_on: list[int] = []
    """Once all of these imports are taken back, it is as if it had not been said."""


class Mark(msgspec.Struct, frozen=True, omit_defaults=True):
    """Whether some games count, and their note. None leaves either as it is."""

    ids: list[str]
    at_ms: int
    """When it was said. This orders the marks of two libraries, which the commits' numbers cannot."""
    counted: bool | None = None
    note: str | None = None


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True):
    """One commit."""

    version: int = 1
    id: int = 0
    at: datetime | None = None
    zone: str | None = None
    import_id: int | None = None
    """The first commit of the import that this is part of."""
    source: str | None = None
    whose: Whose = "me"
    """What the import was told. With "unknown", only games under a name like the user's are theirs."""
    name: str | None = None
    """The one rival whose games the import has. Without it, they are told apart by their names."""
    watched: bool = False
    kept: list[Reading] = []
    joined: dict[str, str] = {}
    """Ids that turned out to name another id's run. An undo leaves these, so that both ids keep working."""
    removed: list[str] = []
    restored: list[str] = []
    undone: int | None = None
    said: list[Said] = []
    marks: list[Mark] = []
    apart: list[str] = []
    """Names that are not one player's, so that it is not asked again."""
    gaps_accepted: bool = False
    """Earlier commits that are missing will not come back."""
    replaced: list[Key] = []
    """In an `outline`: what its readings replaced."""

    def outline(self) -> Manifest:
        """All but its readings. The table keeps this, so that a lost commit's decisions still hold."""
        if not self.kept:
            return self
        return replace(self, kept=[], replaced=[key for reading in self.kept for key in reading.replaces])


class Mention(NamedTuple):
    """One line of one reading."""

    key: Key
    line: int
    place: str | None
    """Where under files/ its bytes are."""
    commit: int
    """The commit that it counts as part of."""


@dataclass(frozen=True)
class Journal:
    commits: Mapping[int, Manifest]
    """By id, oldest first."""
    files: Mapping[int, str]
    """The name of each commit's zip. A commit with none is missing, and known only in outline."""

    def then(self, manifest: Manifest) -> Journal:
        name = commit_name(number_of(manifest.id))
        return Journal({**self.commits, manifest.id: manifest}, {**self.files, manifest.id: name})

    def label(self, commit: int) -> int:
        """What the user calls it: its number, unless another commit has that too."""
        return number_of(commit) if self._numbers[number_of(commit)] < 2 else commit

    @cached_property
    def _numbers(self) -> Counter[int]:
        return Counter(map(number_of, self.commits))

    def gaps(self, mended: Collection[int] = ()) -> list[range]:
        """The numbers of the commits that are missing, but for those `mended`."""
        since = max((id for id, commit in self.commits.items() if commit.gaps_accepted), default=0)
        lost = [
            number_of(id) for id in self.commits if id > since and id not in self.files and id not in mended
        ]
        numbers = sorted({number_of(since), *(number_of(id) for id in self.commits if id > since)})
        holes = [range(a + 1, b) for a, b in pairwise(numbers) if b > a + 1]
        return sorted([*holes, *(range(n, n + 1) for n in lost)], key=lambda gap: gap.start)

    def watched_import(self, folder: str, *, rival: bool) -> int | None:
        """The import that a watch goes on with: one that has this owner now, or else was told of them."""
        told = [
            (commit.import_id, commit.whose == "rival")
            for commit in self.standing_commits.values()
            if commit.watched and commit.import_id and Path(commit.source or "") == Path(folder)
        ]
        now = [(id, self.is_rivals_import(id)) for id in dict(told)]
        return next((id for id, is_rivals in (*now, *told) if is_rivals == rival), None)

    def is_rivals_import(self, id: int) -> bool:
        """By the last thing that was said of all of it."""
        commits = self.standing_commits.values()
        told = [commit.whose for commit in commits if commit.import_id == id][:1]
        said = [
            one.whose
            for commit in commits
            for one in commit.said
            if one.of_import == id and one.whose and one.ids is None and one.names is None
        ]
        return [*told, *said][-1:] == ["rival"]

    def import_of(self, commit: int) -> int | None:
        return manifest.import_id if (manifest := self.commits.get(commit)) else None

    @cached_property
    def undone(self) -> set[int]:
        return {manifest.undone for manifest in self.commits.values() if manifest.undone}

    @cached_property
    def standing_commits(self) -> dict[int, Manifest]:
        return {id: one for id, one in self.commits.items() if (one.import_id or id) not in self.undone}

    @cached_property
    def readings(self) -> dict[Key, Reading]:
        return {
            (id, place): reading
            for id, manifest in self.commits.items()
            for place, reading in enumerate(manifest.kept)
        }

    def with_older_rows(self, keys: Iterable[Key]) -> set[Key]:
        """These readings, and all that they extend."""
        readings = self.readings
        found = latest = {key for key in keys if key in readings}
        while latest := {older for key in latest if (older := readings[key].extends) in readings} - found:
            found |= latest
        return found

    @cached_property
    def histories(self) -> dict[Key, Reading]:
        """Every reading of a table. They are few beside the replays."""
        return {key: reading for key, reading in self.readings.items() if reading.options}

    @cached_property
    def carried(self) -> dict[Key, int]:
        """Readings that were taken back, each with the first standing commit whose fuller file has them."""
        carried: dict[Key, int] = {}
        for key in self.histories if self.undone else ():
            if key[0] in self.standing_commits:
                for older in self.with_older_rows([key]):
                    if older[0] not in self.standing_commits:
                        carried.setdefault(older, key[0])
        return carried

    @cached_property
    def standing(self) -> dict[Key, Reading]:
        """The readings that no undo has taken back."""
        if not self.undone:
            return self.readings
        return {k: r for k, r in self.readings.items() if k[0] in self.standing_commits or k in self.carried}

    @cached_property
    def active(self) -> dict[Key, Reading]:
        """The readings that make the table. A replaced one still counts while a fuller file has its rows."""
        replaced = {key for reading in self.standing.values() for key in reading.replaces}
        replaced.update(key for commit in self.standing_commits.values() for key in commit.replaced)
        if not (away := replaced | self.carried.keys()):
            return self.standing
        away -= self.with_older_rows(k for k in self.histories if k in self.standing and k not in away)
        return {key: reading for key, reading in self.standing.items() if key not in away}

    def tables(self) -> dict[Key, list[Key]]:
        """The active readings of each history, by its first. A history that grew has several."""
        tables: dict[Key, list[Key]] = {}
        first: dict[Key | None, Key] = {}
        for key, reading in self.histories.items():
            if key in self.active:
                first[key] = first.get(reading.extends, key)
                tables.setdefault(first[key], []).append(key)
        return tables

    @cached_property
    def holders(self) -> dict[str, int]:
        """The commit that has each member. A later copy was stored because the earlier was damaged."""
        return {reading.member: key[0] for key, reading in self.readings.items() if not reading.kept_before}

    def place(self, member: str) -> str | None:
        return f"{self.files[self.holders[member]]}/{member}" if member in self.holders else None

    @cached_property
    def aliases(self) -> dict[str, str]:
        """For each id that was joined to another, the run's id. Two computers may join a pair both ways."""
        links: dict[str, str] = {}

        def run_of(id: str) -> str:
            while id in links:
                id = links[id]
            return id

        for manifest in self.commits.values():
            for old, id in manifest.joined.items():
                if run_of(old) != run_of(id):
                    links[run_of(old)] = run_of(id)
        return {old: run_of(old) for old in links}

    def ids(self, readings: Iterable[Reading]) -> list[str]:
        """The runs that these readings tell of."""
        run_of = self.aliases.get
        return [run_of(id, id) for reading in readings for id in reading.ids.values()]

    def ids_at(self, keys: Iterable[Key]) -> list[str]:
        return self.ids(self.readings[key] for key in keys)

    @cached_property
    def removed(self) -> set[str]:
        removed: set[str] = set()
        for manifest in self.standing_commits.values():
            removed.update(self.aliases.get(id, id) for id in manifest.removed)
            removed.difference_update(self.aliases.get(id, id) for id in manifest.restored)
        return removed

    def mentions(self, ids: Collection[str]) -> dict[str, list[Mention]]:
        """What makes each of these runs, oldest first.

        A removed run must be known again in any form, so it keeps its last mention when all are taken back.
        """
        found = self._mentions(self.active, ids)
        gone = self._mentions(self.readings, self.removed.intersection(ids).difference(found))
        return found | {id: mentions[-1:] for id, mentions in gone.items()}

    def _mentions(self, readings: dict[Key, Reading], ids: Collection[str]) -> dict[str, list[Mention]]:
        found: defaultdict[str, list[Mention]] = defaultdict(list)
        for key, reading in readings.items() if ids else ():
            for line, recorded in reading.ids.items():
                if (id := self.aliases.get(recorded, recorded)) in ids:
                    commit = self.carried.get(key, key[0])
                    found[id].append(Mention(key, line, self.place(reading.member), commit))
        return dict(found)

    @property
    def zone(self) -> str | None:
        return next((commit.zone for commit in reversed(list(self.commits.values())) if commit.zone), None)


def commit_name(number: int) -> str:
    return f"{number:06}.zip"
