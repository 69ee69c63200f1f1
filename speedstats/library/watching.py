"""Noticing new files in a folder, once the game has finished writing them."""

import os
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from speedstats.errors import FileError, SpeedstatsError
from speedstats.formats.finding import Found, find_files, is_plainly_foreign
from speedstats.formats.reading import read
from speedstats.game import replay
from speedstats.language import message
from speedstats.library import commits
from speedstats.library.disk import Disk
from speedstats.library.importing import ImportSummary
from speedstats.library.originals import Stamp
from speedstats.library.seen import stamp_of
from speedstats.library.settings import Settings, read_settings

_QUIET_S = 0.4
_PATIENCE_S = 10.0
_RETRY_S = 3.0


def summaries(
    folders: list[str], store: Callable[[list[str]], ImportSummary], disk: Disk, stop: threading.Event | None
) -> Iterator[ImportSummary]:
    """What `store` makes of the folders, and then of each new file that changes something."""
    unstored: list[str] = []
    retry_at, failure = 0.0, ""
    for settled in new_files(folders, stop):
        outside = (path for path in settled if not Path(path).absolute().is_relative_to(disk.folder))
        paths = list(dict.fromkeys([*unstored, *(settled if settled is folders else outside)]))
        if not paths or not (settled or time.monotonic() >= retry_at):
            continue
        try:
            summary = store([path for path in paths if Path(path).exists()])
        except FileError as error:  # the library could not be written, which may pass
            unstored, retry_at = paths, time.monotonic() + _RETRY_S
            if failure != (failure := str(error)):
                yield ImportSummary(errors=[error])
            continue
        unstored, failure = [], ""
        summary.errors = [error for error in summary.errors if error.file not in folders]  # none yet is fine
        if folders[0] in paths or summary.added or summary.merged or summary.errors:
            yield summary


def new_files(folders: list[str], stop: threading.Event | None = None) -> Iterator[list[str]]:
    """The folders themselves, as soon as they are being watched, and then each file that settles.

    In between, an empty list comes a few times a second.
    """
    import watchfiles

    waiting: dict[str, tuple[Stamp | None, float]] = {}
    started, deadline = False, time.monotonic() + _PATIENCE_S
    try:
        for changes in watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=200,
            rust_timeout=200,
            yield_on_timeout=True,
            stop_event=stop,
        ):
            waiting |= dict.fromkeys(_files(changes), (None, 0.0))
            for path in sorted(waiting):
                stamp, now = stamp_of(path), time.monotonic()
                if stamp is None:
                    del waiting[path]
                elif stamp != waiting[path][0]:
                    waiting[path] = stamp, now
                elif (quiet := now - waiting[path][1]) >= _QUIET_S and (
                    quiet >= _PATIENCE_S or _is_whole(path)
                ):
                    del waiting[path]
                    if started:
                        yield [path]
            if not started and (
                not waiting or time.monotonic() > deadline
            ):  # not while a file is half written
                started = True
                yield folders
            yield []
    except FileNotFoundError:
        raise FileError(
            message("there is no such folder to watch"), message("check the name"), file=", ".join(folders)
        ) from None


def _files(changes: Iterable[tuple[Any, str]]) -> Iterator[str]:
    """A folder that is moved in comes as one change, and stands for its files."""
    for change, path in changes:
        if not os.path.isdir(path):  # noqa: PTH112
            yield from () if is_plainly_foreign(path) else (path,)
        elif change.name == "added":
            yield from (found.path for found in find_files(path) if isinstance(found, Found))


def _is_whole(path: str) -> bool:
    """Half of a text replay reads as an unfinished game, so only a result proves that it is all there."""
    try:
        return replay(read(path)).game.result != "unfinished"
    except SpeedstatsError:
        return False


def watched_folders(disk: Disk) -> tuple[str, ...]:
    """The folders that the app watches whenever it runs."""
    return (read_settings(disk) or Settings()).watched


def remember(disk: Disk, folder: str, *, watched: bool) -> None:
    with commits.transaction(disk) as library:
        others = [other for other in library.settings.watched if Path(other) != Path(folder)]
        library.change_settings(watched=(*others, folder) if watched else tuple(others))
