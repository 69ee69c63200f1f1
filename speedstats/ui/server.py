"""The one local server. It listens to this machine alone, and answers only the page that has its token."""

import asyncio
import errno
import logging
import secrets
import signal
import socket
import sys
import threading
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import Context, copy_context
from dataclasses import dataclass

from aiohttp import web
from aiohttp.http import HttpProcessingError

from speedstats.errors import SpeedstatsError
from speedstats.language import _, message

_HOST = "127.0.0.1"
HEADERS = {
    "Cache-Control": "no-store",
    "X-Frame-Options": "SAMEORIGIN",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",  # with none, a form is sent with `Origin: null`
}
# A browser sends the cookies of every program on this host, whatever its port.
_MOST_HEADER_BYTES = 2**18

# A request that is not HTTP gets its 400, and is no reason for a traceback in the player's terminal.
_log = logging.getLogger(__name__)
_NOT_HTTP = (HttpProcessingError, web.RequestPayloadError)
_log.addFilter(lambda record: not (record.exc_info and isinstance(record.exc_info[1], _NOT_HTTP)))


@dataclass(frozen=True)
class Door:
    """Any page in the browser can reach this port, so each request must show that it is from ours."""

    port: int
    token: str
    stop: threading.Event
    """Set it to end the server."""

    def url(self, address: str = "/") -> str:
        """What opens this page in a browser that has no cookie yet."""
        return f"http://{_HOST}:{self.port}{address}{'&' if '?' in address else '?'}token={self.token}"

    def refusal(self, request: web.Request, token: str) -> web.Response | None:
        hosts = {f"{name}:{self.port}".removesuffix(":80") for name in (_HOST, "localhost")}
        host = request.headers.get("Host")
        if host not in hosts or request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            return web.Response(status=403, text=_("This server answers only its own page."))
        if not secrets.compare_digest(token.encode(errors="replace"), self.token.encode()):
            return web.Response(status=403, text=_("Open the whole address that speedstats printed."))
        return None


def serve(build: Callable[[Door], web.Application], port: int, announce: Callable[[Door], None]) -> None:
    """Serve until interrupted, in the caller's language. `announce` is called once the door is open."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(0.001)  # a thread that is storing a game must not keep a click waiting
    # A thread of its own, because a notebook's main thread is running an event loop already.
    with listen(port) as listener, _ending_signals() as received, ThreadPoolExecutor(1) as pool:
        door = Door(listener.getsockname()[1], secrets.token_urlsafe(24), threading.Event())
        try:
            serving = pool.submit(_run, _serve(build, listener, door, announce), copy_context())
            while not (received or serving.done()):
                wait([serving], 0.2)  # Windows delivers Ctrl-C only between waits
            if not received:
                serving.result()
        finally:
            door.stop.set()
            sys.setswitchinterval(interval)


def _run(serving: Coroutine[None, None, None], context: Context) -> None:
    # Windows's default loop prints a traceback whenever a browser drops a connection (CPython issue 93821).
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(serving, context=context)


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
    build: Callable[[Door], web.Application],
    listener: socket.socket,
    door: Door,
    announce: Callable[[Door], None],
) -> None:
    runner = web.AppRunner(
        build(door), access_log=None, logger=_log, max_field_size=_MOST_HEADER_BYTES, shutdown_timeout=1
    )
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        # Opening a browser may not return until it is closed.
        threading.Thread(target=copy_context().run, args=[announce, door], daemon=True).start()
        await asyncio.to_thread(door.stop.wait)
    finally:
        await runner.cleanup()
