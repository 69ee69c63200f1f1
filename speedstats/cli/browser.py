"""Showing a viewer in the user's browser."""

import os
import tempfile
from pathlib import Path

from speedstats.cli import output
from speedstats.errors import in_file
from speedstats.language import _


def temporary_page(html: str) -> Path:
    """It outlives the command, because a browser reads it later."""
    with in_file(_("the temporary folder")):
        descriptor, name = tempfile.mkstemp(prefix="speedstats-replay-", suffix=".html")
        with os.fdopen(descriptor, "wb") as file:
            file.write(html.encode())
    return Path(name)


def show(page: Path) -> None:
    """For after its address is printed."""
    from speedstats.web.pages import open_browser

    if not open_browser(page.as_uri()):
        output.note(_("We could not start your browser. Open that address in it yourself."))
