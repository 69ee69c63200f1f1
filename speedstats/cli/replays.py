"""Commands on single replays: analyze, metrics and convert."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from speedstats.cli import output
from speedstats.cli.options import (
    ONE_GAME,
    PICTURE,
    AsJson,
    LibraryFolder,
    argument,
    option,
    picture_file,
)
from speedstats.errors import UsageError
from speedstats.language import N_


def analyze(
    files: Annotated[
        list[str],
        argument(
            "GAME...",
            N_(
                "Replay files or folders, a board or its link, or games in your library: "
                "an id, last, or a best such as pb:expert. Give - to read from another program."
            ),
        ),
    ],
    board: Annotated[bool, option("--board", None, N_("Also show the board at the end."))] = False,
    clicks: Annotated[bool, option("--clicks", None, N_("Also list every click."))] = False,
    plot: Annotated[Path | None, option("--plot", "PICTURE", PICTURE, callback=picture_file)] = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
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


def metrics(
    names: Annotated[
        list[str] | None, argument("[FIGURE]...", N_("The figures to explain. Default: all of them."))
    ] = None,
    as_json: AsJson = False,
) -> None:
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


def convert(
    source: Annotated[str, argument("GAME", ONE_GAME)],
    out: Annotated[Path, argument("NEW_FILE", N_("The file to write. Its ending chooses the format."))],
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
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
