"""Options that several commands share, declared once so that they are alike."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from speedstats.cli import output
from speedstats.errors import UsageError, quoted

if TYPE_CHECKING:
    import pandas as pd

    from speedstats.library import Library

PATH = click.Path(path_type=Path, readable=False)

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object per line.")
all_option = click.option(
    "--all", "all_wins", is_flag=True, help="Count every win, not only the rankable ones."
)
beginner_option = click.option(
    "--beginner", type=click.Choice(["8x8", "9x9"]), default="8x8", help="Which board counts as Beginner."
)
library_option = click.option(
    "--library", type=PATH, metavar="DIR", help="The library; else SPEEDSTATS_LIBRARY, else your data folder."
)


def _known_encoding(context: click.Context, option: click.Parameter, name: str | None) -> str | None:
    from speedstats.formats.text import check_encoding

    check_encoding(name)
    return name


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    callback=_known_encoding,
    help="The table's encoding, such as gbk or big5. Use it if the names look wrong.",
)

_FILTERS = {
    "level": ("LEVEL", "Only beginner, beginner_9x9, intermediate, expert or custom."),
    "style": ("FL|NF", "Only games with flags, or without."),
    "player": ("NAME", "Only this name, or the names that contain it."),
    "program": ("NAME", "Only this program, or those that contain it."),
    "result": ("RESULT", "Only won, lost or unfinished."),
    "since": ("DATE", "From this year, month or day on, such as 2025-03."),
    "until": ("DATE", "Up to the end of this year, month or day."),
}


def picture_option(flag: str, what: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """A wrong name is refused before the command does its work."""

    def checked(context: click.Context, option: click.Parameter, path: Path | None) -> Path | None:
        if path:
            from speedstats.plots.saving import picture_format

            picture_format(path)
        return path

    text = f"Also draw {what}, as .png, .svg or .pdf."
    return click.option(flag, type=PATH, metavar="PICTURE", help=text, callback=checked)


def pairs(texts: Iterable[str], example: str) -> dict[str, str]:
    """The values of an option that is given as KEY=VALUE."""
    split = [text.partition("=") for text in texts]
    for key, _, value in split:
        if not value:
            raise UsageError(f"{quoted(key)} lacks its second half", f"write it like {example}")
    return {key.strip(): value for key, _, value in split}


@dataclass(frozen=True)
class Scope:
    """The library that a command reads, and the filters that were given."""

    folder: Path | None
    filters: dict[str, Any]

    @property
    def library(self) -> Library:
        from speedstats.library import Library

        return Library(self.folder)

    def own_runs(self) -> pd.DataFrame:
        """The runs that personal statistics cover, after a word on whose they are or why there are none."""
        from speedstats.career.wording import names_note

        runs = self.library.runs(**self.filters, mine=True)
        if note := names_note(runs) if len(runs) else self.nothing_found():
            output.note(note)
        return runs

    def nothing_found(self) -> str:
        if self.filters and len(self.library):
            given = " ".join(f"--{key} {value}" for key, value in self.filters.items())
            return f"No stored game matches {given}. Leave out a filter, or see `speedstats runs`."
        if len(self.library):
            return "Every stored game is marked as a rival's. See `speedstats players`."
        place = f" in {self.folder}" if self.folder else ""
        return f"The library{place} has no games yet. Add yours with `speedstats import FOLDER`."


def scoped(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command `--library` and the filters, which it receives as a `Scope`."""

    @functools.wraps(command)
    def wrapper(library: Path | None = None, **options: Any) -> None:
        filters = {key: value for key in _FILTERS if (value := options.pop(key))}
        command(Scope(library, filters), **options)

    wrapper = library_option(wrapper)
    for key, (metavar, text) in reversed(_FILTERS.items()):
        wrapper = click.option(f"--{key}", metavar=metavar, help=text)(wrapper)
    return wrapper
