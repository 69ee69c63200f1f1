"""One app for each library. The system frees its lock when it dies, so a killed app blocks nothing."""

import os
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Event

import filelock

from speedstats.errors import LibraryError, in_file
from speedstats.language import message
from speedstats.library import Library
from speedstats.web.server import Door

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
