"""Commands on single replays: analyze, metrics and convert."""

from itertools import islice
from pathlib import Path

import click

from speedstats.cli import output
from speedstats.cli.options import PATH, json_option, library_option, picture_option
from speedstats.errors import UsageError

commands = click.Group()


@commands.command(epilog='Example: speedstats analyze game.avf "replays/*.evf"')
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--board", is_flag=True, help="Also show the final board.")
@click.option("--clicks", is_flag=True, help="Also list each click's time, cell and effect.")
@picture_option("--plot", "one run")
@library_option
@json_option
def analyze(
    files: list[str], board: bool, clicks: bool, plot: Path | None, library: Path | None, as_json: bool
) -> None:
    """Show the metrics of each run.

    FILE is a replay, a folder, a wildcard, a board or its link, a stored run's id, last, pb:LEVEL,
    or - for standard input.
    """
    from speedstats.cli import run_text
    from speedstats.cli.inputs import Inputs

    inputs = Inputs(files, library)
    each = inputs.each(lambda found: (found, run_text.report(found, board=board, clicks=clicks)))
    reports = []
    drawn = None
    if plot:
        from speedstats.game import Run
        from speedstats.plots import plot_run

        first = list(islice(each, 2))
        if len(first) > 1:
            raise UsageError("--plot draws one run, and there are more", "name a single replay")
        for name, (found, _) in first:
            if not isinstance(found, Run):
                raise UsageError("a board has no clicks to plot", "give a replay", file=name)
            drawn = found
        each = iter(first)
    for name, (_, report) in each:
        for warning in report.warnings:
            output.warn(f"{name}: {warning}")
        if as_json:
            output.emit({"file": name, **report.to_dict()})
        else:
            reports.append((name, report))
    run_text.show(reports)
    if plot and drawn is not None:
        output.picture(lambda: plot_run(drawn), plot)
    inputs.finish()


@commands.command(epilog="Example: speedstats metrics ioe stnb")
@click.argument("names", metavar="[METRIC]...", nargs=-1)
@json_option
def metrics(names: list[str], as_json: bool) -> None:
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


@commands.command(epilog="Example: speedstats convert game.avf game.json")
@click.argument("source", metavar="IN")
@click.argument("out", type=PATH)
@library_option
@json_option
def convert(source: str, out: Path, library: Path | None, as_json: bool) -> None:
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
    verb = "Replaced" if out.exists() else "Wrote"
    warnings = [*run.warnings, *write(run, out)]
    for warning in warnings:
        output.warn(warning)
    output.done({"file": source, "out": str(out), "warnings": warnings}, f"{verb} {out}", as_json)
