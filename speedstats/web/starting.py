"""Starting the app, once for each library."""

import os
import sys
import time
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Event

import filelock
from aiohttp import web

from speedstats.errors import LibraryError, in_file
from speedstats.language import _, message
from speedstats.library import Library
from speedstats.ui import server
from speedstats.ui.server import Door

_PATIENCE_S = 60


def _address_file(library: Library) -> Path:
    return library.folder / "lock-app-address"  # an import passes over what begins with "lock"


@contextmanager
def running_app(library: Library) -> Iterator[Door | None]:
    """The door of the app that has this library. With None, the caller has it until the block ends."""
    lock = filelock.FileLock(library.folder / "lock-app")
    deadline = time.monotonic() + _PATIENCE_S
    with in_file(library.folder):
        library.folder.mkdir(parents=True, exist_ok=True)
    # The other app may be starting or quitting, and so have the lock without answering.
    while not _acquired(lock, library):
        if door := _answering(library):
            yield door
            return
        if time.monotonic() > deadline:
            raise LibraryError(
                message("speedstats is already running, but it does not answer"),
                message("close its window, and start it again"),
            )
    try:
        yield None
    finally:
        with suppress(OSError):
            _address_file(library).unlink()
        lock.release()


def publish(library: Library, door: Door) -> None:
    """Leave the address for a second start. It holds the token, so only this user may read it."""
    path = _address_file(library)
    with in_file(path), open(path, "w", encoding="ascii", opener=_private) as file:
        file.write(f"{door.port} {door.token}")


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _acquired(lock: filelock.BaseFileLock, library: Library) -> bool:
    with in_file(library.folder):
        try:
            lock.acquire(timeout=0.2)
        except filelock.Timeout:
            return False
    return True


def _answering(library: Library) -> Door | None:
    try:
        port, token = _address_file(library).read_text("ascii").split()
        with closing(HTTPConnection("127.0.0.1", int(port), timeout=5)) as connection:
            connection.request("HEAD", f"/pulse?token={token}")
            return Door(int(port), token, Event()) if connection.getresponse().status == 200 else None
    except (OSError, ValueError, OverflowError, HTTPException):
        return None


def app(
    library: Library | str | os.PathLike[str] | None = None, *, port: int = 0, browser: bool = True
) -> None:
    """Serve the app until it is quit or interrupted. It prints its address.

    If the app is already running on this library, this opens that one and returns at once.
    """
    store = library if isinstance(library, Library) else Library(library)

    def build(door: server.Door) -> web.Application:
        from speedstats.web.site import application  # slow to import, and a second start needs no page

        publish(store, door)
        return application(store, door)

    def show(url: str, otherwise: str) -> None:
        print(url, flush=True)
        if not (browser and webbrowser.open(url)):
            print(otherwise, file=sys.stderr, flush=True)

    with running_app(store) as running:
        if running:
            show(running.url, _("speedstats is already running. Open that address in your browser."))
        else:
            advice = _("Open that address in your browser. Press Ctrl-C to stop.")
            server.serve(build, port, lambda url: show(url, advice))
