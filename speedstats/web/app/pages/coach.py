"""The coach: each piece of advice, with its example to watch and its drill."""

from collections.abc import Callable, Hashable
from weakref import WeakValueDictionary

from aiohttp import web

from speedstats.coaching.advice import Coaching
from speedstats.language import _
from speedstats.views.coaching import advice_for, has_replays
from speedstats.views.scope import coverage
from speedstats.web.app.apart import apart
from speedstats.web.app.jobs import Job
from speedstats.web.app.pages.practice import focus_values
from speedstats.web.app.pages.profile import profile_values
from speedstats.web.app.visit import Visit, get, wait_briefly
from speedstats.wording.scope import no_games, only, whose
from speedstats.workers import OnProgress

_PATIENCE_S = 0.5
_LATEST = web.AppKey("coaching", WeakValueDictionary[Hashable, Job[Coaching]])


def _review(visit: Visit) -> tuple[Hashable, Callable[[OnProgress], Coaching]]:
    scope = visit.scope

    def advise(progress: OnProgress) -> Coaching:
        return advice_for(scope, progress=progress)

    def work(progress: OnProgress) -> Coaching:
        return apart(advise, progress) if has_replays(scope) else advise(progress)

    return ("coach", *visit.chosen.items()), work


def coaching_job(visit: Visit) -> Job[Coaching]:
    """The coach's answer for the filters in the address. Every page that asks shares the one job.

    A review under way is finished first, or each game of a sitting would start another process.
    """
    key, work = _review(visit)
    latest, whose = visit.request.app[_LATEST], (key, visit.is_demo)
    if (job := latest.get(whose)) is None or job.outcome.done():
        job = latest[whose] = visit.job(key, work)
    return job


def coach(visit: Visit) -> web.Response:
    runs = visit.scope.own_runs()
    if runs.empty:
        return visit.page("coach", nothing=no_games(visit.scope.why_empty()))
    key, work = _review(visit)
    text = _("The coach is looking at your games. The first time takes longest. You can play meanwhile.")
    wait_briefly(coaching_job(visit), text, _PATIENCE_S)
    return visit.page(
        "coach",
        found=visit.in_background(key, text, work),
        **profile_values(visit),
        **focus_values(visit),
        only=only(coverage(runs).within_a_level),
        whose=whose(runs),
    )


def set_up(site: web.Application) -> None:
    site[_LATEST] = WeakValueDictionary()


routes = [get("/coach", coach)]
