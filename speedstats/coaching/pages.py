"""The Coach page, with what the player works on."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from aiohttp import web

from speedstats.analysis.headings import HEADINGS
from speedstats.coaching import profile_text
from speedstats.coaching.changes import course
from speedstats.coaching.drills.due import memory_of
from speedstats.coaching.focus import Worked, choices_of, did_it_work, periods_of, work_on
from speedstats.coaching.results import Coaching
from speedstats.coaching.scoped import advice_for, has_replays
from speedstats.coaching.trainings import checked_heading
from speedstats.errors import SpeedstatsError, UsageError
from speedstats.filters import filters_of
from speedstats.language import _
from speedstats.replay import account_text
from speedstats.ui.jobs import Job, apart
from speedstats.ui.scope_text import no_games, only, whose
from speedstats.ui.visit import Visit, get, png, post, result_of, with_filters
from speedstats.workers import OnProgress

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure

_SIDES = ("goal", "rival", "split", "beside")


def worked_job(visit: Visit, *, earlier: bool = False) -> Job[tuple[Worked | None, list[Worked]]] | None:
    """None with no choice to show. Only a win that counts starts the work again."""
    choices = tuple(choices_of(library := visit.library))
    if not choices or (choices[-1].until and not earlier):
        return None
    wins = tuple(tuple(period["id"]) for focus in choices for period in periods_of(library, focus))
    work = partial(apart, partial(did_it_work, library))
    return visit.app.jobs.start(("worked", visit.is_demo, choices), work, wins)


def _worked(visit: Visit) -> dict[str, Any]:
    """The advice does not depend on it."""
    try:
        job = worked_job(visit, earlier=True)
        worked, earlier = result_of(job, _("We are looking at your latest wins.")) if job else (None, [])
        return {"worked": worked, "earlier": earlier}
    except SpeedstatsError as error:
        return {"worked": None, "earlier": [], "focus_problem": error.line}


def choose(visit: Visit) -> web.Response:
    """The address has the filters of the page that the choice was made on."""
    figure, level = (str(visit.form.get(key, "")) or None for key in ("figure", "level"))
    work_on(figure, level or visit.chosen.get("level"), library=visit.library, runs=visit.scope.own_runs())
    return visit.redirect(visit.url("/") if visit.form.get("page") == "/" else visit.url("/coach") + "#focus")


def history(visit: Visit) -> web.Response:
    return visit.page("drill-history", memory=memory_of(visit.scope))


def _asked(visit: Visit) -> dict[str, str]:
    return {key: text for key in _SIDES if (text := visit.query.get(key, "").strip())}


def coaching_job(visit: Visit, **side: Any) -> Job[Coaching]:
    """The coach's answer for the filters in the address. Every page that asks shares the one job."""
    scope = visit.scope
    advise: Callable[[OnProgress], Coaching] = partial(advice_for, scope, **side)

    def work(progress: OnProgress) -> Coaching:
        return apart(advise, progress) if has_replays(scope) else advise(progress)

    return visit.job(("coach", *visit.chosen.items(), *side.items()), work)


def _coaching(visit: Visit, asked: dict[str, str]) -> Coaching:
    side: dict[str, Any] = {key: text for key, text in asked.items() if key != "goal"}
    side |= {"goal_s": visit.number("goal", 0)} if "goal" in asked else {}
    text = _("The coach is looking at your games. The first time takes longest. You can play meanwhile.")
    return result_of(coaching_job(visit, **side), text)


def _course(visit: Visit, heading: str) -> "pd.DataFrame":
    scope, heading = visit.scope, checked_heading(heading, HEADINGS)

    def work(progress: OnProgress) -> "pd.DataFrame":
        return course(heading, scope.library, scope.filters.level, runs=scope.own_runs(), progress=progress)

    key = ("course", heading, *visit.chosen.items())
    return visit.in_background(key, _("Looking at your games"), partial(apart, work))


def picture(visit: Visit) -> web.Response:
    from speedstats.coaching.plots import draw_course, plot_profile

    figure: Figure
    if heading := visit.query.get("heading"):
        figure = draw_course(heading, _course(visit, heading))
    else:
        figure = plot_profile(_coaching(visit, _asked(visit)).profile)
    return png(figure)


def coach(visit: Visit) -> web.Response:
    runs, asked, problem = visit.scope.own_runs(), _asked(visit), None
    if runs.empty:
        return visit.page("coach", nothing=no_games(visit.scope.why_empty()))
    try:
        found = _coaching(visit, asked)
    except UsageError as error:  # it is explained beside its form
        found, problem = _coaching(visit, asked := {}), error
    if heading := visit.query.get("heading"):
        _course(visit, heading)  # so that its picture is ready
    return visit.page(
        "coach",
        found=found,
        asked=asked,
        problem=problem,
        heading=heading,
        headings={name: account_text.name(name) for name in HEADINGS},
        rivals=sorted(visit.library.rivals),
        profile_words=profile_text,
        **_worked(visit),
        only=only(filters_of(runs).within_a_level),
        whose=whose(runs),
    )


routes = [
    post("/coach/work-on", choose),
    get("/drill/history", history),
    get("/coach/profile.png", picture),
    get("/coach", with_filters(coach)),
]
