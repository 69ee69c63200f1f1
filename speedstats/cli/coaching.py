"""The coach command."""

import click

from speedstats.cli import output
from speedstats.cli.options import Scope, json_option, scoped

commands = click.Group()


@commands.command(epilog="Example: speedstats coach --level expert --style NF")
@click.option(
    "--games", type=click.IntRange(1), default=200, metavar="N", help="Use the latest N replays (200)."
)
@click.option("--top", type=click.IntRange(1), default=5, metavar="N", help="Show up to N costs in time (5).")
@scoped
@json_option
def coach(scope: Scope, games: int, top: int, as_json: bool) -> None:
    """Show what costs you most time, and what to practise."""
    from speedstats.coaching.coach import coach

    runs = scope.own_runs()
    if runs.empty:
        return
    with output.progress_bar("Reviewing") as progress:
        level = scope.filters.get("level")
        found = coach(scope.library, level, runs=runs, games=games, top=top, progress=progress)
    (output.note if as_json else output.say)(found.summary)
    for rank, (heading, advice) in enumerate(found.headed(), 1):
        if as_json:
            output.emit({"rank": rank, "level": found.level} | advice.to_dict())
            continue
        output.say()
        output.say(heading, bold=True)
        output.paragraphs(advice.sentences())
        output.say(f"{'':10}{advice.moment.command}")  # never wrapped, so that it can be copied
    if scope.folder and found.advice and not as_json:
        output.note("Give each replay command the same --library.")
