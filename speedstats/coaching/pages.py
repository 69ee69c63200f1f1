"""The Coach page, with the profile and what the player works on."""

import io
from functools import partial
from typing import Any

from aiohttp import web

from speedstats.coaching import profile_text
from speedstats.coaching.advice import Coaching
from speedstats.coaching.drills.due import memory_of
from speedstats.coaching.focus import Worked, focus_of, measured, periods_of, work_on
from speedstats.coaching.profile_result import Profile
from speedstats.coaching.scoped import advice_for, has_replays, profile_for
from speedstats.errors import SpeedstatsError, UsageError
from speedstats.filters import filters_of
from speedstats.language import _
from speedstats.ui.jobs import Job, apart
from speedstats.ui.scope_text import no_games, only, whose
from speedstats.ui.visit import Visit, get, post, result_of
from speedstats.workers import OnProgress


def worked_job(visit: Visit) -> Job[Worked] | None:
    """None if the player works on nothing. Only a win that counts starts the work again."""
    if (focus := focus_of(library := visit.library)) is None:
        return None
    periods = periods_of(library, focus)
    wins = tuple(tuple(row["id"] for row in rows) for rows in periods)
    work = partial(apart, partial(measured, library, focus, periods))
    return visit.app.jobs.start(("worked", visit.is_demo, focus), work, wins)


def focus_values(visit: Visit) -> dict[str, Any]:
    """For focus.html on the Coach page, whose advice does not depend on it."""
    try:
        job = worked_job(visit)
        return {"worked": job and result_of(job, _("We are looking at your latest wins."))}
    except SpeedstatsError as error:
        return {"worked": None, "focus_problem": error.line}


def choose(visit: Visit) -> web.Response:
    """The address has the filters of the page that the choice was made on."""
    figure, level = (str(visit.form.get(key, "")) or None for key in ("figure", "level"))
    work_on(figure, level or visit.chosen.get("level"), library=visit.library, runs=visit.scope.own_runs())
    return visit.redirect(visit.url("/" if visit.form.get("page") == "/" else "/coach"))


def history(visit: Visit) -> web.Response:
    return visit.page("drill-history", memory=memory_of(visit.scope))


_COMPARISONS = ("goal", "rival", "split")
_PICTURE_DPI = 180


def _asked(visit: Visit) -> dict[str, str]:
    return {key: text for key in _COMPARISONS if (text := visit.query.get(key, "").strip())}


def _profile(visit: Visit) -> Profile:
    scope, asked = visit.scope, _asked(visit)
    goal_s = visit.number("goal", 0) if "goal" in asked else None

    def work(progress: OnProgress) -> Profile:
        rival, split = asked.get("rival"), asked.get("split")
        return profile_for(scope, goal_s=goal_s, rival=rival, split=split, progress=progress)

    key = ("profile", *visit.chosen.items(), *asked.items())
    return visit.in_background(key, _("Looking at your games"), work)


def profile_values(visit: Visit) -> dict[str, Any]:
    """For profile.html. A comparison that cannot be made is explained beside its form."""
    values = {"profile_words": profile_text, "asked": _asked(visit), "rivals": sorted(visit.library.rivals)}
    try:
        return values | {"profile": _profile(visit)}
    except UsageError as error:
        return values | {"profile_problem": error}


def picture(visit: Visit) -> web.Response:
    from speedstats.coaching.plots import plot_profile

    plot_profile(_profile(visit)).savefig(drawn := io.BytesIO(), format="png", dpi=_PICTURE_DPI)
    return web.Response(body=drawn.getvalue(), content_type="image/png")


def coaching_job(visit: Visit) -> Job[Coaching]:
    """The coach's answer for the filters in the address. Every page that asks shares the one job."""
    scope = visit.scope

    def advise(progress: OnProgress) -> Coaching:
        return advice_for(scope, progress=progress)

    def work(progress: OnProgress) -> Coaching:
        return apart(advise, progress) if has_replays(scope) else advise(progress)

    return visit.job(("coach", *visit.chosen.items()), work)


def coach(visit: Visit) -> web.Response:
    runs = visit.scope.own_runs()
    if runs.empty:
        return visit.page("coach", nothing=no_games(visit.scope.why_empty()))
    text = _("The coach is looking at your games. The first time takes longest. You can play meanwhile.")
    return visit.page(
        "coach",
        found=result_of(coaching_job(visit), text),
        **profile_values(visit),
        **focus_values(visit),
        only=only(filters_of(runs).within_a_level),
        whose=whose(runs),
    )


routes = [
    post("/coach/work-on", choose),
    get("/drill/history", history),
    get("/coach/profile.png", picture),
    get("/coach", coach),
]
