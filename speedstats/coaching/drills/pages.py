"""The drills. The address holds the seed, so that a reload and the page's WebSocket get the same drill."""

import asyncio
from datetime import date
from functools import partial

from aiohttp import web

from speedstats.coaching.drills import text
from speedstats.coaching.drills.due import DUE, memory_of
from speedstats.coaching.drills.practice import Practice, new_seed, prepare, usual_kind
from speedstats.coaching.drills.rounds import TRAINERS
from speedstats.coaching.scoped import has_replays
from speedstats.errors import UsageError, quoted
from speedstats.language import _, message
from speedstats.playing import socket
from speedstats.ui.jobs import Job, apart
from speedstats.ui.visit import Visit, get, result_of, with_filters

_ROUNDS = "10"


def _preparing(visit: Visit) -> Job[Practice]:
    kind, seed, rounds = (
        visit.query.get("kind") or None,
        visit.query.get("seed"),
        visit.query.get("count") or _ROUNDS,
    )
    if not (rounds.isdecimal() and len(rounds) < 10):
        cause = message("{count} is not a number of rounds", count=quoted(rounds))
        raise UsageError(cause, message("give 1 or more"))
    work = partial(prepare, visit.scope, kind, int(rounds), seed)
    key = "drill", kind, rounds, seed, *visit.chosen.items()
    if kind == DUE:  # each answer changes it, and the library's stamp knows nothing of those
        due = memory_of(visit.scope).due_cards(date.today())
        return visit.app.jobs.start((key, visit.is_demo), work, (visit.stamp, *due))
    is_long = kind not in TRAINERS and has_replays(visit.scope)
    return visit.job(key, partial(apart, work) if is_long else work)


def drill(visit: Visit) -> web.Response:
    if "seed" not in visit.query:
        kind = visit.query["kind"] if "kind" in visit.query else usual_kind(visit.scope)
        return visit.redirect(visit.url(kind=kind, seed=new_seed()))
    practice = result_of(_preparing(visit), _("We are looking for positions in your games."))
    return visit.page(
        "drill",
        script="drill.js",
        data=practice.page_data(),
        kind=practice.asked["kind"],
        lit=practice.asked["kind"] if practice.positions else practice.trainer,
        found=practice.found,
        words=text,
        memory=memory_of(visit.scope),
        trainers=TRAINERS,
        new_seed=new_seed(),
    )


async def connect(request: web.Request) -> web.WebSocketResponse:
    job = await asyncio.to_thread(_preparing, Visit(request).without_bad_filters())
    return await socket.connect(request, await asyncio.shield(asyncio.wrap_future(job.outcome)))


routes = [get("/drill", with_filters(drill)), web.get("/drill/ws", connect)]
