"""Everything that a command prints. Users' text passes through `printable` here and nowhere else."""

import json
import os
import re
import shutil
import sys
import tempfile
import textwrap
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import Any

import typer
from rich.cells import cell_len

from speedstats.errors import SpeedstatsError, SpeedstatsWarning, in_file, printable
from speedstats.language import ENGLISH, Hint, Message, _, speaking, translated
from speedstats.ui.blocks import (
    Block,
    Details,
    GameLink,
    Heading,
    Items,
    Lead,
    Line,
    Note,
    Table,
    Tag,
    Text,
    Topics,
    Tree,
    more_like_this,
    telling,
)

_TYPED = {
    "accept_gaps": "speedstats rebuild --accept-gaps",
    "give_away": "speedstats imports --rival {id}",
    "claim": "speedstats imports --mine {id}",
    "name_import": 'speedstats imports --rival ID --name "NAME"',
    "all_wins": "--all",
    "analyze": "speedstats analyze FILE",
    "beginner": "--beginner 8x8 / --beginner 9x9",
    "beginner_9x9": "--beginner 9x9",
    "nf_ranking": "speedstats rank TABLE --nf / --all-styles",
    "odd_ranking_rows": "speedstats rank TABLE --odd-rows skip / --odd-rows keep",
    "ignore_ranks": "speedstats rank TABLE --ignore-ranks",
    "rank": "speedstats rank TABLE",
    "save_ranking": "speedstats rank TABLE --save NAME",
    "times": "--times BEG INT EXP",
    "level_or_column": '--level LEVEL / --column {key}="{heading}"',
    "at": "--at SECONDS",
    "columns": '--column {key}="{heading}"',
    "day_first": "--day-first / --month-first",
    "year_first": "--year-first / --day-first",
    "result": '--column result="{heading}" --won WORD / --ignore "{heading}"',
    "unit": "{units}",
    "odd_rows": "--odd-rows skip / --odd-rows keep",
    "sheet": '--sheet "NAME"',
    "encoding": "--encoding NAME",
    "force": "--force",
    "import": "speedstats import FOLDER",
    "import_file": "speedstats import FILE",
    "imports": "speedstats imports",
    "join": "speedstats players --join",
    "level": "--level LEVEL",
    "library": '--library "{folder}"',
    "mark": "--not-counted / --counted / --note TEXT",
    "metrics": "speedstats metrics",
    "mines": "--mines N",
    "players": "speedstats players",
    "port": "--port N",
    "reason": '--reason "TEXT"',
    "profile": "speedstats profile",
    "rebuild": "speedstats rebuild",
    "remove": "speedstats remove {ids}",
    "restore": "speedstats remove --undo {ids}",
    "undo_import": "speedstats imports --undo {id}",
    "runs": "speedstats runs",
    "work_on": "speedstats practice --work-on FIGURE",
}


def typed(hint: Hint) -> str:
    return _TYPED[hint.code].format_map(hint.values)


def _shown(text: object) -> str:
    """In the user's language, and with what to type where a message points to a setting."""
    match text:
        case SpeedstatsError():
            return _shown(text.line)
        case Message():
            return printable(translated(text)) + _command(text)
        case GameLink():
            return _shown(text.text)
        case Tag():
            return f"[{_shown(text.text)}]"
        case tuple():
            return "  ".join(map(_shown, text))
    return printable(text)


def _command(text: object) -> str:
    return printable(f" ({typed(text.hint)})") if isinstance(text, Message) and text.hint else ""


def say(text: object = "", *, bold: bool = False) -> None:
    typer.echo(typer.style(_shown(text), bold=True) if bold else _shown(text), file=sys.stdout)


def wrapped(text: Line) -> None:
    for line in _wrap(text, _width()):
        say(line, bold=isinstance(text, GameLink))


def note(text: object) -> None:
    """A remark beside the result, which stays out of a pipe."""
    typer.echo(_shown(text), file=sys.stderr)


def warn(text: object) -> None:
    typer.echo(f"{typer.style(_('warning:'), fg='yellow')} {_shown(text)}", file=sys.stderr)


def error(text: object) -> None:
    typer.echo(typer.style(_("error:"), fg="red") + f" {_shown(text)}", file=sys.stderr)


def emit(record: Mapping[str, Any]) -> None:
    """One line of `--json`, in English. It is pure ASCII, so no console's code page can spoil it."""
    with speaking(ENGLISH):
        plain = {k: [*map(_hinted, v)] if isinstance(v, list) else _hinted(v) for k, v in record.items()}
    print(json.dumps(plain, default=lambda moment: moment.isoformat(), allow_nan=False))


def _hinted(value: object) -> object:
    return _shown(value) if isinstance(value, Message) and value.hint else value


def done(record: Mapping[str, Any], sentence: str, as_json: bool) -> None:
    """What a command did, for a script or for a person."""
    if as_json:
        emit(record)
    else:
        say(sentence)


def saved(path: Path, as_json: bool) -> None:
    """For a command whose result is this file."""
    done({"out": str(path)}, _("Saved {file}").format(file=path), as_json)


def table(heads: Sequence[str], rows: Iterable[Sequence[object]], *, strong: int | None = None) -> None:
    """Aligned columns. A head that starts with `>` aligns right; `strong` is a column to embolden.

    A Rich table takes seconds for a career's rows, and cuts cells to the width of the window.
    """
    titles = [head.removeprefix(">") for head in heads]
    cells = [[_shown(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(titles, *cells, strict=True)]

    def line(row: Sequence[str]) -> str:
        parts = []
        for index, (head, cell, width) in enumerate(zip(heads, row, widths, strict=True)):
            gap = " " * (width - cell_len(cell))
            text = typer.style(cell, bold=True) if index == strong and cell else cell
            parts.append(gap + text if head.startswith(">") else text + gap)
        return "  ".join(parts).rstrip()

    header = [typer.style(line(titles), bold=True)] if any(titles) else []
    typer.echo("\n".join([*header, *map(line, cells)]), file=sys.stdout)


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


def show(answer: Iterable[Block], *, details: bool = False) -> None:
    """An empty line stands round each table, and before each heading."""
    before: Block | None = None
    for block in _unfolded(answer, details):
        is_set_off = isinstance(block, Table | Heading) or isinstance(before, Table)
        if before and is_set_off and not isinstance(before, Heading):
            say()
        match before := block:
            case Lead(text) | Heading(text):
                say(text, bold=True)
            case Note(text):
                wrapped(text or "")
            case Text(lines):
                for line in filter(None, lines):
                    wrapped(line)
            case Topics(texts):
                paragraphs(texts)
            case Items() as items:
                say(items.title)
                for line in items.lines if details else items.first:
                    say(f"  {_shown(line)}")
                if items.rest and not details:
                    say(f"  {more_like_this(len(items.rest))} (--details)")
            case Table(heads, rows, strong):
                table(heads, rows, strong=strong)


def show_aside(remarks: Iterable[Block], *, details: bool = False) -> None:
    """Beside the result, and so out of a pipe."""
    with redirect_stdout(sys.stderr):
        show(remarks, details=details)


def _unfolded(answer: Iterable[Block], details: bool) -> Iterator[Block]:
    for block in telling(answer):
        if isinstance(block, Tree):
            yield block.as_table(opened=details)
        elif not isinstance(block, Details):
            yield block
        elif details:
            yield from (Heading(_("How is this worked out?")), *_unfolded(block.blocks, details))


def paragraphs(texts: Mapping[str, str]) -> None:
    """Sentences beside their topics, wrapped to the window."""
    width = max(_width() - max(map(cell_len, texts), default=0) - 2, 30)
    rows = ((topic, _wrap(text, width)) for topic, text in texts.items())
    table(("", ""), [("" if n else topic, line) for topic, lines in rows for n, line in enumerate(lines)])


def _width() -> int:
    return min(shutil.get_terminal_size((100, 24)).columns, 110) - 1


class _Wrapper(textwrap.TextWrapper):
    """A line may also end after any wide character, unless a stop follows."""

    wordsep_simple_re = re.compile(r"( +|(?<=\0)(?![，。；：、）？”]))")


def _wrap(text: Line, width: int) -> list[str]:
    """A command stays on one line, however long, so that it can be copied."""
    command = _command(text)
    # textwrap counts characters, and a Chinese one takes two cells.
    padded = "".join(letter.ljust(cell_len(letter), "\0") for letter in _shown(text).removesuffix(command))
    lines = [line.replace("\0", "") for line in _Wrapper(width, break_on_hyphens=False).wrap(padded)]
    if lines and cell_len(lines[-1] + command) <= width:
        return [*lines[:-1], lines[-1] + command]
    return [*lines, command.lstrip()] if command else lines


@contextmanager
def passing_on_warnings() -> Iterator[None]:
    """What a drawing warns of, such as a missing font, is said once and as a plain line."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", SpeedstatsWarning)
        try:
            yield
        finally:
            ours = (one.message for one in caught if one.category is SpeedstatsWarning)
            for message in dict.fromkeys(map(str, ours)):
                warn(message)


def picture(draw: Callable[[], Any], path: Path) -> None:
    """Save the figure that `draw` makes, and pass on what the drawing warns of."""
    from speedstats.ui.plots import save_plot

    with passing_on_warnings():
        save_plot(draw(), path)
    note(_("Saved {file}").format(file=path))


def temporary_page(html: str) -> Path:
    """It outlives the command, because a browser reads it later."""
    with in_file(_("the temporary folder")):
        descriptor, name = tempfile.mkstemp(prefix="speedstats-replay-", suffix=".html")
        with os.fdopen(descriptor, "wb") as file:
            file.write(html.encode())
    return Path(name)


def show_page(page: Path) -> None:
    """For after its address is printed."""
    import webbrowser

    if not webbrowser.open(page.as_uri()):
        note(_("We could not start your browser. Open that address in it yourself."))
