"""Commands that explain a position or a game: solve, review and compare."""

import os
from typing import Annotated

from speedstats.cli import output
from speedstats.cli.options import (
    MANY_GAMES,
    ONE_GAME,
    AsJson,
    Details,
    LibraryFolder,
    PictureOut,
    argument,
    option,
)
from speedstats.errors import in_file
from speedstats.language import N_, joined, message


def solve(
    position: Annotated[
        str,
        argument(
            "POSITION",
            N_(
                "A game, or a text file of a position: _ closed, # flag, . empty, and the numbers. "
                "Give - to read from another program."
            ),
        ),
    ],
    mines: Annotated[
        int | None,
        option("--mines", "N", N_("How many mines the whole board has. Count the flagged ones too."), min=0),
    ] = None,
    at: Annotated[
        float | None,
        option(
            "--at",
            "SECONDS",
            N_("The moment of the game. Default for a lost game: just before the last click."),
        ),
    ] = None,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.analysis import solving
    from speedstats.cli import inputs, review_text
    from speedstats.views.runs import load, names_stored_run

    source = inputs.one_run(position, library) if names_stored_run(position) else load(position)
    with in_file(position):
        solution = solving.solve(source, mines, at_s=at)
    if as_json:
        output.emit(solution.to_dict())
    else:
        review_text.show_solution(solution)


def review(
    runs: Annotated[list[str], argument("GAME...", MANY_GAMES)],
    moves: Annotated[bool, option("--moves", None, N_("Also list the safe moves."))] = False,
    details: Details = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.analysis import reviewing
    from speedstats.cli import review_text
    from speedstats.cli.inputs import Inputs
    from speedstats.formats.reading import as_run

    inputs = Inputs(runs, library)
    for name, found in inputs.each(lambda found: reviewing.review(as_run(found))):
        if not found.exact:
            output.warn(
                joined(
                    ": ",
                    name,
                    message("Some positions are too hard to count exactly. We did not judge their moves."),
                )
            )
        if as_json:
            output.emit({"file": name, **found.to_dict()})
        else:
            review_text.show_review(name, found, every_move=moves, details=details)
    inputs.finish()


def compare(
    a: Annotated[str, argument("GAME", ONE_GAME)],
    b: Annotated[str, argument("OTHER_GAME", N_("The game to compare it with."))],
    out: PictureOut = None,
    details: Details = False,
    library: LibraryFolder = None,
    as_json: AsJson = False,
) -> None:
    from speedstats.analysis.comparison import Comparison
    from speedstats.cli import comparison_text, inputs

    comparison = Comparison(inputs.one_game(a, library), inputs.one_game(b, library))
    if as_json:
        output.emit(comparison.to_dict())
    else:
        comparison_text.show(comparison, a, b, details=details)
    if out:
        from speedstats import plots

        labels = os.path.basename(a), os.path.basename(b)  # noqa: PTH119
        output.picture(lambda: plots.plot_comparison(comparison, labels=labels), out)
