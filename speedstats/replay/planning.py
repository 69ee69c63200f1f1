"""A game's lost clicks, which take seconds to find. The page is shown first, and then asks for them."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import wait
from time import monotonic

from aiohttp import web

from speedstats.analysis import Analysis
from speedstats.analysis.efficiency import LostClicks, lost_clicks
from speedstats.game import Run
from speedstats.replay.hindsight import hindsight_data
from speedstats.ui.jobs import Cancelled, apart
from speedstats.ui.visit import Visit
from speedstats.workers import OnProgress

_PATIENCE_S = 0.2
_ABANDONED_S = 3.0

_one_at_a_time = threading.Lock()


def answer(visit: Visit, name: Hashable, read: Callable[[], Run]) -> web.Response:
    """The page's `Hindsight`, or 202 while it is worked out. The work stops if the page stops asking."""
    jobs, key = visit.app.jobs, ("lost clicks", name)

    def work(progress: OnProgress) -> tuple[Run, LostClicks]:
        def if_still_wanted(done: int, total: int) -> None:
            progress(done, total)
            if not (job := jobs.get(key)) or monotonic() - job.asked_at > _ABANDONED_S:
                raise Cancelled

        run = read()
        with _one_at_a_time:
            if_still_wanted(0, 0)
            return run, apart(lambda _progress: lost_clicks(run), if_still_wanted)

    outcome = jobs.start(key, work).outcome
    if wait([outcome], _PATIENCE_S).done and outcome.exception():
        jobs.forget(key)  # the next request tries again
    if not outcome.done() or isinstance(outcome.exception(), Cancelled):
        return web.Response(status=202)
    run, found = outcome.result()
    return web.json_response(hindsight_data(Analysis(run), found))
