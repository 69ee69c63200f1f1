"""Which game a name means: a file, a folder, an id, `last` or `pb:LEVEL`."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Literal, TypeVar

from speedstats.errors import LibraryError, NoReplayError, SpeedstatsError, in_file
from speedstats.formats import reading
from speedstats.formats.sources import Found, find_files, is_worth_reporting, no_replays, suffix
from speedstats.formats.unread import explained
from speedstats.game import Board, Run
from speedstats.game.limits import MAX_BYTES

T = TypeVar("T")


@dataclass(frozen=True)
class StandIn:
    """The game that was asked for has no replay, so the best or the latest one with a replay is used."""

    which: Literal["best", "latest"]
    asked: dict[str, Any]
    used: dict[str, Any]


@dataclass(frozen=True)
class Chosen(Generic[T]):
    name: str
    value: T
    stand_in: StandIn | None = None


def load(name: str) -> bytes:
    """A file's bytes, where `-` is standard input."""
    with in_file(name):
        return reading.load(sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else name)


def _source(name: str) -> reading.Source:
    """A file goes by its name, which may explain why it cannot be read."""
    return load(name) if name == "-" else name


def names_stored_run(name: str) -> bool:
    """A file of that name comes first."""
    is_reference = re.fullmatch(r"last|pb:\w+(:\w+)?|[a-p][a-z2-7]{0,11}", name.lower()) is not None
    return is_reference and not os.path.lexists(name)


def stored_run(name: str, folder: Path | None) -> Chosen[Run]:
    """The run that an id, `last` or `pb:LEVEL` names in the library in `folder`."""
    from speedstats.library import Library

    library = Library(folder)
    asked = library.find(name)
    try:
        used = asked if asked["replay"] else library.find(name, with_replay=True)
    except LibraryError:
        raise NoReplayError(name) from None
    stand_in = None if used is asked else StandIn("best" if ":" in name else "latest", asked, used)
    return Chosen(name, library.read(used["id"]), stand_in)


def one_run(name: str, folder: Path | None) -> Chosen[Run]:
    """The run in a file, or a stored one."""
    if names_stored_run(name):
        return stored_run(name, folder)
    with in_file(name):
        return Chosen(name, reading.read(_source(name)))


def one_board(name: str, folder: Path | None) -> Chosen[Board]:
    """The board of a run, a board file or a board link."""
    if names_stored_run(name):
        run = stored_run(name, folder)
        return Chosen(name, run.value.board, run.stand_in)
    with in_file(name):
        return Chosen(name, reading.read_board(_source(name)))


def each_game(
    name: str, folder: Path | None, use: Callable[[Run | Board], T]
) -> Iterator[Chosen[T] | SpeedstatsError]:
    """What `use` makes of each game that a name stands for, and an error for each that fails."""
    outcomes = _in_library(name, folder, use) if names_stored_run(name) else _in_files(name, use)
    yield next(outcomes, None) or no_replays(name)
    yield from outcomes


def _in_library(
    name: str, folder: Path | None, use: Callable[[Run | Board], T]
) -> Iterator[Chosen[T] | SpeedstatsError]:
    try:
        with in_file(name):
            run = stored_run(name, folder)
            yield Chosen(name, use(run.value), run.stand_in)
    except SpeedstatsError as error:
        yield error


def _in_files(name: str, use: Callable[[Run | Board], T]) -> Iterator[Chosen[T] | SpeedstatsError]:
    for found in find_files(name):
        if isinstance(found, SpeedstatsError):
            yield found
            continue
        for outcome in _in_file(found, use):
            if isinstance(outcome, Chosen) or is_worth_reporting(found.path, outcome, named=found.named):
                yield outcome


def _in_file(found: Found, use: Callable[[Run | Board], T]) -> Iterator[Chosen[T] | SpeedstatsError]:
    # A history in a folder is no concern of a command that wants replays.
    meant = found.named or suffix(found.path) in reading.REPLAY_SUFFIXES
    try:
        with in_file(found.path):
            for label, data in reading.split(load(found.path)):
                name = reading.member_name(found.path, label) or found.path
                try:
                    with in_file(name), explained(name if meant else None, data):
                        outcome = Chosen(name, use(reading.parse(data)))
                except SpeedstatsError as error:
                    yield error
                else:
                    yield outcome
    except SpeedstatsError as error:
        yield error
