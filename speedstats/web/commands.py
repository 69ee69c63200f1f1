"""The commands that start the app, and those that save a report."""

import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from speedstats.errors import SpeedstatsError, UsageError, in_file
from speedstats.language import N_, _, message, translated
from speedstats.ui import terminal
from speedstats.ui.options import (
    AllWins,
    AsJson,
    Beginner,
    Encoding,
    LibraryFolder,
    NoBrowser,
    argument,
    option,
    scoped,
)
from speedstats.ui.scope import Scope

Port = Annotated[int, option("--port", "N", N_("The port to use. Default: any free port."), min=0, max=65535)]


def app(port: Port = 0, no_browser: NoBrowser = False, library: LibraryFolder = None) -> None:
    from speedstats.web import starting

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
    from speedstats.library import Library
    from speedstats.replay import inputs
    from speedstats.web import starting

    given = inputs.one_board(board, library) if board else None
    starting.play(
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
    from speedstats.coaching.drills import practice
    from speedstats.web import starting

    with terminal.progress_bar(_("Looking at your games")) as progress:
        prepared = practice.prepare(scope, kind, count, seed, progress)
    starting.open_drill(prepared, scope.library, port, browser=not no_browser)


@scoped
@terminal.passing_on_warnings()
def report(
    scope: Scope,
    out: Annotated[Path, argument("FILE.html", N_("The web page to write."))],
    table: Annotated[
        str | None,
        option(
            "--ranking", "TABLE", N_("Show your place in this ranking. Default: the ranking that you saved.")
        ),
    ] = None,
    encoding: Encoding = None,
    beginner: Beginner = "8x8",
    all_wins: AllWins = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.career.bests import why_no_wins
    from speedstats.career.bests_text import no_wins
    from speedstats.coaching.scoped import advice_for
    from speedstats.ui import scope_text
    from speedstats.web.report import report
    from speedstats.web.summary import ranking_for

    if table is None and encoding:
        raise UsageError(
            message("--encoding needs a table to read"), message("give the table with --ranking")
        )
    ranking = ranking_for(scope, table, encoding)
    errors: list[SpeedstatsError] = [] if ranking is None else list(ranking.errors)
    for problem in errors:
        terminal.error(problem)
    runs = scope_text.own_runs(scope)
    if why := why_no_wins(runs, all_wins=all_wins):
        terminal.note(no_wins(why))
    coaching = None
    try:
        with terminal.progress_bar(_("Looking at your games")) as progress:
            coaching = advice_for(scope, progress)
        for advice in coaching.advice:  # the page would leave out a lost example in silence
            scope.library.read(advice.moment.id)
    except SpeedstatsError as error:  # the rest of the page needs no replay
        terminal.error(error)
        errors.append(error)
    report(
        runs,
        out,
        ranking=ranking,
        beginner=beginner,
        coaching=coaching,
        all_wins=all_wins,
        note="" if len(runs) else _no_games_note(scope),
        library=scope.library,
    )
    terminal.saved(out, as_json)
    raise typer.Exit(int(bool(errors)))


def _no_games_note(scope: Scope) -> str:
    from speedstats.ui.numbers import sentences
    from speedstats.ui.scope_text import no_games

    why = no_games(scope.why_empty())
    return sentences(translated(why), why.hint and f"(`{terminal.typed(why.hint)}`)")


@terminal.passing_on_warnings()
def demo(
    out: Annotated[
        Path | None, option("--out", "FILE.html", N_("The web page to write. Default: a temporary file."))
    ] = None,
    no_browser: NoBrowser = False,
    as_json: AsJson = False,
) -> None:
    import webbrowser

    from speedstats.coaching.coach import coach
    from speedstats.files import typed_path
    from speedstats.ranking.table import sample_ranking
    from speedstats.samples import sample_library
    from speedstats.web.report import report

    terminal.note(_("Making a report from one year of simulated games..."))
    library = sample_library()
    with in_file(out):
        # The page outlives the command, because a browser reads it later.
        out = out or Path(tempfile.mkdtemp(prefix="speedstats-demo-")) / "demo.html"
    note = _(
        "This career is simulated. No person played these games, and the ranking is made up. "
        "To see your own career, run `speedstats import FOLDER`. Then run `speedstats report career.html`."
    )
    coaching = coach(library, games=60)
    report(library.runs(), out, ranking=sample_ranking(), coaching=coaching, note=note, library=library)
    page = Path(typed_path(out)).absolute()
    terminal.saved(page, as_json)
    if not no_browser and not webbrowser.open(page.as_uri()):
        terminal.note(_("We could not open a browser. Open that file yourself."))


def notebooks(
    folder: Annotated[
        Path, argument("FOLDER", N_("Where to put them. A notebook that you changed is kept."))
    ],
    as_json: AsJson = False,
) -> None:
    from speedstats.samples import copy_notebooks

    copies = copy_notebooks(folder)
    for path in copies.ready:
        terminal.done({"out": str(path)}, str(path), as_json)
    for path in copies.kept:
        kept = _("{file} is kept, because it is not like the original. Rename it to get a new copy.")
        terminal.warn(kept.format(file=path))
    if not find_spec("jupyterlab"):
        terminal.note(
            _("You need JupyterLab to open them. Install it with: {command}").format(
                command="pip install jupyterlab"
            )
        )
    terminal.note(_("To open them, run this in that folder: {command}").format(command="jupyter lab"))
