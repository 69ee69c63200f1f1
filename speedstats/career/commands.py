"""Commands on a career: bests and progress."""

from typing import TYPE_CHECKING, Annotated, Any, Literal

from speedstats.filters import filters_of
from speedstats.language import N_, _
from speedstats.ui import terminal
from speedstats.ui.blocks import Block, Heading, Lead
from speedstats.ui.options import AllWins, AsJson, Details, PictureOut, option, scoped
from speedstats.ui.scope import Scope

if TYPE_CHECKING:
    import pandas as pd


@scoped
def bests(
    scope: Scope,
    history: Annotated[bool, option("--history", None, N_("List every record that you set."))] = False,
    metric: Annotated[
        str,
        option(
            "--metric",
            "FIGURE",
            N_("List the bests in this figure or formula, such as 3BV/s. Default: time."),
        ),
    ] = "time_s",
    by_bbbv: Annotated[bool, option("--by-3bv", None, N_("List your best for each 3BV."))] = False,
    top: Annotated[
        int, option("--top", "N", N_("Show the average of your best N times. Default: 10."), min=1)
    ] = 10,
    all_wins: AllWins = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.career import bests as views
    from speedstats.career import bests_text
    from speedstats.career.selection import metric_column
    from speedstats.ui import scope_text

    column = metric_column(metric)
    metric = column.name
    history = history or (metric != "time_s" and not by_bbbv)
    runs = _with_figure(scope, scope_text.own_runs(scope), metric)
    filters = filters_of(runs)
    levels = views.levels_won(runs, all_wins=all_wins)
    if why := views.why_no_wins(runs, all_wins=all_wins):
        terminal.note(bests_text.no_wins(why))
    if not levels:
        return
    answer: list[Block] = [Lead(scope_text.only(filters))]
    data: list[dict[str, Any]] = []
    left_out = 0
    if history or by_bbbv:
        answer.append(bests_text.caveat(filters))
        for level in levels:
            if history:
                records = views.records(runs, level, metric, all_wins=all_wins)
                answer += [
                    Heading(bests_text.records_title(level, filters)),
                    bests_text.records_table(column, records.rows),
                ]
                data += records.to_dicts()
            if by_bbbv:
                each = views.bests_by_bbbv(runs, level, metric, all_wins=all_wins)
                answer += bests_text.by_bbbv(level, column, each, filters)
                data += [best.to_dict(metric) for best in each]
    else:
        found = views.record_sheet(runs, top=top, all_wins=all_wins)
        answer += bests_text.describe(found, filters)
        data += found.to_dicts()
        left_out = found.bests.faster_left_out
    if as_json:
        for record in data:
            terminal.emit(record)
    else:
        terminal.show(answer)
    if left_out:
        terminal.note(bests_text.faster_left_out(left_out))


@scoped
def progress(
    scope: Scope,
    out: PictureOut = None,
    metric: Annotated[
        str,
        option(
            "--metric",
            "FIGURE",
            N_("The figure or formula in the picture, such as 3BV/s or clicks_above_least. Default: time."),
        ),
    ] = "time_s",
    by: Annotated[
        Literal["date", "game"],
        option("--by", "date|game", N_("Draw the picture by date, or game by game. Default: date.")),
    ] = "date",
    split: Annotated[
        str | None, option("--split", "DATE", N_("Compare your speed before and after this date."))
    ] = None,
    per: Annotated[
        Literal["year", "month"] | None,
        option("--per", "year|month", N_("List your career year by year, or month by month.")),
    ] = None,
    all_wins: AllWins = False,
    details: Details = False,
    as_json: AsJson = False,
) -> None:
    from speedstats.career.progress import by_level, findings
    from speedstats.career.selection import metric_column
    from speedstats.career.text import describe, describe_filters, split_too_thin
    from speedstats.ui import scope_text

    metric = metric_column(metric).name
    runs = scope_text.own_runs(scope)
    if out and len(runs):  # first, as a closed pipe ends the command
        from speedstats.career.plots import plot_levels

        drawn = _with_figure(scope, runs, metric)
        terminal.picture(lambda: plot_levels(drawn, metric=metric, by=by, all_wins=all_wins), out)
    filters = filters_of(runs)
    if filters and len(runs) and not as_json:
        terminal.show(describe_filters(filters))
        terminal.say()
    if per:
        _list_periods(runs, per, all_wins=all_wins, details=details, as_json=as_json)
        return
    for level in by_level(scope, runs, all_wins=all_wins, split_at=split):
        if split and level.wins and not level.split and not level.chosen_by_time:
            terminal.note(split_too_thin(level.level))
        if as_json:
            terminal.emit(level.to_dict() | {"findings": findings(level)})
        else:
            terminal.show(describe(level), details=details)
            terminal.say()


def _list_periods(runs: "pd.DataFrame", per: str, *, all_wins: bool, details: bool, as_json: bool) -> None:
    from speedstats.career import periods_text
    from speedstats.career.bests import why_no_wins
    from speedstats.career.bests_text import no_wins
    from speedstats.career.periods import periods
    from speedstats.career.selection import records

    table = periods(runs, per=per, all_wins=all_wins)
    if why := why_no_wins(runs, all_wins=all_wins):
        terminal.note(no_wins(why))
    if as_json:
        for record in records(table):
            terminal.emit(record)
    elif len(table):
        terminal.show(periods_text.describe(table, per), details=details)


def _with_figure(scope: Scope, runs: "pd.DataFrame", metric: str) -> "pd.DataFrame":
    from speedstats.career.selection import needs_least_clicks

    if not needs_least_clicks(metric):
        return runs
    from speedstats.career.least_clicks import with_clicks_above_least

    with terminal.progress_bar(_("Finding the least clicks")) as told:
        return with_clicks_above_least(runs, library=scope.library, progress=told)
