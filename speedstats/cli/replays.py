"""Commands on single replays: analyze, metrics and convert."""

from itertools import islice
from pathlib import Path
from typing import Annotated

from speedstats.cli import output
from speedstats.cli.options import (
    ONE_GAME,
    PICTURE,
    AsJson,
    Force,
    LibraryFolder,
    argument,
    option,
    picture_file,
)
from speedstats.errors import UsageError
from speedstats.language import N_, _, joined, message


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
    details: Annotated[bool, option("--details", None, N_("Also show the less common figures."))] = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.cli import run_text
    from speedstats.cli.inputs import Inputs
    from speedstats.views.one_game import game_summary

    inputs = Inputs(files, library)
    each = inputs.each(lambda found: (found, game_summary(found, board=board, clicks=clicks)))
    summaries = []
    drawn = None
    if plot:
        from speedstats.game import Run
        from speedstats.plots import plot_run

        first = list(islice(each, 2))
        if len(first) > 1:
            raise UsageError(message("--plot draws only one game"), message("name a single replay"))
        for name, (found, _summary) in first:
            if not isinstance(found, Run):
                raise UsageError(
                    message("a board has no clicks to plot"), message("give a replay"), file=name
                )
            drawn = found
        each = iter(first)
    for name, (_found, summary) in each:
        for warning in summary.warnings:
            output.warn(joined(": ", name, warning))
        if as_json:
            output.emit({"file": name, **summary.to_dict()})
        else:
            summaries.append((name, summary))
    run_text.show(summaries, details=details)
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
    from speedstats.wording.run import explanation

    columns = [find_column(name, on_demand=True) for name in names] if names else list(COLUMNS.values())
    if as_json:
        for column in columns:
            output.emit(asdict(column))
        return
    output.table((_("Key"), _("Name"), _("Meaning")), [(c.name, *explanation(c)) for c in columns])


def convert(
    source: Annotated[str, argument("GAME", ONE_GAME)],
    out: Annotated[Path, argument("NEW_FILE", N_("The file to write. Its ending chooses the format."))],
    force: Force = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.cli.inputs import one_run
    from speedstats.errors import in_file
    from speedstats.formats import write
    from speedstats.game import replay

    run = one_run(source, library)
    if not force and out.exists() and Path(source).exists() and out.samefile(source):
        raise UsageError(
            message("this would overwrite the replay itself"), message("choose another name"), file=str(out)
        )
    with in_file(source):
        replay(run)
    sentence = _("Replaced {file}") if out.exists() else _("Saved {file}")
    warnings = [*run.warnings, *write(run, out, force=force)]
    for warning in warnings:
        output.warn(warning)
    output.done({"file": source, "out": str(out), "warnings": warnings}, sentence.format(file=out), as_json)
