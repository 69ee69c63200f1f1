"""Commands that write pages and notebooks: report, demo and notebooks."""

import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from speedstats.cli import hints, output, scope_text
from speedstats.cli.options import (
    AllWins,
    AsJson,
    Beginner,
    Encoding,
    NoBrowser,
    argument,
    option,
    scoped,
    with_lang,
)
from speedstats.errors import SpeedstatsError, UsageError, in_file
from speedstats.language import N_, _, message, translated
from speedstats.views.scope import Scope
from speedstats.wording.numbers import sentences


@with_lang
@scoped
@output.passing_on_warnings()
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
    from speedstats.views.bests import why_no_wins
    from speedstats.views.coaching import advice_for
    from speedstats.views.report import ranking_for
    from speedstats.web.report import report
    from speedstats.wording.bests import no_wins

    if table is None and encoding:
        raise UsageError(
            message("--encoding needs a table to read"), message("give the table with --ranking")
        )
    ranking = ranking_for(scope, table, encoding)
    errors: list[SpeedstatsError] = [] if ranking is None else list(ranking.errors)
    for problem in errors:
        output.error(problem)
    runs = scope_text.own_runs(scope)
    if why := why_no_wins(runs, all_wins=all_wins):
        output.note(no_wins(why))
    coaching = None
    try:
        with output.progress_bar(_("Looking at your games")) as progress:
            coaching = advice_for(scope, progress=progress)
    except SpeedstatsError as error:  # the rest of the page needs no replay
        output.error(error)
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
    output.saved(out, as_json)
    raise typer.Exit(int(bool(errors)))


def _no_games_note(scope: Scope) -> str:
    from speedstats.wording.scope import no_games

    why = no_games(scope.why_empty())
    return sentences(translated(why), why.hint and f"(`{hints.typed(why.hint)}`)")


@with_lang
@output.passing_on_warnings()
def demo(
    out: Annotated[
        Path | None, option("--out", "FILE.html", N_("The web page to write. Default: a temporary file."))
    ] = None,
    no_browser: NoBrowser = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching.coach import coach
    from speedstats.formats.paths import typed_path
    from speedstats.samples import sample_library, sample_ranking
    from speedstats.web.pages import open_browser
    from speedstats.web.report import report

    output.note(_("Making a report from one year of simulated games..."))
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
    output.saved(page, as_json)
    if not no_browser and not open_browser(page.as_uri()):
        output.note(_("We could not open a browser. Open that file yourself."))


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
        kept = _("{file} is kept, because it is not like the original. Rename it to get a new copy.")
        output.warn(kept.format(file=path))
    if not find_spec("jupyterlab"):
        output.note(
            _("You need JupyterLab to open them. Install it with: {command}").format(
                command="pip install jupyterlab"
            )
        )
    output.note(_("To open them, run this in that folder: {command}").format(command="jupyter lab"))
