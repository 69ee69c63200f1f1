"""Playing. Its games go to the user's own library, whichever one the browser is looking at."""

import asyncio
from collections.abc import AsyncIterator

from aiohttp import web

from speedstats.errors import LibraryError
from speedstats.language import message
from speedstats.playing import socket
from speedstats.playing.games import Games
from speedstats.playing.recorder import Recorder
from speedstats.replay import planning
from speedstats.ui.visit import APP, Visit, framed, get

_GAMES = web.AppKey("games", Games)


def play(visit: Visit) -> web.Response:
    data = visit.request.app[_GAMES].page_data(visit.query.get("level"), visit.query.get("way"))
    return visit.page("play", script="play.js", data=data)


def replay(visit: Visit) -> web.Response:
    """A game just played, which may not be in the library yet."""
    html = visit.request.app[_GAMES].replay(int(visit.request.match_info["number"]))
    if html is None:
        raise _not_kept()
    return framed(html)


def clicks(visit: Visit) -> web.Response:
    number = int(visit.request.match_info["number"])
    if (game := visit.request.app[_GAMES].sitting.replays.get(number)) is None:
        raise _not_kept()
    return planning.answer(visit, number, lambda: game.run)


def _not_kept() -> LibraryError:
    remedy = message("open this one from your library").settled_by("runs")
    return LibraryError(message("the play page keeps only your latest games"), remedy)


async def connect(request: web.Request) -> web.WebSocketResponse:
    return await socket.connect(request, request.app[_GAMES])


async def connect_to_command(request: web.Request) -> web.WebSocketResponse:
    """For scripts: the game or the drill that the command started."""
    return await socket.connect(request, request.app.get(socket.STARTED_FOR, request.app[_GAMES]))


async def _games(site: web.Application) -> AsyncIterator[None]:
    app = site[APP]
    if isinstance(started := site.get(socket.STARTED_FOR), Games):
        site[_GAMES], app.opening = started, ("/play", play)
        yield
        return
    recorder = Recorder(app.library, None, socket.complainer())
    site[_GAMES] = Games(recorder, {}, None, None)
    yield
    await asyncio.to_thread(recorder.close)


def set_up(site: web.Application) -> None:
    site[socket.SOCKETS] = set()
    site.cleanup_ctx.append(_games)
    site.on_shutdown.append(socket.hang_up)


routes = [
    get("/play", play),
    get("/replay/{number:[0-9]{1,9}}", replay),
    get("/replay/{number:[0-9]{1,9}}/clicks", clicks),
    web.get("/play/ws", connect),
    web.get("/ws", connect_to_command),
]
