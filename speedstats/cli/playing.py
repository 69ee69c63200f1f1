"""Commands that open the board in a browser."""

from pathlib import Path
from typing import Annotated

from speedstats.cli import output
from speedstats.cli.options import LibraryFolder, NoBrowser, option, scoped
from speedstats.language import N_, _
from speedstats.views.scope import Scope

Port = Annotated[int, option("--port", "N", N_("The port to use. Default: any free port."), min=0, max=65535)]


def app(port: Port = 0, no_browser: NoBrowser = False, library: LibraryFolder = None) -> None:
    from speedstats.web.app import starting

    starting.app(library, port=port, browser=not no_browser)


def play(
    level: Annotated[
        str | None,
        option(
            "--level",
            "LEVEL",
            N_("A level, or a size such as 24x24/99. Default: the last one that you played."),
        ),
    ] = None,
    bbbv: Annotated[
        tuple[int, int] | None,
        option("--bbbv", "LEAST MOST", N_("Only deal boards with a 3BV in this range."), min=0, max=65025),
    ] = None,
    seed: Annotated[
        str | None,
        option("--seed", "SEED", N_("Deal the board of this seed. The game does not count for records.")),
    ] = None,
    board: Annotated[
        str | None,
        option(
            "--board",
            "GAME",
            N_("Play the board of a game, a board file or a link. The game does not count for records."),
        ),
    ] = None,
    no_guess: Annotated[
        bool,
        option("--no-guess", None, N_("Deal boards that need no guess. The games do not count for records.")),
    ] = False,
    way: Annotated[
        str | None,
        option(
            "--way",
            "wasted|flags|path|efficiency",
            N_(
                "Mark and count wasted clicks, unused flags, or extra mouse trips while you play. "
                "Or play for efficiency."
            ),
        ),
    ] = None,
    efficiency: Annotated[
        int | None,
        option(
            "--efficiency",
            "PERCENT",
            N_("Count clicks in place of time, on boards that allow this efficiency, such as 150."),
        ),
    ] = None,
    left_chord: Annotated[
        bool | None,
        option("--left-chord/--no-left-chord", None, N_("Let a left click on a number chord, or not.")),
    ] = None,
    question_marks: Annotated[
        bool | None, option("--question-marks/--no-question-marks", None, N_("Use question marks, or not."))
    ] = None,
    player: Annotated[str | None, option("--player", "NAME", N_("The name to save with your games."))] = None,
    save: Annotated[
        Path | None, option("--save", "FOLDER", N_("Also save each game in this folder, as a JSON file."))
    ] = None,
    port: Port = 0,
    no_browser: NoBrowser = False,
    library: LibraryFolder = None,
) -> None:
    from speedstats.cli import inputs
    from speedstats.library import Library
    from speedstats.web.playing import games

    given = inputs.one_board(board, library) if board else None
    games.play(
        board=given,
        library=Library(library),
        browser=not no_browser,
        level=level,
        bbbv=bbbv,
        seed=seed,
        no_guess=no_guess,
        way=way,
        efficiency=efficiency,
        left_chord=left_chord,
        question_marks=question_marks,
        player=player,
        save=save,
        port=port,
    )


@scoped
def drill(
    scope: Scope,
    kind: Annotated[
        str | None,
        option(
            "--kind",
            "KIND",
            N_(
                "What to practise: due, losses, hesitations, guesses, one-five, aim, "
                "or a pattern such as 1-2-1. Default: what is due, or else losses and hesitations in turn."
            ),
        ),
    ] = None,
    count: Annotated[int, option("--count", "N", N_("How many rounds. Default: 10."), min=1)] = 10,
    seed: Annotated[
        str | None, option("--seed", "SEED", N_("The same seed gives the same positions."))
    ] = None,
    port: Port = 0,
    no_browser: NoBrowser = False,
) -> None:
    from speedstats.web.playing import practice

    with output.progress_bar(_("Looking at your games")) as progress:
        prepared = practice.prepare(scope, kind, count, seed, progress)
    practice.serve(prepared, scope.library, port, browser=not no_browser)
