"""The coach command."""

from typing import Annotated

from speedstats.cli import output, scope_text
from speedstats.cli.options import (
    AsJson,
    option,
    scoped,
)
from speedstats.language import N_
from speedstats.views.scope import Scope


@scoped
def coach(
    scope: Scope,
    games: Annotated[
        int, option("--games", "N", N_("Look at your last N replays. Default: 200."), min=1)
    ] = 200,
    top: Annotated[int, option("--top", "N", N_("Give at most N pieces of advice. Default: 5."), min=1)] = 5,
    as_json: AsJson = False,
) -> None:
    from speedstats.coaching.coach import coach
    from speedstats.library.disk import default_folder

    runs = scope_text.own_runs(scope)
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
    if scope.library.folder != default_folder().absolute() and found.advice and not as_json:
        output.note("Give each replay command the same --library.")
