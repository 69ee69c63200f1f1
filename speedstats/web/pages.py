"""What every page shares: templates that escape users' text, and opening a browser."""

import os
import sys
import webbrowser
from pathlib import Path

from speedstats.wording.notebook import environment_of

_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m"}


environment = environment_of("speedstats.web")


def render(template: str, **values: object) -> str:
    return environment.get_template(template).render(values)


def open_browser(url: str) -> bool:
    """Show a page, and say whether that worked. Never in a text browser, which takes over the terminal."""
    has_desktop = sys.platform in ("win32", "darwin") or any(
        os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    )
    if not has_desktop:
        return False
    try:
        browser = webbrowser.get()
        return Path(getattr(browser, "name", "")).name not in _TEXT_BROWSERS and browser.open(url)
    except (webbrowser.Error, OSError):
        return False
