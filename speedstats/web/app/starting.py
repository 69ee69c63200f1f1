"""Starting the app."""

import os
import sys

from aiohttp import web

from speedstats.language import _
from speedstats.library import Library
from speedstats.web import server
from speedstats.web.app import instance
from speedstats.web.pages import open_browser


def app(
    library: Library | str | os.PathLike[str] | None = None, *, port: int = 0, browser: bool = True
) -> None:
    """Serve the app until it is quit or interrupted. It prints its address.

    If the app is already running on this library, this opens that one and returns at once.
    """
    store = library if isinstance(library, Library) else Library(library)

    def build(door: server.Door) -> web.Application:
        from speedstats.web.app.site import application  # slow to import, and a second start needs no page

        instance.publish(store, door)
        return application(store, door)

    def show(url: str, otherwise: str) -> None:
        print(url, flush=True)
        if not (browser and open_browser(url)):
            print(otherwise, file=sys.stderr, flush=True)

    with instance.running_app(store) as running:
        if running:
            show(running.url, _("speedstats is already running. Open that address in your browser."))
        else:
            advice = _("Open that address in your browser. Press Ctrl-C to stop.")
            server.serve(build, port, lambda url: show(url, advice))
