"""A game's lost clicks, which take seconds to find. The page is shown first, and then asks for them."""

import threading
from collections.abc import Callable, Hashable
from functools import partial

from aiohttp import web

from speedstats.analysis import Analysis
from speedstats.analysis.efficiency import LostClicks, lost_clicks
from speedstats.game import Run
from speedstats.replay.hindsight import hindsight_data
from speedstats.replay.viewer import hindsight_for_a_file
from speedstats.ui.jobs import Cancelled, apart
from speedstats.ui.visit import Visit
from speedstats.workers import OnProgress

_PATIENCE_S = 0.2

_one_at_a_time = threading.Lock()


def answer(visit: Visit, name: Hashable, read: Callable[[], Run]) -> web.Response:
    """The page's `Hindsight`, or 202 while it is worked out. The work stops if the page stops asking."""

    def work(progress: OnProgress) -> tuple[Run, LostClicks]:
        run = read()
        with _one_at_a_time:
            progress(0, 0)  # its page may have been left meanwhile
            return run, apart(lambda _progress: lost_clicks(run), progress)

    job = visit.app.jobs.start(("lost clicks", name), work, while_asked=True)
    if not job.ends_within(_PATIENCE_S) or isinstance(job.outcome.exception(), Cancelled):
        return web.Response(status=202)
    run, found = job.outcome.result()
    return web.json_response(hindsight_data(Analysis(run), found))


def for_a_file(visit: Visit, name: Hashable, run: Run) -> LostClicks:
    """A download has no page to wait on, so its request waits."""
    work = partial(apart, lambda _progress: hindsight_for_a_file(run))
    return visit.job(("lost clicks for a file", name), work).outcome.result()
