"""The front page: the bests, the latest sitting, the trend, and the one thing to practise."""

from typing import Any

from aiohttp import web

from speedstats.career import bests_text
from speedstats.career.pages import in_turn
from speedstats.career.progress import level_shown
from speedstats.career.text import trend_told
from speedstats.career.today import today
from speedstats.coaching.drills.due import memory_of
from speedstats.coaching.pages import coaching_job, worked_job
from speedstats.collection.games import waiting_games
from speedstats.errors import SpeedstatsError
from speedstats.filters import filters_of
from speedstats.ui import scope_text
from speedstats.ui.visit import Visit, get


def front_page(visit: Visit) -> web.Response:
    visit.stamp  # noqa: B018 - taken first, so that a game which arrives meanwhile redraws the page
    runs, waiting = visit.scope.own_runs(), waiting_games(visit.library)
    if runs.empty:
        if (why := visit.scope.why_empty()) == "no_games":
            return visit.page("welcome")
        return visit.page("today", nothing=scope_text.no_games(why), waiting=waiting)
    found, filters = today(runs, level_shown(visit.scope, runs)), filters_of(runs)
    trend, method = trend_told(found.styles[:1], found.turns)
    return visit.page(
        "today",
        found=found,
        waiting=waiting,
        filters=filters,
        only=scope_text.only(filters),
        whose=scope_text.whose(runs),
        trend=trend,
        method=method,
        words=bests_text,
        due=memory_of(visit.scope).due(),
        **_to_practise(visit),
    )


def practice(visit: Visit) -> web.Response:
    """The one card, which the page asks for until the coach has finished."""
    return visit.page("practice", **_to_practise(visit))


def _to_practise(visit: Visit) -> dict[str, Any]:
    """What the player works on, or else the coach's advice."""
    try:
        chosen = worked_job(visit)
        job = chosen or coaching_job(visit)
        if not job.outcome.done():
            return {"job": job}
        return {"worked": chosen.outcome.result()[0]} if chosen else {"coaching": job.outcome.result()}
    except SpeedstatsError as error:  # the rest of the page needs no replay
        return {"problem": error.line}


routes = [get("/", in_turn(front_page)), get("/today/practice", practice)]
