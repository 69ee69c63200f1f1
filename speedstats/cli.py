"""The `speedstats` command. Every ending is one line and an exit status, never a traceback.

Each command imports what it needs when it runs, so that no command pays for another's libraries.
"""

import errno
import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Annotated, Any, NoReturn

import typer

from speedstats._version import __version__
from speedstats.career import commands as career
from speedstats.career.splits_commands import splits
from speedstats.coaching import commands as coaching
from speedstats.collection import commands as collection
from speedstats.contests import commands as contests
from speedstats.errors import SpeedstatsError, UsageError, file_error
from speedstats.language import N_, _
from speedstats.library.disk import Disk
from speedstats.library.home import default_folder
from speedstats.quiet import quiet_libraries
from speedstats.ranking import commands as ranking
from speedstats.replay import commands as replay
from speedstats.ui import terminal
from speedstats.ui.help import Command, Commands, misuse
from speedstats.ui.languages import in_language, remembered
from speedstats.ui.options import with_lang
from speedstats.web import commands as web

# Each command with what it does, and an example of what follows its name.
_COMMANDS: dict[str, list[tuple[Any, str, str]]] = {
    N_("Start here"): [
        (web.app, N_("Open everything in one window of your browser."), ""),
    ],
    N_("Look at one game"): [
        (replay.analyze, N_("Show the time, 3BV/s and clicks of a game."), 'game.avf "replays/*.evf"'),
        (replay.replay, N_("Watch a game in your browser."), "last --ghost pb:expert"),
        (replay.review, N_("Find the guesses and mistakes in a game."), "last"),
        (
            replay.compare,
            N_("Show where one game was faster than another."),
            "last pb:expert --out race.png",
        ),
        (
            replay.clicks,
            N_("Find the least clicks for a board, and where a game lost its own."),
            "last --moves",
        ),
        (replay.solve, N_("Show the chance of a mine in each cell."), "position.txt --mines 10"),
        (replay.convert, N_("Save a replay as .json, .rawvf or .evf."), "game.avf game.json"),
        (replay.metrics, N_("Explain what each figure means."), "ioe stnb"),
    ],
    N_("Keep your games"): [
        (
            collection.import_,
            N_("Add replays and histories to your library."),
            "Arbiter stats_csv.csv old.rar",
        ),
        (collection.imports, N_("List your imports, or take one back."), "--undo 12"),
        (collection.runs, N_("List the games in your library."), "--level expert --sort time_s --limit 10"),
        (collection.give, N_("Say whose some games are."), 'last --rival --name "A. N. Other"'),
        (collection.players, N_("Say which names are yours, and which are rivals."), '--rival "A. N. Other"'),
        (
            collection.mark,
            N_("Keep a game but do not count it, or give it a note."),
            'last --not-counted --note "My friend played this"',
        ),
        (collection.remove, N_("Take games out of your library."), "last"),
        (collection.export, N_("Save your games as a table, or as replays."), "expert.csv --level expert"),
        (
            collection.rebuild,
            N_("Read every game again from the library's own copies."),
            "--zone Europe/Warsaw",
        ),
    ],
    N_("See your progress"): [
        (career.bests, N_("Show your best times."), "--level expert --history"),
        (career.progress, N_("See whether you are getting faster."), "--level expert --out progress.png"),
        (splits, N_("Show your usual and best time for each quarter of a game."), "last --out map.png"),
        (web.report, N_("Save your whole career as one web page."), "career.html --since 2025"),
        (web.demo, N_("See the report of a simulated player. Your library does not change."), ""),
        (web.notebooks, N_("Copy the Jupyter notebooks to a folder."), "my-notebooks"),
    ],
    N_("Get faster"): [
        (coaching.profile, N_("Compare your play with players of your speed."), "--goal 59.9 --out me.png"),
        (coaching.coach, N_("Find out what to practise."), "--level expert --style NF"),
        (web.drill, N_("Practise positions from your own games, or the 1.5 click."), "--kind losses"),
        (
            coaching.practice,
            N_("See what is due, and whether your practice works."),
            "--work-on wasted_clicks",
        ),
        (web.play, N_("Play in your browser. Every game is saved."), "--level expert --bbbv 100 381"),
    ],
    N_("Compare with other players"): [
        (ranking.rank, N_("Show your place in a ranking."), "ranking.csv --times 1.9 14.2 48.7"),
        (contests.leaderboard, N_("Rank several players by their replays."), "entries/ --out club.csv"),
        (contests.contest, N_("Score a tournament, and check its games."), "entries/ --token G34125"),
    ],
}


def _show_version(asked: bool) -> None:
    if asked:
        terminal.say(f"speedstats {__version__}")
        raise typer.Exit


def _start(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help=N_("Show the version."))
    ] = False,
) -> None:
    if context.invoked_subcommand is None:
        context.get_help()


def build(only: str | None = None) -> typer.Typer:
    """Typer prepares every command that it has, so a command line gets `only` the one that it names."""
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode="rich")
    app.callback(
        cls=Commands,
        invoke_without_command=True,
        help=N_("Replay, measure and improve your Minesweeper games."),
        epilog="speedstats analyze game.avf",
        context_settings={"help_option_names": ["--help", "-h"]},
    )(with_lang(_start))
    for purpose, commands in _COMMANDS.items():
        for function, text, example in commands:
            if only in (None, name := function.__name__.rstrip("_")):
                epilog = f"speedstats {name} {example}".strip()
                app.command(name, cls=Command, help=text, epilog=epilog, rich_help_panel=purpose)(
                    with_lang(function)
                )
    return app if app.registered_commands else build()


def main(args: Sequence[str] | None = None) -> NoReturn:
    # Nothing here multiplies large matrices, and starting a thread per core slows NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a console's code page lacks most names
    quiet_libraries()
    gc.set_threshold(50_000)  # a command makes millions of small objects and hardly any cycles
    status = run(sys.argv[1:] if args is None else args)
    gc.freeze()  # or Python would search them all once more on its way out
    sys.exit(status)


def run(args: Sequence[str]) -> int:
    """Run a command line and give its exit status."""
    with ExitStack() as languages:
        languages.enter_context(in_language(remembered(Disk(default_folder()))))
        return _status(args, languages)


def _status(args: Sequence[str], languages: ExitStack) -> int:
    app = build(only=args[0] if args else None)
    try:
        # Wildcards are ours to expand: the parser would also expand option values and brackets.
        status = app(
            list(args),
            prog_name="speedstats",
            standalone_mode=False,
            windows_expand_args=False,
            obj=languages,
        )
        sys.stdout.flush()
    except SpeedstatsError as error:
        terminal.error(error)
        return 2 if isinstance(error, UsageError) else 1
    except typer.TyperException as error:
        terminal.error(misuse(error))
        return 2
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except OSError as error:
        if error.errno in (errno.EPIPE, errno.EINVAL) and not error.filename:  # Windows gives EINVAL
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        else:
            terminal.error(file_error(error, error.filename))
        return 1
    except MemoryError:
        terminal.error(_("there is not enough memory; close other programs, or give smaller files"))
        return 1
    except Exception as error:
        if os.environ.get("SPEEDSTATS_DEBUG"):
            raise
        text = _("speedstats has a fault ({fault}); set SPEEDSTATS_DEBUG=1 to see more, and tell us about it")
        terminal.error(text.format(fault=repr(error)))
        return 1
    return status if isinstance(status, int) else 0
