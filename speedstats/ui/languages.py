"""The language that a user names, and the one that they last chose in the app, which the terminal follows."""

from contextlib import AbstractContextManager, nullcontext, suppress

from speedstats.errors import UsageError, quoted
from speedstats.files import save
from speedstats.language import LANGUAGES, message, speaking
from speedstats.library.disk import Disk


def in_language(lang: str | None) -> AbstractContextManager[None]:
    """Speak the language that a user named, such as "zh" or "zh-CN". None leaves it as it is."""
    return nullcontext() if lang is None else speaking(code_of(lang))


def code_of(lang: str) -> str:
    code = str(lang).lower().replace("_", "-").partition("-")[0]
    if code not in LANGUAGES:
        known = ", ".join(f"{code} ({name})" for code, name in LANGUAGES.items())
        raise UsageError(
            message("speedstats does not have the language {text}", text=quoted(lang)),
            message("choose one of these: {languages}", languages=known),
        )
    return code


def remember(disk: Disk, lang: str) -> None:
    save(disk.language, code_of(lang).encode())


def remembered(disk: Disk) -> str | None:
    with suppress(OSError, ValueError, UsageError):
        return code_of(disk.language.read_text("utf-8").strip())
    return None
