"""Starting the app, once for each library. `app`, `play` and `drill` each open a page of it."""

import json
import os
import sys
import time
import webbrowser
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import filelock
from aiohttp import web

from speedstats.errors import LibraryError, in_file
from speedstats.filters import Filters
from speedstats.formats import Source
from speedstats.game import Board
from speedstats.language import _, message
from speedstats.library import Library
from speedstats.playing.options import Options, checked
from speedstats.ui import server
from speedstats.ui.numbers import sentences
from speedstats.ui.scope import Scope
from speedstats.ui.server import Door

if TYPE_CHECKING:
    from speedstats.coaching.drills.practice import Practice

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
            raise _no_answer()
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
        door = Door(int(port), token, Event())
    except (OSError, ValueError):
        return None
    return door if _answers(door, "HEAD", "/pulse") else None


def _answers(door: Door, method: str, path: str, **form: str) -> bool:
    headers = {"Content-Type": "application/x-www-form-urlencoded"}
    try:
        with closing(HTTPConnection("127.0.0.1", door.port, timeout=5)) as connection:
            connection.request(method, f"{path}?token={door.token}", urlencode(form), headers)
            return connection.getresponse().status == 200
    except (OSError, ValueError, OverflowError, HTTPException):
        return False


def _no_answer() -> LibraryError:
    return LibraryError(
        message("speedstats is already running, but it does not answer"),
        message("close its window, and start it again"),
    )


def open_page(
    library: Library, address: str, port: int, *, browser: bool, options: Options | None = None
) -> None:
    """Show a page of the app that runs on this library. If none does, be that app until it is quit."""

    def build(door: Door) -> web.Application:
        # Slow to import, and a second start needs no page.
        from speedstats.playing.pages import GAMES
        from speedstats.web.site import application

        site = application(library, door)
        site[GAMES].options = options or Options()
        publish(library, door)
        return site

    def is_shown(door: Door) -> bool:
        print(url := door.url(address), flush=True)
        return browser and webbrowser.open(url)

    def announce(door: Door) -> None:
        opened = is_shown(door)
        advice = sentences(
            _("We could not start a browser.") if browser and not opened else None,
            None if opened else _("Open that address in a browser on this computer."),
            _("Press Ctrl-C here to stop."),
        )
        _tell(advice)

    with running_app(library) as running:
        if running is None:
            server.serve(build, port, announce)
        elif options and not _answers(running, "POST", "/play/options", options=json.dumps(asdict(options))):
            raise _no_answer()
        elif not is_shown(running):
            _tell(_("speedstats is already running. Open that address in your browser."))


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def app(
    library: Library | str | os.PathLike[str] | None = None, *, port: int = 0, browser: bool = True
) -> None:
    """Serve the app until it is quit or interrupted. It prints its address.

    If the app is already running on this library, this opens that one and returns at once.
    """
    open_page(library if isinstance(library, Library) else Library(library), "/", port, browser=browser)


def play(
    level: str | tuple[int, int, int] | None = None,
    *,
    board: Board | Source | None = None,
    seed: int | str | None = None,
    bbbv: tuple[int, int] | None = None,
    no_guess: bool = False,
    left_chord: bool | None = None,
    question_marks: bool | None = None,
    player: str | None = None,
    save: str | os.PathLike[str] | None = None,
    library: Library | None = None,
    port: int = 0,
    browser: bool = True,
    way: str | None = None,
    efficiency: int | None = None,
) -> None:
    """Open the app at Play, as `app` opens it at Today. Every game is stored.

    `level` is a level's name or (width, height, mines). What is left out is as the page last had it.
    `no_guess` deals boards that logic alone solves from the first click. `way` marks and counts
    `wasted` clicks, unused `flags`, or trips out of the mouse's `path`. The way `efficiency` counts
    clicks in place of time; `efficiency=150` chooses it, on boards that allow 150% or more.
    """
    options = checked(
        level,
        board=board,
        seed=seed,
        bbbv=bbbv,
        no_guess=no_guess,
        left_chord=left_chord,
        question_marks=question_marks,
        player=player,
        save=save,
        way=way,
        efficiency=efficiency,
    )
    library = Library() if library is None else library
    len(library)  # a damaged or newer library is refused now, and not after the first game
    open_page(library, "/play?options=1", port, browser=browser, options=options)


def drill(
    kind: str | None = None,
    *,
    count: int = 10,
    seed: int | str | None = None,
    library: Library | None = None,
    port: int = 0,
    browser: bool = True,
    **filters: str | None,
) -> None:
    """Open the app at a drill, as `app` opens it at Today. Each round is stored.

    `kind` is `due`, `losses`, `hesitations`, `guesses`, `one-five`, `aim`, or a pattern such as `1-2-1` for
    your hesitations at it. With no kind and no seed you get what is due, or else losses and hesitations
    in turn. The filters are those of `Library.runs`.
    """
    from speedstats.coaching.drills.practice import prepare

    scope = Scope(Library() if library is None else library, Filters.of(filters))
    open_drill(prepare(scope, kind, count, seed), scope.library, port, browser=browser)


def open_drill(practice: "Practice", library: Library, port: int, *, browser: bool) -> None:
    """The app finds the same positions again, from the reviews that preparing them left in the cache."""
    from speedstats.coaching.drills.text import commands, notice

    if told := notice(practice.found):
        _tell("\n".join([told, *commands(practice.found)]))
    open_page(library, practice.address, port, browser=browser)
