"""What every page shares: templates that escape users' text, and opening a browser."""

import os
import sys
import webbrowser
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from speedstats.errors import UsageError, quoted
from speedstats.language import LANGUAGES, message, speaking
from speedstats.wording.notebook import environment_of

_TEXT_BROWSERS = {"www-browser", "links", "links2", "elinks", "lynx", "w3m"}

environment = environment_of("speedstats.web")


def render(template: str, **values: object) -> str:
    return environment.get_template(template).render(values)


def in_language(lang: str | None) -> AbstractContextManager[None]:
    """Speak the language that a user named, such as "zh" or "zh-CN". None leaves it as it is."""
    if lang is None:
        return nullcontext()
    code = str(lang).lower().replace("_", "-").partition("-")[0]
    if code not in LANGUAGES:
        known = ", ".join(f"{code} ({name})" for code, name in LANGUAGES.items())
        raise UsageError(
            message("speedstats does not have the language {text}", text=quoted(lang)),
            message("choose one of these: {languages}", languages=known),
        )
    return speaking(code)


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
