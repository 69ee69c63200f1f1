"""A shortcut on the desktop that starts the app on this library."""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import platformdirs
from aiohttp import web

from speedstats.errors import in_file
from speedstats.files import replacing, save
from speedstats.language import _
from speedstats.library import Library
from speedstats.library.home import usual_folder
from speedstats.ui.bundle import static_files
from speedstats.ui.visit import Notice, Visit, post

_DECLINED = b"declined"
_ICON = static_files()["icon.svg"]


def folder() -> Path:
    return platformdirs.user_desktop_path()


def is_offered(library: Library) -> bool:
    """Until it is made or declined. One that was made for another copy of speedstats is offered anew."""
    try:
        return _answer_file(library).read_bytes() not in (_DECLINED, _made(library)) and folder().is_dir()
    except OSError:
        return folder().is_dir()


def decline(library: Library) -> None:
    save(_answer_file(library), _DECLINED)


def make_shortcut(library: Library) -> Path:
    name = "speedstats" if _is_usual(library) else f"speedstats ({library.folder.name})"
    suffix = {"win32": ".lnk", "darwin": ".command"}.get(sys.platform, ".desktop")
    path, command = folder() / (name + suffix), _command(library)
    with in_file(path), replacing(path) as draft:
        if sys.platform == "win32":
            from speedstats.web.windows_link import write_link

            write_link(draft, command[0], " ".join(map(_for_windows, command[1:])))
        else:
            text = _script(command) if suffix == ".command" else _desktop_entry(name, command)
            draft.write_bytes(os.fsencode(text))
            draft.chmod(0o755)
    save(_answer_file(library), _made(library))
    return path


def _answer_file(library: Library) -> Path:
    return library.disk.cache / "shortcut"


def _made(library: Library) -> bytes:
    return os.fsencode("\n".join(_command(library)))


def _is_usual(library: Library) -> bool:
    """Not `default_folder`, which heeds a variable that a double-click may not have."""
    return library.folder == usual_folder()


def _command(library: Library) -> list[str]:
    """The start file if that began this app, because it also sets up an updated copy."""
    start_file = os.environ.get("SPEEDSTATS_START_FILE")
    start = [start_file] if start_file else [sys.executable, "-m", "speedstats", "app"]
    return start if _is_usual(library) else [*start, "--library", str(library.folder)]


def _for_windows(word: str) -> str:
    quoted = subprocess.list2cmdline([word])
    return f'"{word}"' if quoted == word and re.search(r"[&^(),;=]", word) else quoted  # for a batch file


def _script(command: list[str]) -> str:
    return f"#!/bin/sh\nexec {shlex.join(command)}\n"


def _desktop_entry(name: str, command: list[str]) -> str:
    """As the Desktop Entry Specification has it: an argument is quoted, and then each value is escaped."""
    words = ('"' + re.sub(r'["`$\\]', r"\\\g<0>", word).replace("%", "%%") + '"' for word in command)
    values = {"Type": "Application", "Name": name, "Exec": " ".join(words), "Icon": str(_ICON)}
    escapes = str.maketrans({"\\": r"\\", "\n": r"\n", "\r": r"\r"})
    lines = (f"{key}={value.translate(escapes)}" for key, value in values.items())
    return "\n".join(["[Desktop Entry]", *lines, "Terminal=true", ""])


def make(visit: Visit) -> web.Response:
    make_shortcut(visit.app.library)
    notice = Notice(_("The shortcut is on your desktop. Double-click it to start speedstats."))
    return visit.redirect(str(visit.form.get("back", "/")), notice)


def decline_offer(visit: Visit) -> web.Response:
    decline(visit.app.library)
    return visit.redirect(str(visit.form.get("back", "/")))


routes = [
    post("/shortcut", make),
    post("/shortcut/decline", decline_offer),
]
