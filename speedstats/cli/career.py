"""Commands on a career: bests and progress."""

from typing import Annotated, Literal

from speedstats.cli import output, scope_text
from speedstats.cli.options import (
    AllWins,
    AsJson,
    PictureOut,
    option,
    scoped,
)
from speedstats.language import N_
from speedstats.views.scope import Scope


@scoped
def bests(
    scope: Scope,
    history: Annotated[bool, option("--history", None, N_("List every record that you set."))] = False,
    metric: Annotated[
        str,
        option("--metric", "FIGURE", N_("List the records of this figure, such as 3BV/s. Default: time.")),
    ] = "time_s",
    by_bbbv: Annotated[bool, option("--by-3bv", None, N_("List your best for each 3BV."))] = False,
    top: Annotated[
        int, option("--top", "N", N_("Show the average of your best N times. Default: 10."), min=1)
    ] = 10,
    all_wins: AllWins = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.career import selection
    from speedstats.cli import career_text

    metric = selection.metric_column(metric).name
    history = history or metric != "time_s"
    runs = scope_text.own_runs(scope)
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


@scoped
def progress(
    scope: Scope,
    out: PictureOut = None,
    metric: Annotated[
        str, option("--metric", "FIGURE", N_("The figure in the picture, such as 3BV/s. Default: time."))
    ] = "time_s",
    by: Annotated[
        Literal["date", "game"],
        option("--by", "date|game", N_("Draw the picture by date, or game by game. Default: date.")),
    ] = "date",
    split: Annotated[
        str | None, option("--split", "DATE", N_("Compare your speed before and after this date."))
    ] = None,
    all_wins: AllWins = False,
    as_json: AsJson = False,
) -> None:
    from speedstats import career
    from speedstats.career import selection
    from speedstats.career.skill import LEAST_PER_PERIOD
    from speedstats.cli import career_text
    from speedstats.game.levels import level_title

    metric = selection.metric_column(metric).name
    runs = scope_text.own_runs(scope)
    if out and len(runs):  # first, as a closed pipe ends the command
        from speedstats import plots

        output.picture(lambda: plots.plot_levels(runs, metric=metric, by=by, all_wins=all_wins), out)
    seated = runs
    if "level" in scope.filters:  # a sitting begins with its first game on any level
        seated = scope.without("level").own_runs()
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
