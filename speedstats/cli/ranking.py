"""Commands that measure against others: rank, leaderboard and compare."""

import os
from pathlib import Path

import click

from speedstats.cli import output
from speedstats.cli.options import (
    PATH,
    Scope,
    beginner_option,
    encoding_option,
    json_option,
    library_option,
    pairs,
    picture_option,
    scoped,
)
from speedstats.errors import UsageError, in_file

commands = click.Group()


@commands.command(epilog="Example: speedstats rank ranking.csv --times 1.9 14.2 48.7")
@click.argument("tables", metavar="[TABLE]...", nargs=-1)
@click.option("--times", nargs=3, metavar="BEG INT EXP", help="Rank these times, not your bests; - for none.")
@click.option("--run", metavar="RUN", help="Rank this one run.")
@click.option("--plus-one", is_flag=True, help="The table adds a second to each time.")
@click.option("--nf", is_flag=True, help="The table is of games without flags.")
@beginner_option
@click.option(
    "--name", "names", multiple=True, metavar="NAME", help="Your name in the table, if you are in it."
)
@click.option(
    "--column", multiple=True, metavar="KEY=HEADING", help="A column of the table, such as total=Summe."
)
@encoding_option
@click.option("--save", metavar="NAME", help="Keep the table in the library, as the default.")
@picture_option("--out", "it")
@scoped
@json_option
def rank(
    scope: Scope,
    tables: list[str],
    times: tuple[str, str, str] | None,
    run: str | None,
    plus_one: bool,
    nf: bool,
    beginner: str,
    names: list[str],
    column: list[str],
    encoding: str | None,
    save: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    """Show where you would stand in a ranking.

    TABLE is a CSV, a workbook, saved web pages, a saved table's name, or - for rows pasted on
    standard input. Without one, the table that was saved last is used.
    """
    from speedstats.cli import ranking_inputs, ranking_text
    from speedstats.ranking.standing import stand

    if times and run:
        raise UsageError("--times and --run each say what to rank", "give one of them")
    nf = nf or scope.filters.get("style", "").upper() == "NF"
    ranking = ranking_inputs.table(
        scope, tables, plus_one=plus_one, nf=nf, columns=pairs(column, "total=Summe"), encoding=encoding
    )
    for error in ranking.errors:
        output.error(error)
    for warning in ranking.warnings:
        output.warn(f"{ranking.title}: {warning}")
    if save:
        from speedstats.ranking.saved import save_ranking

        save_ranking(ranking, save, scope.library)
        output.note(f"Saved as {save}; it is now the default for rank and report.")
    names = [*names, scope.filters.get("player", "")]
    standing = stand(
        ranking, ranking_inputs.entrant(scope, times, run, nf=ranking.nf, beginner=beginner), names
    )
    if as_json:
        output.emit(standing.to_dict())
    else:
        ranking_text.show_standing(standing)
    if out:
        from speedstats import plots

        runs = None if times or run else scope.library.runs(**scope.filters, mine=True)
        output.picture(lambda: plots.plot_rank(standing, runs, beginner=beginner), out)
    raise click.exceptions.Exit(int(bool(ranking.errors)))


@commands.command(epilog="Example: speedstats leaderboard entries/ --out club.csv")
@click.argument("paths", metavar="[PATH]...", nargs=-1)
@click.option("--out", type=PATH, metavar="TABLE.csv", help="Also write it as a table that rank reads.")
@click.option("--alias", multiple=True, metavar="SPELLING=NAME", help="Count two spellings as one player.")
@beginner_option
@scoped
@json_option
def leaderboard(
    scope: Scope, paths: list[str], out: Path | None, alias: list[str], beginner: str, as_json: bool
) -> None:
    """Rank everyone in the library, or in these folders, by their replays."""
    from speedstats.cli import ranking_text
    from speedstats.ranking import replayed

    if out and out.suffix.lower() != ".csv":
        raise UsageError("a leaderboard is written as CSV", "end the name with .csv", file=str(out))
    board = replayed.leaderboard(
        *(paths or (scope.library,)), beginner=beginner, aliases=pairs(alias, "Ada L=Ada"), **scope.filters
    )
    for error in board.errors:
        output.error(error)
    ranking_text.show_leaderboard(board, as_json=as_json)
    if out:
        board.write(out)
        output.note(f"Wrote {out}")
    raise click.exceptions.Exit(int(bool(board.errors)))


@commands.command(epilog="Example: speedstats compare last pb:expert --out race.png")
@click.argument("a")
@click.argument("b")
@picture_option("--out", "the race")
@library_option
@json_option
def compare(a: str, b: str, out: Path | None, library: Path | None, as_json: bool) -> None:
    """Show where one run gained on another. Each is a replay, an id, last or pb:LEVEL."""
    from speedstats.analysis import Analysis
    from speedstats.analysis.comparison import Comparison
    from speedstats.cli import comparison_text, inputs

    games = []
    for name in (a, b):
        with in_file(name):
            games.append(Analysis(inputs.one_run(name, library)))
    comparison = Comparison(*games)
    if as_json:
        output.emit(comparison.to_dict())
    else:
        comparison_text.show(comparison, a, b)
    if out:
        from speedstats import plots

        labels = os.path.basename(a), os.path.basename(b)  # noqa: PTH119
        output.picture(lambda: plots.plot_comparison(comparison, labels=labels), out)
