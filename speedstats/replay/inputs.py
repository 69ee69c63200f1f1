"""The games that a command's arguments name, with a line for each that fails or is stood in for."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import TypeVar

import typer

from speedstats.analysis import Analysis
from speedstats.errors import SpeedstatsError, in_file
from speedstats.game import Board, Run
from speedstats.replay import references
from speedstats.replay.text import stand_in
from speedstats.ui import terminal

T = TypeVar("T")


def taken(chosen: references.Chosen[T]) -> T:
    """The game, after a word on it if it stands in for another."""
    if chosen.stand_in:
        terminal.note(stand_in(chosen.stand_in))
    return chosen.value


def one_run(name: str, folder: Path | None) -> Run:
    return taken(references.one_run(name, folder))


def one_game(name: str, folder: Path | None) -> Analysis:
    with in_file(name):
        return Analysis(one_run(name, folder))


def one_board(name: str, folder: Path | None) -> Board:
    return taken(references.one_board(name, folder))


class Inputs:
    """Many files, folders and wildcards. One that fails is reported, and the rest are still used."""

    def __init__(self, names: Sequence[str], library: Path | None) -> None:
        self._library = library
        self._names = names
        self._failed = False

    def each(self, use: Callable[[Run | Board], T]) -> Iterator[tuple[str, T]]:
        """Each game's name, and what `use` makes of it."""
        for name in self._names:
            for outcome in references.each_game(name, self._library, use):
                if isinstance(outcome, SpeedstatsError):
                    self._failed = True
                    terminal.error(outcome)
                else:
                    yield outcome.name, taken(outcome)

    def finish(self) -> None:
        if self._failed:
            raise typer.Exit(1)
