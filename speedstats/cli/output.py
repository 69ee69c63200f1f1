"""Everything that a command prints. Users' text passes through `printable` here and nowhere else."""

import json
import shutil
import sys
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

import click
from rich.cells import cell_len

from speedstats.errors import printable


def say(text: object = "", *, bold: bool = False) -> None:
    click.echo(click.style(printable(text), bold=True) if bold else printable(text), file=sys.stdout)


def note(text: object) -> None:
    """A remark beside the result, which stays out of a pipe."""
    click.echo(printable(text), file=sys.stderr)


def warn(text: object) -> None:
    click.echo(click.style("warning: ", fg="yellow") + printable(text), file=sys.stderr)


def error(text: object) -> None:
    click.echo(click.style("error: ", fg="red") + printable(text), file=sys.stderr)


def emit(record: Mapping[str, Any]) -> None:
    """One line of `--json`. It is pure ASCII, so no console's code page can spoil it."""
    print(json.dumps(record, default=lambda moment: moment.isoformat(), allow_nan=False))


def done(record: Mapping[str, Any], sentence: str, as_json: bool) -> None:
    """What a command did, for a script or for a person."""
    if as_json:
        emit(record)
    else:
        say(sentence)


def table(heads: Sequence[str], rows: Iterable[Sequence[object]], *, strong: int | None = None) -> None:
    """Aligned columns. A head that starts with `>` aligns right; `strong` is a column to embolden.

    A Rich table takes seconds for a career's rows, and cuts cells to the width of the window.
    """
    titles = [head.removeprefix(">") for head in heads]
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(titles, *cells, strict=True)]

    def line(row: Sequence[str]) -> str:
        parts = []
        for index, (head, cell, width) in enumerate(zip(heads, row, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            text = click.style(cell, bold=True) if index == strong and cell else cell
            parts.append(gap + text if head.startswith(">") else text + gap)
        return "  ".join(parts).rstrip()

    header = [click.style(line(titles), bold=True)] if any(titles) else []
    click.echo("\n".join([*header, *map(line, cells)]), file=sys.stdout)


@contextmanager
def progress_bar(what: str) -> Iterator[Callable[[int, int], None] | None]:
    """A function to tell how many are done and of how many, or None if nobody is watching."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def day(moment: datetime | None) -> str:
    return "-" if moment is None else f"{moment:%Y-%m-%d}"


def section(
    title: str,
    heads: Sequence[str],
    rows: Iterable[Sequence[object]],
    records: Iterable[Mapping[str, Any]] | None,
) -> None:
    """A table under a title, or if `records` are given, those as JSON."""
    if records is not None:
        for record in records:
            emit(record)
        return
    say(title, bold=True)
    table(heads, rows)
    say()


def paragraphs(texts: Mapping[str, str]) -> None:
    """Sentences beside their topics, wrapped to the window."""
    width = min(shutil.get_terminal_size((100, 24)).columns, 110) - max(map(len, texts), default=0) - 3
    wrapped = ((topic, textwrap.wrap(printable(text), max(width, 30))) for topic, text in texts.items())
    table(("", ""), [("" if n else topic, line) for topic, lines in wrapped for n, line in enumerate(lines)])


def picture(draw: Callable[[], Any], path: Path) -> None:
    """Save the figure that `draw` makes, and pass on what the drawing warns of."""
    from speedstats.plots import save_plot

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UserWarning)
        save_plot(draw(), path)
    for message in dict.fromkeys(str(warning.message) for warning in caught):
        warn(message)
    note(f"Wrote {path}")
