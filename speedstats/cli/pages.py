"""Commands that write pages and notebooks: report, demo and notebooks."""

import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from speedstats.cli import output, scope_text
from speedstats.cli.options import (
    AllWins,
    AsJson,
    Beginner,
    Encoding,
    NoBrowser,
    argument,
    option,
    scoped,
)
from speedstats.errors import SpeedstatsError, UsageError, in_file
from speedstats.formats.paths import typed_path
from speedstats.language import N_
from speedstats.views.scope import Scope
from speedstats.wording.scope import no_games

_SIMULATED = (
    "This career is simulated: no person played these games, and the ranking is made up. "
    "For your own, run `speedstats import FOLDER` and then `speedstats report career.html`."
)


@scoped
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
    from speedstats.coaching.coach import coach
    from speedstats.ranking.saved import saved_ranking
    from speedstats.views.standing import chosen_ranking
    from speedstats.web.report import report

    if table is None and encoding:
        raise UsageError("--encoding needs a table to read", "give the table with --ranking")
    if table is None:
        ranking = saved_ranking(None, scope.library)
    else:
        ranking = chosen_ranking(scope, [table], encoding=encoding)
    errors: list[SpeedstatsError] = [] if ranking is None else list(ranking.errors)
    for problem in errors:
        output.error(problem)
    runs = scope_text.own_runs(scope)
    given = ", ".join(f"{key} {value}" for key, value in scope.filters.items())
    note = (given and f"Only some games are covered: {given}.") if len(runs) else no_games(scope.why_empty())
    coaching = None
    try:
        with output.progress_bar("Reviewing") as progress:
            coaching = coach(scope.library, runs=runs, progress=progress)
    except SpeedstatsError as error:  # the rest of the page needs no replay
        output.error(error)
        errors.append(error)
    report(runs, out, ranking=ranking, beginner=beginner, coaching=coaching, all_wins=all_wins, note=note)
    output.done({"out": str(out)}, f"Wrote {out}", as_json)
    raise typer.Exit(int(bool(errors)))


def demo(
    out: Annotated[
        Path | None, option("--out", "FILE.html", N_("The web page to write. Default: a temporary file."))
    ] = None,
    no_browser: NoBrowser = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching.coach import coach
    from speedstats.samples import sample_library, sample_ranking
    from speedstats.web.pages import open_browser
    from speedstats.web.report import report

    output.note("Replaying a simulated year of games...")
    library = sample_library()
    with in_file(out):
        # The page outlives the command, because a browser reads it later.
        out = out or Path(tempfile.mkdtemp(prefix="speedstats-demo-")) / "demo.html"
    report(library.runs(), out, ranking=sample_ranking(), coaching=coach(library, games=60), note=_SIMULATED)
    page = Path(typed_path(out)).absolute()
    output.done({"out": str(page)}, f"Wrote {page}", as_json)
    if not no_browser and not open_browser(page.as_uri()):
        output.note("No browser could be started. Open that file in one.")


def notebooks(
    folder: Annotated[
        Path, argument("FOLDER", N_("Where to put them. A notebook that you changed is kept."))
    ],
    as_json: AsJson = False,
) -> None:
    from speedstats.samples import copy_notebooks

    copies = copy_notebooks(folder)
    for path in copies.ready:
        output.done({"out": str(path)}, str(path), as_json)
    for path in copies.kept:
        output.warn(f"{path}: kept, as it differs from the original; rename it to get a fresh copy")
    if find_spec("jupyterlab"):
        output.note("Run `jupyter lab` in that folder to open them.")
    else:
        output.note(
            "To open them, install the `notebook` extra or `pip install jupyterlab`, and run `jupyter lab`."
        )
