"""Commands that open the board in a browser."""

from pathlib import Path
from typing import Any

import click

from speedstats.cli.options import PATH, Scope, library_option, scoped

commands = click.Group()

_port_option = click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="Else a free one."
)
_no_browser_option = click.option("--no-browser", is_flag=True, help="Only print the address.")


@commands.command(epilog="Example: speedstats play --level expert --bbbv 100 381")
@click.option(
    "--level", metavar="LEVEL", help="A level, or a size such as 24x24/99; else the last one played."
)
@click.option(
    "--bbbv",
    type=click.IntRange(0, 65025),
    nargs=2,
    metavar="LEAST MOST",
    help="Deal boards in this 3BV range.",
)
@click.option("--seed", metavar="SEED", help="Deal the board of this seed. It is not rankable.")
@click.option(
    "--board", metavar="RUN", help="Play the board of a run, a board file or a link. It is not rankable."
)
@click.option("--no-guess", is_flag=True, help="Deal boards that logic alone solves. They are not rankable.")
@click.option("--left-chord/--no-left-chord", default=None, help="Whether a left click on a number chords.")
@click.option("--question-marks/--no-question-marks", default=None, help="Whether a flag turns into a ?.")
@click.option("--player", metavar="NAME", help="The name to store with the games.")
@click.option("--save", type=PATH, metavar="DIR", help="Also write each game there as a JSON run.")
@_port_option
@_no_browser_option
@library_option
def play(board: str | None, no_browser: bool, library: Path | None, **settings: Any) -> None:
    """Play in the browser, and store every game."""
    from speedstats.cli import inputs
    from speedstats.library import Library
    from speedstats.web.playing import games

    given = inputs.one_board(board, library) if board else None
    games.play(board=given, library=Library(library), browser=not no_browser, **settings)


@commands.command(epilog="Example: speedstats drill --kind losses --level expert")
@click.option(
    "--kind",
    type=click.Choice(["losses", "hesitations", "one-five"]),
    help="What to practise; else losses and hesitations in turn.",
)
@click.option("--count", type=click.IntRange(1), default=10, metavar="N", help="How many rounds; else 10.")
@click.option("--seed", metavar="SEED", help="Choose and turn the positions as this seed does.")
@_port_option
@_no_browser_option
@scoped
def drill(scope: Scope, no_browser: bool, **settings: Any) -> None:
    """Retry where you lost or hesitated, or train the 1.5 click."""
    from speedstats.web.playing import practice

    practice.drill(library=scope.library, browser=not no_browser, **settings, **scope.filters)
