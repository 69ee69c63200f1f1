"""From the arguments that name runs to the runs themselves."""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import typer

from speedstats.cli import output
from speedstats.errors import FileError, SpeedstatsError, in_file
from speedstats.formats import reading
from speedstats.formats.finding import Found, find_files, is_worth_reporting
from speedstats.game import Board, Run
from speedstats.game.limits import MAX_BYTES

T = TypeVar("T")


def load(name: str) -> bytes:
    """A file's bytes, where `-` is standard input."""
    with in_file(name):
        return reading.load(sys.stdin.buffer.read(MAX_BYTES + 1) if name == "-" else name)


def one_run(name: str) -> Run:
    with in_file(name):
        return reading.read(load(name))


class Inputs:
    """Many files, folders and wildcards. One that fails is reported, and the rest are still used."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._failed = False

    def each(self, use: Callable[[Run | Board], T]) -> Iterator[tuple[str, T]]:
        """Each game's name, and what `use` makes of it."""
        for name in self._names:
            nothing = True
            for outcome in (outcome for found in find_files(name) for outcome in _outcomes(found, use)):
                nothing = False
                if isinstance(outcome, SpeedstatsError):
                    self._fail(outcome)
                else:
                    yield outcome
            if nothing:
                self._fail(FileError("there are no replays here", "check the folder", file=name))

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
    try:
        with in_file(found.path):
            games = list(reading.split(load(found.path)))
    except SpeedstatsError as error:
        if found.named or is_worth_reporting(found.path, error):
            yield error
        return
    for label, data in games:
        name = reading.member_name(found.path, label) or found.path
        try:
            with in_file(name):
                outcome = name, use(reading.parse(data))
        except SpeedstatsError as error:
            if found.named or is_worth_reporting(found.path, error):
                yield error
        else:
            yield outcome
