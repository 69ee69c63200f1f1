"""The contests that a library keeps: their settings, their copy of the entries, and second entries."""

import filecmp
import os
import re
import secrets
import shutil
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, combinations, count
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from speedstats.contests.decisions import DecisionFile, handed_over
from speedstats.contests.entries import Entry, Parcel, find_parcels, is_entry, plain, player_key, read_into
from speedstats.contests.results import Placed
from speedstats.contests.rules import BUILT_IN, Rules, as_toml, parse_rules, read_rules
from speedstats.errors import LibraryError, SpeedstatsError
from speedstats.language import message
from speedstats.library import migrations
from speedstats.library.disk import Disk
from speedstats.library.seen import stamp_of
from speedstats.library.stores import JsonFile
from speedstats.workers import OnProgress

_ID = re.compile("[0-9]{14}[0-9a-f]{4}")


class ContestSettings(msgspec.Struct, frozen=True):
    """As the organiser typed them."""

    title: str = ""
    rules: str = BUILT_IN[0]
    """Any other word means `own_rules`."""
    own_rules: str = ""
    token: str = ""
    since: str = ""
    until: str = ""
    zone: str = ""
    """Empty means the library's."""
    version: int = 1

    @classmethod
    def of(cls, title: str, rules: Rules) -> "ContestSettings":
        typed: dict[str, Any] = {
            key: getattr(rules, key) or "" for key in ("token", "since", "until", "zone")
        }
        plain_rules = replace(rules, token=None, since=None, until=None, zone=None)
        if rules.name in BUILT_IN and plain_rules == read_rules(rules.name):
            return cls(title, rules.name, **typed)
        return cls(title, "own", as_toml(plain_rules), **typed)

    def as_rules(self) -> Rules:
        rules = read_rules(self.rules) if self.rules in BUILT_IN else parse_rules(self.own_rules, "")
        return rules.given(self.token, self.since, self.until, self.zone)


_SETTINGS = JsonFile(
    ContestSettings, message("the settings of this contest are damaged"), message("type them again")
)


@dataclass(frozen=True)
class KeptContest:
    disk: Disk
    id: str

    @property
    def entries(self) -> Path:
        return self.disk.contests / self.id / "entries"

    @property
    def decisions(self) -> DecisionFile:
        return DecisionFile(self.disk, self.entries.with_name("decisions.json"))

    @property
    def made_at(self) -> datetime:
        return datetime.strptime(self.id[:14], "%Y%m%d%H%M%S")

    @property
    def stamp(self) -> object:
        """It changes whenever the entries do."""
        return tuple((path.name, stamp_of(str(path))) for path in sorted(self.entries.iterdir()))

    def read(self, known: dict[object, Parcel], progress: OnProgress) -> list[Parcel]:
        """`known` remembers the latest reading, so that a late entry costs only its own."""
        found: dict[object, Parcel] = {(p.path, stamp_of(p.path)): p for p in find_parcels([self.entries])}
        old = {key: parcel for key, parcel in known.copy().items() if key in found and not parcel.errors}
        read_into([parcel for key, parcel in found.items() if key not in old], progress)
        known.clear()
        known.update(found | old)
        return list((found | old).values())

    def settings(self) -> ContestSettings:
        return _SETTINGS.required(self.entries.with_name("contest.json"))

    def change(self, settings: ContestSettings) -> None:
        with self.disk.locked():
            self.entries.mkdir(exist_ok=True, parents=True)
            _SETTINGS.write(self.disk, self.entries.with_name("contest.json"), settings)

    def add(self, paths: Iterable[Path]) -> list[str]:
        """Move these in, and give the names of the new ones. Two players may both send `replays.zip`."""
        added: list[str] = []
        with self.disk.locked():
            for path in sorted(paths, key=lambda path: path.stat().st_mtime):
                others = (path.with_stem(f"{path.stem} ({n})").name for n in count(2))
                places = (self.entries / name for name in chain([path.name], others))
                place = next(place for place in places if not place.exists() or _are_same(place, path))
                if not place.exists():
                    # From another disk a move is a copy, and half an entry must not pass for the whole.
                    Path(shutil.move(path, self.entries / f".{secrets.token_hex(4)}")).rename(place)
                    os.utime(place, (came := time.time() + len(added) / 1000, came))  # for `came_at`
                    added.append(place.name)
        return added

    def remove(self, paths: Iterable[str]) -> None:
        gone = set(paths)
        with self.disk.locked():
            for path in self.entries.iterdir():
                if str(path) in gone:
                    shutil.rmtree(path) if path.is_dir() else path.unlink()

    def delete(self) -> None:
        with self.disk.locked():
            shutil.rmtree(self.entries.parent)


def came_at(entry: Entry) -> float:
    """When the first part of a kept entry was added."""
    return min((Path(path).stat().st_mtime for path in entry.paths), default=0)


def contests_stamp(disk: Disk) -> object:
    """It changes whenever a kept contest does."""
    return [(path, stamp_of(str(path))) for path in sorted(disk.contests.glob("*/*"))]


def _are_same(a: Path, b: Path) -> bool:
    if a.is_dir() and b.is_dir():
        names = {path.name for path in (*a.iterdir(), *b.iterdir())}
        return all(_are_same(a / name, b / name) for name in names)
    return a.is_file() and b.is_file() and filecmp.cmp(a, b, shallow=False)


def new_contest(disk: Disk, settings: ContestSettings) -> KeptContest:
    migrations.migrate_contests(disk)  # or the old decisions would reach this one too
    kept = KeptContest(disk, f"{datetime.now():%Y%m%d%H%M%S}{secrets.token_hex(2)}")
    kept.change(settings)
    return kept


def kept_contests(disk: Disk) -> list[KeptContest]:
    """The newest first."""
    ids = (path.parent.name for path in disk.contests.glob("*/entries"))
    return [KeptContest(disk, id) for id in sorted(filter(_ID.fullmatch, ids), reverse=True)]


def contest_named(disk: Disk, name: str) -> KeptContest | None:
    """The newest with this title. Letter case and spaces do not count."""
    for kept in kept_contests(disk):
        with suppress(SpeedstatsError):  # its own page says what is wrong
            if plain(kept.settings().title) == plain(name):
                return kept
    return None


def kept_contest(disk: Disk, id: str) -> KeptContest:
    for kept in kept_contests(disk):
        if kept.id == id:
            return kept
    raise LibraryError(message("there is no such contest"), message("use the menu above"))


def is_loose(entry: Entry) -> bool:
    """Late replays add to an entry, and never replace it."""
    return not any(map(is_entry, entry.paths))


def unanswered(
    kept: KeptContest, entrants: Sequence[Placed], token: str | None
) -> list[tuple[Placed, Placed]]:
    """The earlier and the later entry. One pair for each player, as its answer changes the others."""
    apart, pairs, asked = kept.decisions.read().apart, [], set[str]()
    in_order = sorted(entrants, key=lambda placed: (is_loose(placed.entry), came_at(placed.entry)))
    for a, b in combinations(in_order, 2):
        player = _names(a.entry, token) & _names(b.entry, token)
        if player and asked.isdisjoint(player) and {a.entry.name, b.entry.name} not in apart:
            pairs.append((a, b))
            asked |= player
    return pairs


def _names(entry: Entry, token: str | None) -> set[str]:
    """A player who was renamed still sends replays with the old name."""
    return {player_key(name, token) for name in (entry.usual_name, entry.given_name)} - {""}


def keep_both(kept: KeptContest, first: Entry, second: Entry) -> None:
    pair = frozenset([first.name, second.name])
    kept.decisions.change(lambda old: replace(old, apart=[*old.apart, pair]))


def replace_entry(
    kept: KeptContest, old: Entry, new: Entry, entries: Sequence[Entry], token: str | None
) -> None:
    kept.decisions.change(lambda decisions: handed_over(decisions, old, new, entries, token))
    kept.remove(old.paths)
