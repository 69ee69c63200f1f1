"""The contests that a library keeps, each with its settings and its own copy of the entries."""

import filecmp
import re
import secrets
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import chain, count
from pathlib import Path

import msgspec

from speedstats.contests.decisions import contests_folder
from speedstats.contests.rules import BUILT_IN, Rules, parse_rules, read_rules
from speedstats.errors import LibraryError, in_file
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.seen import stamp_of
from speedstats.library.settings import decoded

_ID = re.compile("[0-9]{14}[0-9a-f]{4}")


class Settings(msgspec.Struct, frozen=True):
    """As the organiser typed them."""

    title: str = ""
    rules: str = BUILT_IN[0]
    """Any other word means `own_rules`."""
    own_rules: str = ""
    token: str = ""
    since: str = ""
    until: str = ""
    version: int = 1

    def as_rules(self) -> Rules:
        rules = read_rules(self.rules) if self.rules in BUILT_IN else parse_rules(self.own_rules, "")
        return rules.given(self.token, self.since, self.until)


@dataclass(frozen=True)
class KeptContest:
    disk: Disk
    id: str

    @property
    def entries(self) -> Path:
        return contests_folder(self.disk) / self.id / "entries"

    @property
    def made_at(self) -> datetime:
        return datetime.strptime(self.id[:14], "%Y%m%d%H%M%S")

    @property
    def stamp(self) -> object:
        """It changes whenever the entries do."""
        return tuple((path.name, stamp_of(str(path))) for path in sorted(self.entries.iterdir()))

    def settings(self) -> Settings:
        with in_file(path := self.entries.with_name("contest.json")):
            try:
                return decoded(path.read_bytes(), Settings)
            except (msgspec.DecodeError, FileNotFoundError):
                raise LibraryError(
                    message("the settings of this contest are damaged"), message("type them again")
                ) from None

    def change(self, settings: Settings) -> None:
        with self.disk.locked(), self.disk.writing(self.entries.with_name("contest.json")) as file:
            self.entries.mkdir(exist_ok=True, parents=True)
            file.write(msgspec.json.encode(settings))

    def add(self, paths: Iterable[Path]) -> list[str]:
        """Move these in, and give the names of the new ones. Two players may both send `replays.zip`."""
        added = []
        with self.disk.locked():
            for path in paths:
                others = (path.with_stem(f"{path.stem} ({n})").name for n in count(2))
                places = (self.entries / name for name in chain([path.name], others))
                place = next(place for place in places if not place.exists() or _are_same(place, path))
                if not place.exists():
                    # From another disk a move is a copy, and half an entry must not pass for the whole.
                    Path(shutil.move(path, self.entries / f".{secrets.token_hex(4)}")).rename(place)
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


def _are_same(a: Path, b: Path) -> bool:
    if a.is_dir() and b.is_dir():
        names = {path.name for path in (*a.iterdir(), *b.iterdir())}
        return all(_are_same(a / name, b / name) for name in names)
    return a.is_file() and b.is_file() and filecmp.cmp(a, b, shallow=False)


def new_contest(disk: Disk, settings: Settings) -> KeptContest:
    kept = KeptContest(disk, f"{datetime.now():%Y%m%d%H%M%S}{secrets.token_hex(2)}")
    kept.change(settings)
    return kept


def kept_contests(disk: Disk) -> list[KeptContest]:
    """The newest first."""
    ids = (path.parent.name for path in contests_folder(disk).glob("*/entries"))
    return [KeptContest(disk, id) for id in sorted(filter(_ID.fullmatch, ids), reverse=True)]


def kept_contest(disk: Disk, id: str) -> KeptContest:
    for kept in kept_contests(disk):
        if kept.id == id:
            return kept
    raise LibraryError(message("there is no such contest"), message("use the menu above"))
