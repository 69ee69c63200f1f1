"""The local server: one page and one WebSocket, for this machine's browser alone."""

import asyncio
import errno
import logging
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from typing import Any, Protocol

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.http import HttpProcessingError

from speedstats.errors import SpeedstatsError
from speedstats.web.pages import open_browser
from speedstats.web.playing import messages

Send = Callable[[Mapping[str, Any]], Awaitable[None]]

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
    """Print the page's address, and serve it until interrupted."""

    def announce(url: str) -> None:
        print(url, flush=True)
        opened = browser and open_browser(url)
        failed = "No browser could be started. " * (browser and not opened)
        complain(
            f"{failed}{'' if opened else 'Open that address in a browser on this computer. '}Ctrl-C stops."
        )

    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.001)  # a thread that is storing a game must not keep a click waiting
    stop = threading.Event()
    # A thread of its own, because a notebook's main thread is running an event loop already.
    with listen(port) as listener, _ending_signals() as received, ThreadPoolExecutor(1) as pool:
        try:
            serving = pool.submit(_run, _serve(site, listener, announce, stop))
            while not (received or serving.done()):
                wait([serving], 0.2)  # Windows delivers Ctrl-C only between waits
            if not received:
                serving.result()
        finally:
            stop.set()
            sys.setswitchinterval(interval)


def _run(serving: Coroutine[None, None, None]) -> None:
    # Windows's default loop prints a traceback whenever a browser drops a connection (CPython issue 93821).
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving)


def complain(message: object) -> None:
    print(message, file=sys.stderr, flush=True)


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
    before = {number: signal.signal(number, lambda got, _: received.append(got)) for number in numbers}
    try:
        yield received
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_HOST, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else f"it cannot be used ({error.strerror})"
        raise SpeedstatsError(
            cause, "choose another with --port, or leave that out", place=f"port {port}"
        ) from None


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
        threading.Thread(target=announce, args=[f"http://{_HOST}:{port}/?token={token}"], daemon=True).start()
        await asyncio.to_thread(stop.wait)
    finally:
        await runner.cleanup()


def _application(site: Site, port: int, token: str) -> web.Application:
    hosts = {f"{name}:{port}".removesuffix(":80") for name in (_HOST, "localhost")}
    sockets: set[web.WebSocketResponse] = set()

    @web.middleware
    async def guard(
        request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
    ) -> web.StreamResponse:
        """Any page in the browser can reach this port, so each request must show that it is from ours."""
        host = request.headers.get("Host")
        given = request.query.get("token", "").encode(errors="replace")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return web.Response(status=403, text="This server answers only its own page.")
        if not secrets.compare_digest(given, token.encode()):
            return web.Response(status=403, text="Open the whole address that speedstats printed.")
        return await handler(request)

    async def page(_: web.Request) -> web.Response:
        return web.Response(text=site.page(), content_type="text/html", headers=_HEADERS)

    async def replay(request: web.Request) -> web.Response:
        html = await asyncio.to_thread(site.replay, int(request.match_info["number"]))
        if html is None:
            return web.Response(status=404, text="That game is no longer at hand. Use `speedstats replay`.")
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

    async def hang_up(_: web.Application) -> None:
        await asyncio.gather(*(connection.close(code=WSCloseCode.GOING_AWAY) for connection in list(sockets)))

    application = web.Application(middlewares=[guard])
    application.add_routes(
        [web.get("/", page), web.get("/replay/{number:[0-9]{1,9}}", replay), web.get("/ws", connect)]
    )
    application.on_shutdown.append(hang_up)
    return application


async def _converse(site: Site, connection: web.WebSocketResponse) -> None:
    async def send(message: Mapping[str, Any]) -> None:
        with suppress(ConnectionError):  # the page is gone, and its game must still be stored
            await connection.send_str(msgspec.json.encode(message).decode())

    visit = site.visit(send)
    try:
        async for message in connection:
            if message.type not in (WSMsgType.TEXT, WSMsgType.BINARY):  # too large: aiohttp has closed it
                break
            await visit.handle(messages.parse(message.data))
    except SpeedstatsError as error:
        await send({"op": "error", "message": str(error)})
        await connection.close(code=WSCloseCode.POLICY_VIOLATION)
    finally:
        visit.leave()
