"""What a library keeps of practice: the rounds of the drills, and what the player works on."""

import secrets
from codecs import BOM_UTF8
from collections.abc import Sequence
from datetime import MAXYEAR, datetime
from pathlib import Path
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Struct

from speedstats.errors import LibraryError, SpeedstatsError, at_line, in_file
from speedstats.files import replacing, when_free
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.stores import JsonFile, parsed

Moment = Annotated[datetime, Meta(tz=True)]
_Count = Annotated[int, Meta(ge=0, le=2**40)]


class Spot(Struct, frozen=True):
    """A move of a stored game, from which its position can be set again."""

    run_id: str
    event: _Count
    """The mouse event that made the move."""
    t_ms: int
    """When the position stood, on the game's clock."""
    cause: str
    risk: float | None
    pause_ms: _Count | None = None


class Round(Struct, frozen=True, omit_defaults=True):
    at: Moment
    """With the player's offset from UTC, so that its date is their own."""
    lesson: str
    """The pattern that the answer was explained by, `forced guess`, or a trainer's kind."""
    right: bool
    ms: _Count | None
    slow: bool = False
    spot: Spot | None = None
    """None in a trainer, whose positions are made up."""
    turn: int = 0
    """Which of its eight orientations the board was shown in."""

    def __post_init__(self) -> None:
        if self.at.year == MAXYEAR:
            raise ValueError("no day is left for the position to come back on")


class Stored(NamedTuple):
    rounds: list[Round]
    """Oldest first."""
    problems: list[SpeedstatsError]
    """What could not be read. The file stays as it is."""


class Sheet:
    """One sitting's file. Nobody else writes to it, so it needs no lock, and no import holds it up."""

    def __init__(self, disk: Disk) -> None:
        self._path = disk.practice / f"{datetime.now():%Y-%m-%d_%H-%M-%S}_{secrets.token_hex(4)}.jsonl"
        self._lines = bytearray()

    def add(self, played: Round) -> None:
        """The round is on the disk when this returns. If it raises, the next round brings this one along."""
        self._lines += msgspec.json.encode(played) + b"\n"
        with replacing(self._path, durable=True) as draft:
            draft.write_bytes(self._lines)


def read_rounds(disk: Disk) -> Stored:
    stored = Stored([], [])
    for path in sorted(disk.practice.glob("[!.]*.jsonl")):
        try:
            _read(path, stored)
        except SpeedstatsError as error:
            stored.problems.append(error)
    # A folder that syncs may hold two copies of a file.
    stored.rounds[:] = sorted(dict.fromkeys(stored.rounds), key=lambda played: played.at)
    return stored


def _read(path: Path, stored: Stored) -> None:
    """A damaged line costs one round."""
    damaged = []
    with in_file(path):
        lines = when_free(path.read_bytes).splitlines()
        for number, line in enumerate(lines, 1):
            try:
                stored.rounds.extend([parsed(line, Round)] if line.removeprefix(BOM_UTF8).strip() else [])
            except msgspec.DecodeError:
                damaged.append(number)
        if damaged:
            raise LibraryError(
                message("damaged rounds of a drill are left out ({count} in all)", count=len(damaged)),
                message("put back a backup, or delete the damaged lines"),
                place=at_line(damaged[0]),
            )


class Focus(msgspec.Struct, frozen=True):
    figure: str
    level: str
    style: str
    at: Moment
    chosen_by: tuple[str, ...]
    """The ids of the wins that the coach and the profile looked at then."""
    until: Moment | None = None
    """When the player stopped, or chose another."""


class Choices(msgspec.Struct, frozen=True):
    choices: tuple[Focus, ...]
    """Oldest first. Only the last can still be worked on."""


CHOICES = JsonFile(
    Choices,
    message("your choice of what to work on is damaged"),
    message("choose again").settled_by("work_on"),
    under_lock=False,
)


def read_choices(disk: Disk) -> list[Focus] | None:
    found = CHOICES.read(disk.practice / "choices.json")
    return list(found.choices) if found else None


def write_choices(disk: Disk, choices: Sequence[Focus]) -> None:
    CHOICES.write(disk, disk.practice / "choices.json", Choices(tuple(choices)))
