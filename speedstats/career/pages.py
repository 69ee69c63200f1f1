"""Progress: a career's findings and charts."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache, partial
from importlib.metadata import distribution

import msgspec
import pandas as pd
from aiohttp import web
from markupsafe import Markup

from speedstats.career import charts, least_clicks, selection, series, sheet_text
from speedstats.career.bests_text import caveat
from speedstats.career.progress import Progress, level_shown, on_level
from speedstats.career.sheet import sheet
from speedstats.career.text import describe
from speedstats.game.levels import CUSTOM
from speedstats.language import _
from speedstats.metrics import Column
from speedstats.metrics.columns import CLICKS_ABOVE_LEAST
from speedstats.ui import scope_text
from speedstats.ui.jobs import apart
from speedstats.ui.names import column_label
from speedstats.ui.visit import Page, Visit, get, with_filters
from speedstats.workers import OnProgress

_one_career_at_a_time = threading.Lock()
_careers_thread = ThreadPoolExecutor(1)


def in_turn(page: Page) -> Page:
    """For a page that loads a whole career. A thread keeps the memory that it used, so one does all."""
    return lambda visit: _careers_thread.submit(copy_context().run, page, visit).result()


def progress(visit: Visit) -> web.Response:
    runs = visit.scope.own_runs()
    if runs.empty:
        return visit.page("progress", nothing=scope_text.no_games(visit.scope.why_empty()))
    metric = selection.metric_column(visit.figure("metric", "time_s", selection.metric_column)).name
    by, level = visit.query.get("by") or "date", level_shown(visit.scope, runs)
    assert level
    if selection.needs_least_clicks(metric):
        runs = _with_clicks_above_least(visit, runs, level)
    all_wins = bool(visit.query.get("all_wins"))
    column = selection.metric_column(metric, runs)
    found = on_level(visit.scope, runs, level, all_wins=all_wins, per=visit.query.get("per"))
    records = sheet(runs, level, all_wins=all_wins) if level != CUSTOM else []
    headline, *answer = describe(found)
    return visit.page(
        "progress",
        found=found,
        played=selection.levels_played(runs),
        metric=column,
        headline=headline,
        answer=answer,
        only=scope_text.only(found.filters.within_a_level),
        limits=scope_text.limits(found.filters),
        whose=scope_text.whose(runs),
        records=records and [caveat(found.filters), *sheet_text.describe(records)],
        # A template's values stay until a rare garbage collection, and a generator lets go of each chart.
        charts=_charts(runs, found, column, by, all_wins, partial(visit.url, "/games")),
        as_json=_as_json,
        on_demand=[CLICKS_ABOVE_LEAST],
        plotly=f"/plotly.min.js?version={_plotly()[1]}",
    )


def _with_clicks_above_least(visit: Visit, runs: pd.DataFrame, level: str) -> pd.DataFrame:
    """Only one level is drawn, so only its boards are solved."""
    solve = partial(least_clicks.clicks_above_least, selection.on_level(runs, level), visit.library)

    def work(progress: OnProgress) -> dict[str, int]:
        with _one_career_at_a_time:  # a game played meanwhile starts a new job, which then finds the cache
            return apart(solve, progress)

    text = _(
        "We are finding the least clicks for your boards. The first time takes longest. "
        "You can play meanwhile."
    )
    return least_clicks.with_column(
        runs, visit.in_background(("least clicks", *visit.chosen.items()), text, work)
    )


def _charts(
    runs: pd.DataFrame, found: Progress, column: Column, by: str, all_wins: bool, games: charts.Link
) -> Iterator[charts.Chart]:
    """Those that would show something. Only the calendar is of every level."""
    level, metric, detailed = found.level, column.name, found.wins >= series.LEAST_FOR_DETAIL
    times = series.progress_series(runs, level, metric=metric, by=by, all_wins=all_wins)
    if found.wins:
        title = _("Am I getting faster?") if metric == "time_s" else column_label(column)
        yield charts.progress_chart(times, "times", title)
    if detailed and len(times.dots):
        yield charts.spread_chart(series.distributions(runs, level, metric=metric, all_wins=all_wins), games)
    if detailed and found.fit:
        yield charts.bbbv_chart(series.time_and_bbbv(runs, level, all_wins=all_wins))
    if found.one_five and found.one_five.overall.per_game:
        yield charts.one_five_chart(series.one_five_series(runs, level, by=by, all_wins=all_wins))
    if detailed and found.fit:
        yield charts.best_grid_chart(series.best_grid(runs, level, all_wins=all_wins))
    if (calendar := series.calendar(runs)).days:
        yield charts.calendar_chart(calendar, games)


def _as_json(figure: charts.Json) -> Markup:
    """For a script element, which only a `<` can end."""
    return Markup(msgspec.json.encode(figure, enc_hook=float).decode().replace("<", "\\u003c"))


@cache
def _plotly() -> tuple[str, str]:
    """The script that plotly's wheel carries, and its version. Plotly itself is never imported."""
    wheel = distribution("plotly")
    return str(wheel.locate_file("plotly/package_data/plotly.min.js")), wheel.version


def plotly_script(visit: Visit) -> web.FileResponse:
    return web.FileResponse(_plotly()[0], headers={"Cache-Control": "private, max-age=31536000, immutable"})


routes = [get("/progress", with_filters(in_turn(progress))), get("/plotly.min.js", plotly_script)]
