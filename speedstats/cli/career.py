"""Commands on a career: bests and progress."""

from pathlib import Path

import click

from speedstats.cli import output
from speedstats.cli.options import Scope, all_option, json_option, picture_option, scoped

commands = click.Group()


@commands.command(epilog="Example: speedstats bests --level expert --history")
@click.option("--history", is_flag=True, help="List each record as it fell.")
@click.option("--metric", default="time_s", metavar="METRIC", help="List the history of this record.")
@click.option("--by-3bv", "by_bbbv", is_flag=True, help="List the best time at each 3BV.")
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="Give the mean of the best N.")
@all_option
@scoped
@json_option
def bests(
    scope: Scope, history: bool, metric: str, by_bbbv: bool, top: int, all_wins: bool, as_json: bool
) -> None:
    """Show personal bests."""
    from speedstats.career import selection
    from speedstats.cli import career_text

    metric = selection.metric_column(metric).name
    history = history or metric != "time_s"
    runs = scope.own_runs()
    levels = selection.levels_played(selection.wins(runs, all_wins=all_wins))
    if len(runs) and not levels:
        unranked = (runs["result"] == "won").any()
        output.note(
            "There is no rankable win yet, which takes a standard game of known 3BV. --all counts every win."
            if unranked
            else "There is no win among these games. Win one, or add more with `speedstats import`."
        )
    for level in levels:
        if history:
            career_text.show_history(runs, level, metric, all_wins=all_wins, as_json=as_json)
        if by_bbbv:
            career_text.show_per_bbbv(runs, level, all_wins=all_wins, as_json=as_json)
    if levels and not (history or by_bbbv):
        whole = "level" not in scope.filters
        career_text.show_bests(runs, top, total=whole, all_wins=all_wins, as_json=as_json)
        if not all_wins:
            career_text.note_faster_wins(runs)


@commands.command(epilog="Example: speedstats progress --level expert --out progress.png")
@picture_option("--out", "it")
@click.option("--metric", default="time_s", metavar="METRIC", help="What the picture shows.")
@click.option(
    "--by", type=click.Choice(["date", "game"]), default="date", help="The picture's horizontal axis."
)
@click.option("--split", metavar="DATE", help="Compare speed before and from this date.")
@all_option
@scoped
@json_option
def progress(
    scope: Scope, out: Path | None, metric: str, by: str, split: str | None, all_wins: bool, as_json: bool
) -> None:
    """Show the trend, averages and milestones of each level."""
    from speedstats import career
    from speedstats.career import selection
    from speedstats.career.skill import LEAST_PER_PERIOD
    from speedstats.cli import career_text
    from speedstats.game.levels import level_title

    metric = selection.metric_column(metric).name
    runs = scope.own_runs()
    if out and len(runs):  # first, as a closed pipe ends the command
        from speedstats import plots

        output.picture(lambda: plots.plot_levels(runs, metric=metric, by=by, all_wins=all_wins), out)
    seated = runs
    if "level" in scope.filters:  # a sitting begins with its first game on any level
        seated = scope.library.runs(**scope.filters | {"level": None}, mine=True)
    for level in selection.levels_played(runs):
        standing = career.progress(seated, level, all_wins=all_wins, split_at=split)
        if split and standing.wins and not standing.split:
            output.note(
                f"{level_title(level)}: --split needs {LEAST_PER_PERIOD} wins with click counts "
                "on each side of the date."
            )
        if as_json:
            output.emit(standing.to_dict() | {"findings": career.findings(standing)})
        else:
            career_text.show_progress(standing)
