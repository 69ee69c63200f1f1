"""Commands on single replays: analyze, metrics and convert."""

from pathlib import Path
from typing import Annotated

import typer

from speedstats.cli import output
from speedstats.cli.options import Json, LibraryFolder
from speedstats.errors import UsageError

app = typer.Typer()


@app.command(epilog='Example: speedstats analyze game.avf "replays/*.evf"')
def analyze(
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...", help="Replays, folders, wildcards, board links, ids, last or pb:LEVEL."
        ),
    ],
    board: Annotated[bool, typer.Option("--board", help="Also show the final board.")] = False,
    clicks: Annotated[
        bool, typer.Option("--clicks", help="Also list each click's time, cell and effect.")
    ] = False,
    library: LibraryFolder = None,
    as_json: Json = False,
) -> None:
    """Show the metrics of each run."""
    from speedstats.cli import run_text
    from speedstats.cli.inputs import Inputs

    inputs = Inputs(files, library)
    reports = []
    for name, report in inputs.each(lambda found: run_text.report(found, board=board, clicks=clicks)):
        for warning in report.warnings:
            output.warn(f"{name}: {warning}")
        if as_json:
            output.emit({"file": name, **report.to_dict()})
        else:
            reports.append((name, report))
    run_text.show(reports)
    inputs.finish()


@app.command(epilog="Example: speedstats metrics ioe stnb")
def metrics(
    names: Annotated[list[str] | None, typer.Argument(metavar="[METRIC]...", help="Only these.")] = None,
    as_json: Json = False,
) -> None:
    """Explain each figure."""
    from dataclasses import asdict

    from speedstats.metrics import COLUMNS, find_column

    columns = [find_column(name) for name in names] if names else list(COLUMNS.values())
    if as_json:
        for column in columns:
            output.emit(asdict(column))
        return
    rows = [
        (
            c.name,
            f"{c.label} ({c.unit})" if c.unit else c.label,
            c.meaning + (f"; {c.better} is better" if c.better else ""),
        )
        for c in columns
    ]
    output.table(("Key", "Name", "Meaning"), rows)


@app.command(epilog="Example: speedstats convert game.avf game.json")
def convert(
    source: Annotated[str, typer.Argument(metavar="IN", help="A replay, an id, last or pb:LEVEL.")],
    out: Annotated[Path, typer.Argument(metavar="OUT", help="A name ending in .json, .rawvf or .evf.")],
    library: LibraryFolder = None,
    as_json: Json = False,
) -> None:
    """Rewrite a run as .json, .rawvf or .evf."""
    from speedstats.cli.inputs import one_run
    from speedstats.errors import in_file
    from speedstats.formats import write
    from speedstats.game import replay

    run = one_run(source, library)
    if out.exists() and Path(source).exists() and out.samefile(source):
        raise UsageError("this would overwrite the replay itself", "choose another name", file=str(out))
    with in_file(source):
        replay(run)
    warnings = [*run.warnings, *write(run, out)]
    for warning in warnings:
        output.warn(warning)
    if as_json:
        output.emit({"file": source, "out": str(out), "warnings": warnings})
    else:
        output.say(f"Wrote {out}")
