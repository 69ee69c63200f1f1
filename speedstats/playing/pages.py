"""Playing. Its games go to the user's own library, whichever one the browser is looking at."""

import asyncio
import json
import sys
from contextvars import copy_context

import msgspec
from aiohttp import web

from speedstats.errors import LibraryError, SpeedstatsError
from speedstats.language import message
from speedstats.playing import socket
from speedstats.playing.games import Games
from speedstats.playing.options import Options
from speedstats.playing.recorder import Recorder
from speedstats.playing.text import problem
from speedstats.replay import planning
from speedstats.ui.visit import APP, Visit, framed, get, post, unreadable_form

GAMES = web.AppKey("games", Games)


def play(visit: Visit) -> web.Response:
    games, query = visit.request.app[GAMES], visit.query
    data = games.page_data(query.get("level"), query.get("way"), with_options="options" in query)
    return visit.page("play", script="play.js", data=data)


def take_options(visit: Visit) -> web.Response:
    """From a `play` command that found the app running."""
    try:
        visit.request.app[GAMES].options = msgspec.convert(json.loads(visit.form.get("options", "")), Options)
    except (ValueError, RecursionError, msgspec.ValidationError):
        raise unreadable_form() from None
    return web.Response()


def replay(visit: Visit) -> web.Response:
    """A game just played, which may not be in the library yet."""
    html = visit.request.app[GAMES].replay(int(visit.request.match_info["number"]))
    if html is None:
        raise _not_kept()
    return framed(html)


def clicks(visit: Visit) -> web.Response:
    number = int(visit.request.match_info["number"])
    if (game := visit.request.app[GAMES].sitting.replays.get(number)) is None:
        raise _not_kept()
    return planning.answer(visit, number, lambda: game.run)


def _not_kept() -> LibraryError:
    remedy = message("open this one from your library").settled_by("runs")
    return LibraryError(message("the play page keeps only your latest games"), remedy)


async def connect(request: web.Request) -> web.WebSocketResponse:
    return await socket.connect(request, request.app[GAMES])


def set_up(site: web.Application) -> None:
    context = copy_context()

    def complain(error: SpeedstatsError) -> None:
        """From any thread, in the language of this one."""
        print(context.copy().run(problem, error), file=sys.stderr, flush=True)

    site[GAMES], site[socket.SOCKETS] = Games(Recorder(site[APP].library, complain)), set()
    site.on_shutdown.append(socket.hang_up)
    site.on_cleanup.append(_finish_storing)


async def _finish_storing(site: web.Application) -> None:
    await asyncio.to_thread(site[GAMES].recorder.close)


routes = [
    get("/play", play),
    post("/play/options", take_options),
    get("/replay/{number:[0-9]{1,9}}", replay),
    get("/replay/{number:[0-9]{1,9}}/clicks", clicks),
    web.get("/play/ws", connect),
]
