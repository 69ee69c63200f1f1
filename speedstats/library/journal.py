"""What was decided at each commit, and what the commits mean together.

The table is a function of the journal and the kept originals. Nothing here touches the disk.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

import msgspec

from speedstats.formats.histories.model import HistoryOptions

Key = tuple[int, int]
"""Names a reading: its commit, and its place in that commit."""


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
    player: str | None = None
    """The name for games that carry none."""
    names: dict[int, str] | None = None
    """The player of each line, as it was spelled then. Version 1 did not record it."""
    origin: str | None = None
    kept_before: bool = False
    """An earlier commit has the bytes."""
    file: WholeFile | None = None
    extends: Key | None = None
    """The reading that has the file's older rows. The member is then the heading and the new rows."""
    replaces: list[Key] = []


class Manifest(msgspec.Struct, frozen=True, omit_defaults=True):
    """One commit."""

    version: int = 1
    at: datetime | None = None
    zone: str | None = None
    import_id: int | None = None
    """The first commit of the import that this is part of."""
    source: str | None = None
    kept: list[Reading] = []
    joined: dict[str, str] = {}
    """Ids that turned out to name another id's run. An undo leaves these, so that both ids keep working."""
    removed: list[str] = []
    restored: list[str] = []
    undone: int | None = None
    rivals: list[str] = []
    mine: list[str] = []
    same_player: list[str] = []
    """Names that are one player's. The first is shown."""
    apart: list[str] = []
    """Names that are not, or no longer, shown as one."""
    version_1_names: dict[str, str | None] = {}
    """The player of each run when the library left version 1."""


class Mention(NamedTuple):
    """One line of one reading, and the commit that has its bytes."""

    key: Key
    line: int
    commit: int | None


@dataclass(frozen=True)
class Journal:
    commits: Mapping[int, Manifest]
    """By number, oldest first."""

    def until(self, last: int) -> Journal:
        if last >= max(self.commits, default=0):
            return self
        return Journal({number: manifest for number, manifest in self.commits.items() if number <= last})

    def then(self, number: int, manifest: Manifest) -> Journal:
        return Journal({**self.commits, number: manifest})

    def import_of(self, number: int) -> int | None:
        """Version 1 did not record which commits were one command, so each counts as an import."""
        manifest = self.commits[number]
        return manifest.import_id or (number if manifest.kept else None)

    @cached_property
    def standing_commits(self) -> dict[int, Manifest]:
        undone = {manifest.undone for manifest in self.commits.values()} - {None}
        return {n: manifest for n, manifest in self.commits.items() if self.import_of(n) not in undone}

    @cached_property
    def readings(self) -> dict[Key, Reading]:
        return {
            (number, place): reading
            for number, manifest in self.commits.items()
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
    def standing(self) -> dict[Key, Reading]:
        """The readings that no undo has taken back."""
        keys = self.with_older_rows(key for key in self.readings if key[0] in self.standing_commits)
        return {key: reading for key, reading in self.readings.items() if key in keys}

    @cached_property
    def active(self) -> dict[Key, Reading]:
        """The readings that make the table. A replaced one still counts while a fuller file has its rows."""
        replaced = {key for reading in self.standing.values() for key in reading.replaces}
        standing = (key for key in self.standing if key[0] in self.standing_commits)
        keys = self.with_older_rows(key for key in standing if key not in replaced)
        return {key: reading for key, reading in self.standing.items() if key in keys}

    @cached_property
    def holders(self) -> dict[str, int]:
        """The commit that has each member. A later copy was stored because the earlier was damaged."""
        return {reading.member: key[0] for key, reading in self.readings.items() if not reading.kept_before}

    @cached_property
    def aliases(self) -> dict[str, str]:
        """For each id that was joined to another, the run's id."""
        aliases: dict[str, str] = {}
        for manifest in self.commits.values():
            if joined := manifest.joined:
                aliases = {old: joined.get(id, id) for old, id in aliases.items()} | joined
        return aliases

    def ids(self, readings: Iterable[Reading]) -> list[str]:
        """The runs that these readings tell of."""
        run_of = self.aliases.get
        return [run_of(id, id) for reading in readings for id in reading.ids.values()]

    @cached_property
    def removed(self) -> set[str]:
        removed: set[str] = set()
        for manifest in self.commits.values():
            removed.update(manifest.removed)
            removed.difference_update(manifest.restored)
            if removed:  # version 1 named a removed run only to store it anew
                removed.difference_update(self.ids(r for r in manifest.kept if r.names is None))
        return removed

    @cached_property
    def version_1_names(self) -> dict[str, str | None]:
        return {id: name for commit in self.commits.values() for id, name in commit.version_1_names.items()}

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
                if (id := self.aliases.get(recorded, recorded)) not in ids:
                    continue
                if reading.names is None:  # in version 1, a corrected reading of a row took the row's id
                    found[id] = [m for m in found[id] if not self._is_same_row(m, reading, line)]
                found[id].append(Mention(key, line, self.holders.get(reading.member)))
        return dict(found)

    def _is_same_row(self, mention: Mention, reading: Reading, line: int) -> bool:
        return line != 0 and (self.readings[mention.key].member, mention.line) == (reading.member, line)

    def rivals(self, known: Iterable[str]) -> tuple[str, ...]:
        """Other people's names. Of those `known`, one that no commit speaks of stays."""
        rivals = set(known).difference(*(commit.rivals for commit in self.commits.values()))
        for manifest in self.standing_commits.values():
            rivals.update(manifest.rivals)
            rivals.difference_update(manifest.mine)
        return tuple(sorted(rivals))

    @cached_property
    def spellings(self) -> dict[str, str]:
        """For each name that is shown as another, that other."""
        shown: dict[str, str] = {}
        for commit in self.commits.values():
            if commit.apart:
                shown = {name: to for name, to in shown.items() if name not in commit.apart}
            if names := commit.same_player:
                others = {*names, *(name for name, to in shown.items() if to in names)}
                shown = {
                    name: to for name, to in (shown | dict.fromkeys(others, names[0])).items() if name != to
                }
        return shown

    @property
    def zone(self) -> str | None:
        return next((commit.zone for commit in reversed(list(self.commits.values())) if commit.zone), None)
