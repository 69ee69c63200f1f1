"""Practice over time: choosing what to work on, whether it worked, and the history of the drills."""

from functools import partial
from typing import Any

from aiohttp import web

from speedstats.errors import SpeedstatsError
from speedstats.language import _
from speedstats.views.drills import memory_of
from speedstats.views.focus import Worked, focus_of, measured, periods_of, work_on
from speedstats.web.app.apart import apart
from speedstats.web.app.jobs import Job
from speedstats.web.app.visit import Visit, get, post, wait_briefly


def worked_job(visit: Visit) -> Job[Worked] | None:
    """None if the player works on nothing. Only a win that counts starts the work again."""
    if (focus := focus_of(library := visit.library)) is None:
        return None
    periods = periods_of(library, focus)
    key = "worked", visit.is_demo, focus, tuple(tuple(row["id"] for row in rows) for rows in periods)
    job = visit.app.jobs.start(key, partial(apart, partial(measured, library, focus, periods)))
    if job.outcome.done() and job.outcome.exception():
        visit.app.jobs.forget(key)  # a reload tries again
    return job


def focus_values(visit: Visit) -> dict[str, Any]:
    """For focus.html on the Coach page, whose advice does not depend on it."""
    try:
        if job := worked_job(visit):
            wait_briefly(job, _("We are looking at your latest wins."))
        return {"worked": job and job.outcome.result()}
    except SpeedstatsError as error:
        return {"worked": None, "focus_problem": error.line}


def choose(visit: Visit) -> web.Response:
    """The address has the filters of the page that the choice was made on."""
    figure, level = (str(visit.form.get(key, "")) or None for key in ("figure", "level"))
    work_on(figure, level or visit.chosen.get("level"), library=visit.library, runs=visit.scope.own_runs())
    return visit.redirect(visit.url("/" if visit.form.get("page") == "/" else "/coach"))


def history(visit: Visit) -> web.Response:
    return visit.page("drill-history", memory=memory_of(visit.scope))


routes = [post("/coach/work-on", choose), get("/drill/history", history)]
