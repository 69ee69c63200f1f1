"""What `play` and `drill` serve: one page, its replays and one WebSocket."""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable
from contextlib import nullcontext, suppress
from contextvars import copy_context
from functools import partial
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler

from speedstats.errors import SpeedstatsError
from speedstats.language import _, speaking
from speedstats.web import server
from speedstats.web.pages import open_browser
from speedstats.web.playing import messages
from speedstats.wording.playing import problem, started

Send = Callable[[messages.Reply], Awaitable[None]]

_HEADERS = server.HEADERS | {"Referrer-Policy": "no-referrer"}  # the token stays in this page's address


class Visit(Protocol):
    """One page's connection."""

    async def handle(self, message: messages.Message) -> None: ...

    def leave(self) -> None: ...


class Site(Protocol):
    """What is served: playing, or a drill."""

    def page(self) -> str: ...

    def replay(self, number: int) -> str | None: ...

    def visit(self, send: Send) -> Visit: ...


def serve(site: Site, port: int, *, browser: bool) -> None:
    """Print the page's address, and serve it until interrupted. It speaks the caller's language."""

    def announce(url: str) -> None:
        print(url, flush=True)
        opened = browser and open_browser(url)
        complain(started(browser=browser, opened=opened))

    server.serve(partial(_application, site), port, announce)


def complain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def complainer() -> Callable[[SpeedstatsError], None]:
    """For any thread to tell the terminal of an error, in the language of this one."""
    context = copy_context()
    return lambda error: complain(context.copy().run(problem, error))


@web.middleware
async def _in_its_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A request may name a language. Tasks and `to_thread` take it along; other threads do not."""
    language = request.query.get("lang", "")
    with speaking(language) if re.fullmatch("[a-z]{2}(_[A-Z]{2})?", language) else nullcontext():
        return await handler(request)


def _application(site: Site, door: server.Door) -> web.Application:
    sockets: set[web.WebSocketResponse] = set()

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        refusal = door.refusal(request, request.query.get("token", ""))
        return await handler(request) if refusal is None else refusal

    async def page(_unused: web.Request) -> web.Response:
        return web.Response(text=site.page(), content_type="text/html", headers=_HEADERS)

    async def replay(request: web.Request) -> web.Response:
        html = await asyncio.to_thread(site.replay, int(request.match_info["number"]))
        if html is None:
            return web.Response(
                status=404, text=_("This page keeps only your latest games. Open this one from your library.")
            )
        return web.Response(text=html, content_type="text/html", headers=_HEADERS)

    async def connect(request: web.Request) -> web.WebSocketResponse:
        connection = web.WebSocketResponse(max_msg_size=messages.MAX_MESSAGE_BYTES, compress=False, timeout=1)
        await connection.prepare(request)
        sockets.add(connection)
        try:
            await _converse(site, connection)
        finally:
            sockets.discard(connection)
        return connection

    async def hang_up(_unused: web.Application) -> None:
        await asyncio.gather(*(connection.close(code=WSCloseCode.GOING_AWAY) for connection in list(sockets)))

    application = web.Application(middlewares=[_in_its_language, guard])
    application.add_routes(
        [web.get("/", page), web.get("/replay/{number:[0-9]{1,9}}", replay), web.get("/ws", connect)]
    )
    application.on_shutdown.append(hang_up)
    return application


async def _converse(site: Site, connection: web.WebSocketResponse) -> None:
    async def send(answer: messages.Reply) -> None:
        with suppress(ConnectionError):  # the page is gone, and its game must still be stored
            await connection.send_str(msgspec.json.encode(answer).decode())

    visit = site.visit(send)
    try:
        async for frame in connection:
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):  # too large: aiohttp has closed it
                break
            await visit.handle(messages.parse(frame.data))
    except SpeedstatsError as error:
        await send(messages.Failed(problem(error)))
        await connection.close(code=WSCloseCode.POLICY_VIOLATION)
    finally:
        visit.leave()
