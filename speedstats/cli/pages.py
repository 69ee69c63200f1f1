"""Commands that write pages and notebooks: report, demo and notebooks."""

import tempfile
from importlib.util import find_spec
from pathlib import Path

import click

from speedstats.cli import output
from speedstats.cli.options import (
    PATH,
    Scope,
    all_option,
    beginner_option,
    encoding_option,
    json_option,
    scoped,
)
from speedstats.errors import SpeedstatsError, UsageError, in_file
from speedstats.formats.paths import typed_path

commands = click.Group()

_SIMULATED = (
    "This career is simulated: no person played these games, and the ranking is made up. "
    "For your own, run `speedstats import FOLDER` and then `speedstats report career.html`."
)


@commands.command(epilog="Example: speedstats report career.html --since 2025")
@click.argument("out", type=PATH, metavar="OUT.html")
@click.option("--ranking", "table", metavar="TABLE", help="Show your standing in it; else in the saved one.")
@encoding_option
@beginner_option
@all_option
@scoped
@json_option
def report(
    scope: Scope,
    out: Path,
    table: str | None,
    encoding: str | None,
    beginner: str,
    all_wins: bool,
    as_json: bool,
) -> None:
    """Write the whole career on one self-contained page."""
    from speedstats.cli import ranking_inputs
    from speedstats.coaching.coach import coach
    from speedstats.ranking.saved import saved_ranking
    from speedstats.web.report import report

    if table is None and encoding:
        raise UsageError("--encoding needs a table to read", "give the table with --ranking")
    if table is None:
        ranking = saved_ranking(None, scope.library)
    else:
        ranking = ranking_inputs.table(
            scope, [table], plus_one=False, nf=False, columns={}, encoding=encoding
        )
    errors: list[SpeedstatsError] = [] if ranking is None else list(ranking.errors)
    for problem in errors:
        output.error(problem)
    runs = scope.own_runs()
    given = ", ".join(f"{key} {value}" for key, value in scope.filters.items())
    note = (given and f"Only some games are covered: {given}.") if len(runs) else scope.nothing_found()
    coaching = None
    try:
        with output.progress_bar("Reviewing") as progress:
            coaching = coach(scope.library, runs=runs, progress=progress)
    except SpeedstatsError as error:  # the rest of the page needs no replay
        output.error(error)
        errors.append(error)
    report(runs, out, ranking=ranking, beginner=beginner, coaching=coaching, all_wins=all_wins, note=note)
    output.done({"out": str(out)}, f"Wrote {out}", as_json)
    raise click.exceptions.Exit(int(bool(errors)))


@commands.command(epilog="Example: speedstats demo")
@click.option("--out", type=PATH, metavar="OUT.html", help="Where to write it; else a temporary folder.")
@click.option("--no-browser", is_flag=True, help="Only write the page.")
@json_option
def demo(out: Path | None, no_browser: bool, as_json: bool) -> None:
    """Open the report of a simulated career. Your library is not touched."""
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


@commands.command(epilog="Example: speedstats notebooks my-notebooks")
@click.argument("folder", type=PATH, metavar="DIR")
@json_option
def notebooks(folder: Path, as_json: bool) -> None:
    """Copy the Jupyter notebooks to a folder. Copies that you changed are kept."""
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
