"""Commands built on mine probabilities: solve and review."""

from pathlib import Path

import click

from speedstats.cli import output
from speedstats.cli.options import json_option, library_option
from speedstats.errors import in_file

commands = click.Group()


@commands.command(epilog="Example: speedstats solve position.txt --mines 10")
@click.argument("position")
@click.option(
    "--mines", type=click.IntRange(0), metavar="N", help="A position's mine total, flagged ones included."
)
@click.option("--at", type=float, metavar="SECONDS", help="The moment of a run; for a loss, else its last.")
@library_option
@json_option
def solve(position: str, mines: int | None, at: float | None, library: Path | None, as_json: bool) -> None:
    """Show exact mine probabilities, and why the certain cells are certain.

    POSITION is a text file (_ closed, # flag, . open 0, digits), - for standard input, or a run.
    """
    from speedstats.analysis import solving
    from speedstats.cli import inputs, review_text

    source = inputs.one_run(position, library) if inputs.names_stored_run(position) else inputs.load(position)
    with in_file(position):
        solution = solving.solve(source, mines, at_s=at)
    if as_json:
        output.emit(solution.to_dict())
    else:
        review_text.show_solution(solution)


@commands.command(epilog="Example: speedstats review last")
@click.argument("runs", metavar="RUN...", nargs=-1, required=True)
@click.option("--moves", is_flag=True, help="List the safe moves too.")
@library_option
@json_option
def review(runs: list[str], moves: bool, library: Path | None, as_json: bool) -> None:
    """Judge each move: guesses, blunders and luck.

    RUN is a replay, a folder, a wildcard, a stored run's id, last or pb:LEVEL.
    """
    from speedstats.analysis import reviewing
    from speedstats.cli import review_text
    from speedstats.cli.inputs import Inputs
    from speedstats.formats.reading import as_run

    inputs = Inputs(runs, library)
    for name, found in inputs.each(lambda found: reviewing.review(as_run(found))):
        if not found.exact:
            output.warn(
                f"{name}: not exact: some positions are too hard to count, and their moves are not judged"
            )
        if as_json:
            output.emit({"file": name, **found.to_dict()})
        else:
            review_text.show_review(name, found, every_move=moves)
    inputs.finish()
