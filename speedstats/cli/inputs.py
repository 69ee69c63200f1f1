"""From the arguments that name runs to the runs themselves."""

import os
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from speedstats.analysis.summary import seconds
from speedstats.cli import output
from speedstats.errors import FileError, LibraryError, NoReplayError, SpeedstatsError, in_file
from speedstats.formats import reading
from speedstats.formats.finding import Found, find_files, is_worth_reporting, suffix
from speedstats.formats.unread import explained
from speedstats.game import Board, Run
from speedstats.game.limits import MAX_BYTES

T = TypeVar("T")


def load(name: str) -> bytes:
    """A file's bytes, where `-` is standard input."""
    with in_file(name):
        return reading.load(sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else name)


def _source(name: str) -> reading.Source:
    """A file goes by its name, which may explain why it cannot be read."""
    return load(name) if name == "-" else name


def names_stored_run(name: str) -> bool:
    """A file of that name comes first."""
    return bool(re.fullmatch(r"last|pb:\w+|[a-p][a-z2-7]{0,11}", name.lower())) and not os.path.lexists(name)


def one_run(name: str, folder: Path | None) -> Run:
    """The run in a file, or the stored run that an id, `last` or `pb:LEVEL` names."""
    if not names_stored_run(name):
        with in_file(name):
            return reading.read(_source(name))
    from speedstats.library import Library

    library = Library(folder)
    asked = library.find(name)
    try:
        row = asked if asked["replay"] else library.find(name, with_replay=True)
    except LibraryError:
        raise NoReplayError(name) from None
    if row["id"] != asked["id"]:
        which = "best" if ":" in name else "latest"
        output.note(
            f"{name} ({seconds(asked['time_s'])} s) has no replay, so this is the {which} run "
            f"that has one: {row['id']} ({seconds(row['time_s'])} s)"
        )
    return library.read(row["id"])


def one_board(name: str, folder: Path | None) -> Board:
    """The board of a run, a board file or a board link."""
    if names_stored_run(name):
        return one_run(name, folder).board
    with in_file(name):
        return reading.read_board(_source(name))


class Inputs:
    """Many files, folders and wildcards. One that fails is reported, and the rest are still used."""

    def __init__(self, names: Sequence[str], library: Path | None) -> None:
        self._library = library
        self._names = names
        self._failed = False

    def each(self, use: Callable[[Run | Board], T]) -> Iterator[tuple[str, T]]:
        """Each game's name, and what `use` makes of it."""
        for name in self._names:
            nothing = True
            for outcome in self._outcomes(name, use):
                nothing = False
                if isinstance(outcome, SpeedstatsError):
                    self._fail(outcome)
                else:
                    yield outcome
            if nothing:
                self._fail(FileError("there are no replays here", "check the folder", file=name))

    def _outcomes(
        self, name: str, use: Callable[[Run | Board], T]
    ) -> Iterator[tuple[str, T] | SpeedstatsError]:
        if not names_stored_run(name):
            for found in find_files(name):
                yield from _outcomes(found, use)
            return
        try:
            with in_file(name):
                yield name, use(one_run(name, self._library))
        except SpeedstatsError as error:
            yield error

    def _fail(self, error: SpeedstatsError) -> None:
        self._failed = True
        output.error(error)

    def finish(self) -> None:
        if self._failed:
            raise typer.Exit(1)


def _outcomes(
    found: Found | SpeedstatsError, use: Callable[[Run | Board], T]
) -> Iterator[tuple[str, T] | SpeedstatsError]:
    if isinstance(found, SpeedstatsError):
        yield found
        return
    # A history in a folder is no concern of a command that wants replays.
    meant = found.named or suffix(found.path) in reading.REPLAY_SUFFIXES
    try:
        with in_file(found.path):
            for label, data in reading.split(load(found.path)):
                name = reading.member_name(found.path, label) or found.path
                try:
                    with in_file(name), explained(name if meant else None):
                        outcome = name, use(reading.parse(data))
                except SpeedstatsError as error:
                    yield from _if_worth_reporting(found, error)
                else:
                    yield outcome
    except SpeedstatsError as error:
        yield from _if_worth_reporting(found, error)


def _if_worth_reporting(found: Found, error: SpeedstatsError) -> list[SpeedstatsError]:
    return [error] if is_worth_reporting(found.path, error, named=found.named) else []
