"""The list of commands."""

from typing import Annotated

import typer

from speedstats._version import __version__
from speedstats.cli import library, replays

app = typer.Typer(
    help="Replay, measure and improve timed Minesweeper games.",
    epilog="Example: speedstats analyze game.avf",
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
)
for _group in (replays, library):
    app.registered_commands += _group.app.registered_commands


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"speedstats {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())
