"""The WebSocket of the play page and of the drill page."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Protocol

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from speedstats.errors import SpeedstatsError
from speedstats.playing import messages
from speedstats.playing.text import problem

Send = Callable[[messages.Reply], Awaitable[None]]


class Connection(Protocol):
    """One open page."""

    async def handle(self, message: messages.Message) -> None: ...

    def leave(self) -> None: ...


class Activity(Protocol):
    """Playing, or a drill."""

    def visit(self, send: Send) -> Connection: ...


SOCKETS = web.AppKey("sockets", set[web.WebSocketResponse])


async def connect(request: web.Request, activity: Activity) -> web.WebSocketResponse:
    socket = web.WebSocketResponse(max_msg_size=messages.MAX_MESSAGE_BYTES, compress=False, timeout=1)
    await socket.prepare(request)
    request.app[SOCKETS].add(socket)
    try:
        await _converse(activity, socket)
    finally:
        request.app[SOCKETS].discard(socket)
    return socket


async def hang_up(site: web.Application) -> None:
    await asyncio.gather(*(socket.close(code=WSCloseCode.GOING_AWAY) for socket in list(site[SOCKETS])))


async def _converse(activity: Activity, socket: web.WebSocketResponse) -> None:
    async def send(answer: messages.Reply) -> None:
        with suppress(ConnectionError):  # the page is gone, and its game must still be stored
            await socket.send_str(msgspec.json.encode(answer).decode())

    page = activity.visit(send)
    try:
        async for frame in socket:
            if frame.type not in (WSMsgType.TEXT, WSMsgType.BINARY):  # too large: aiohttp has closed it
                break
            await page.handle(messages.parse(frame.data))
    except SpeedstatsError as error:
        await send(messages.Failed(problem(error)))
        await socket.close(code=WSCloseCode.POLICY_VIOLATION)
    finally:
        page.leave()
