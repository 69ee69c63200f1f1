"""Starting the app."""

import os
import sys
from functools import partial

from speedstats.language import _
from speedstats.library import Library
from speedstats.web import server
from speedstats.web.app.site import application
from speedstats.web.pages import open_browser


def app(
    library: Library | str | os.PathLike[str] | None = None, *, port: int = 0, browser: bool = True
) -> None:
    """Serve the app until it is quit or interrupted. It prints its address."""

    def announce(url: str) -> None:
        print(url, flush=True)
        if not (browser and open_browser(url)):
            print(_("Open that address in your browser. Press Ctrl-C to stop."), file=sys.stderr, flush=True)

    store = library if isinstance(library, Library) else Library(library)
    server.serve(partial(application, store), port, announce)
