"""The local server: one page and one WebSocket, for this machine's browser alone."""

import asyncio
import errno
import logging
import re
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, nullcontext, suppress
from contextvars import Context, copy_context
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from speedstats.errors import SpeedstatsError
from speedstats.language import _, message, speaking
from speedstats.web.pages import open_browser
from speedstats.web.playing import messages
from speedstats.wording.playing import problem, started

Send = Callable[[messages.Reply], Awaitable[None]]

_HOST = "127.0.0.1"
_HEADERS = {
    "Cache-Control": "no-store",
    "X-Frame-Options": "SAMEORIGIN",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}
# A browser sends the cookies of every program on this host, whatever its port.
_MOST_HEADER_BYTES = 2**18

# A request that is not HTTP gets its 400, and is no reason for a traceback in the player's terminal.
_log = logging.getLogger(__name__)
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError)))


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

    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.001)  # a thread that is storing a game must not keep a click waiting
    stop = threading.Event()
    # A thread of its own, because a notebook's main thread is running an event loop already.
    with listen(port) as listener, _ending_signals() as received, ThreadPoolExecutor(1) as pool:
        try:
            serving = pool.submit(_run, _serve(site, listener, announce, stop), copy_context())
            while not (received or serving.done()):
                wait([serving], 0.2)  # Windows delivers Ctrl-C only between waits
            if not received:
                serving.result()
        finally:
            stop.set()
            sys.setswitchinterval(interval)


def _run(serving: Coroutine[None, None, None], context: Context) -> None:
    # Windows's default loop prints a traceback whenever a browser drops a connection (CPython issue 93821).
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving, context=context)


def complain(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def complainer() -> Callable[[SpeedstatsError], None]:
    """For any thread to tell the terminal of an error, in the language of this one."""
    context = copy_context()
    return lambda error: complain(context.copy().run(problem, error))


@contextmanager
def _ending_signals() -> Iterator[list[int]]:
    """Ctrl-C and a closing terminal are noted, not raised, so that play ends with every game stored."""
    received: list[int] = []
    names = (
        ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
        if threading.current_thread() is threading.main_thread()
        else ()
    )
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    before = {number: signal.signal(number, lambda got, _frame: received.append(got)) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        cause = (
            message("port {port} is in use", port=port)
            if error.errno == errno.EADDRINUSE
            else message("port {port} cannot be used ({reason})", port=port, reason=error.strerror)
        )
        raise SpeedstatsError(cause, message("choose another port").settled_by("port")) from None


async def _serve(
    site: Site, listener: socket.socket, announce: Callable[[str], None], stop: threading.Event
) -> None:
    port, token = listener.getsockname()[1], secrets.token_urlsafe(24)
    runner = web.AppRunner(
        _application(site, port, token),
        access_log=None,
        logger=_log,
        max_field_size=_MOST_HEADER_BYTES,
        shutdown_timeout=1,
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        # Opening a browser may not return until it is closed.
        url = f"http://{_HOST}:{port}/?token={token}"
        threading.Thread(target=copy_context().run, args=[announce, url], daemon=True).start()
        await asyncio.to_thread(stop.wait)
    finally:
        await runner.cleanup()


@web.middleware
async def _in_its_language(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A request may name a language. Tasks and `to_thread` take it along; other threads do not."""
    language = request.query.get("lang", "")
    with speaking(language) if re.fullmatch("[a-z]{2}(_[A-Z]{2})?", language) else nullcontext():
        return await handler(request)


def _application(site: Site, port: int, token: str) -> web.Application:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_HOST, "localhost")}
    sockets: set[web.WebSocketResponse] = set()

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        """Any page in the browser can reach this port, so each request must show that it is from ours."""
        host = request.headers.get("Host")
        given = request.query.get("token", "").encode(errors="replace")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return web.Response(status=403, text=_("This server answers only its own page."))
        if not secrets.compare_digest(given, token.encode()):
            return web.Response(status=403, text=_("Open the whole address that speedstats printed."))
        return await handler(request)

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
