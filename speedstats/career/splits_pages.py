"""The Splits page with its map, and the splits on a game's page, which asks for them once it has loaded."""

from functools import partial

import pandas as pd
from aiohttp import web

from speedstats.analysis import Analysis
from speedstats.career import splits_text as text
from speedstats.career.splits import PARTS, Splits, split_wins, splits_of, wins_like
from speedstats.career.splits_map import SlowMap, slow_map
from speedstats.language import _
from speedstats.library import Library
from speedstats.ui.jobs import Cancelled, Job, apart
from speedstats.ui.scope_text import no_games, only
from speedstats.ui.visit import Visit, get, png, result_of, with_filters
from speedstats.workers import OnProgress

_LEAST_WINS = 5  # for a game's page, where nobody asked for splits
_PATIENCE_S = 0.2


def _both(library: Library, wins: pd.DataFrame, progress: OnProgress) -> tuple[Splits, SlowMap]:
    return splits_of(library, wins, progress), slow_map(library, wins)


def _job(visit: Visit, wins: pd.DataFrame) -> Job[tuple[Splits, SlowMap]]:
    """Every page of these wins shares it. It stops when they are all left, as the player may want to play."""
    work = partial(apart, partial(_both, visit.library, wins))
    return visit.app.jobs.start(("splits", visit.is_demo, tuple(wins["replay"])), work, while_asked=True)


def _wins(visit: Visit) -> pd.DataFrame:
    all_wins = bool(visit.query.get("all_wins"))
    return split_wins(
        visit.library, visit.scope.own_runs(), visit.scope.filters.level, None, all_wins=all_wins
    )


def page(visit: Visit) -> web.Response:
    if (wins := _wins(visit)).empty:
        why = text.no_wins() if visit.scope.table().num_rows else no_games(visit.scope.why_empty())
        return visit.page("splits", nothing=why)
    found, places = result_of(_job(visit, wins), _("Looking at your games"))
    return visit.page(
        "splits", answer=text.describe(found, text.edge(places)), only=only(visit.scope.filters)
    )


def picture(visit: Visit) -> web.Response:
    from speedstats.career.splits_plots import draw_map

    if (wins := _wins(visit)).empty:
        raise web.HTTPNotFound
    places = result_of(_job(visit, wins), _("Looking at your games"))[1]
    return png(draw_map(places))


def of_a_game(visit: Visit) -> web.Response:
    """A part of the game's page. It is 202 while the work goes on, and 204 if there is nothing to say."""
    game = Analysis(visit.library.read(visit.request.match_info["game"]))
    wins = wins_like(visit.library, None, game)
    if len(wins) < _LEAST_WINS or game.bbbv_solved * PARTS < game.bbbv:
        return web.Response(status=204)
    job = _job(visit, wins)
    if not job.ends_within(_PATIENCE_S) or isinstance(job.outcome.exception(), Cancelled):
        return visit.page("splits-card", status=202, job=job)
    found = job.outcome.result()[0].beside(game)
    return visit.page("splits-card", found=found, answer=text.describe(found))


routes = [
    get("/progress/splits", with_filters(page)),
    get("/progress/splits.png", picture),
    get("/games/{game}/splits", of_a_game),
]
