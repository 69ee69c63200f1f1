"""Watched folders: storing what arrives in them, and which of them the app remembers."""

import os
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from speedstats.errors import FileError, file_error
from speedstats.formats.sources import NO_REPLAYS_HERE
from speedstats.formats.unread import is_programs_store
from speedstats.language import message
from speedstats.library import commits
from speedstats.library.arrivals import Arrivals
from speedstats.library.disk import Disk
from speedstats.library.import_summary import ImportSummary
from speedstats.library.journal import Journal, Said
from speedstats.library.settings import Settings, read_settings

_PAUSE_S = 0.2
_RETRY_S = 3.0

Store = Callable[[str, list[str]], ImportSummary]
"""Adds some paths to a folder's import."""


@dataclass
class _Watch:
    arrivals: Arrivals
    store: Store
    missing: FileError | None = None
    unstored: list[str] = field(default_factory=list)
    failure: str = ""
    retry_at: float = 0.0
    asked_about: set[str] = field(default_factory=set)

    def news(self) -> ImportSummary | None:
        folder, was_missing = self.arrivals.folder, self.missing
        try:
            settled, self.missing = self.arrivals.look(), None
        except OSError as failure:
            self.missing = was_missing or _why_missing(folder, failure)
            return None if was_missing else ImportSummary(warnings=[self.missing.line])
        is_due = settled or (self.unstored and time.monotonic() >= self.retry_at)
        summary = self._stored(list(dict.fromkeys([*self.unstored, *settled]))) if is_due else None
        return summary or (ImportSummary() if was_missing else None)

    def _stored(self, paths: list[str]) -> ImportSummary | None:
        folder, last_failure = self.arrivals.folder, self.failure
        try:
            summary = self.store(folder, list(filter(os.path.exists, paths)))
        except FileError as error:  # the library could not be written, which may pass
            self.unstored, self.failure, self.retry_at = paths, str(error), time.monotonic() + _RETRY_S
            return None if self.failure == last_failure else ImportSummary(errors=[error])
        self.unstored, self.failure = [], ""
        summary.errors = [  # no game yet is fine, and a program saves its own store again and again
            error
            for error in summary.errors
            if error.cause != NO_REPLAYS_HERE and not is_programs_store(error.file or "")
        ]
        summary.paths = paths
        is_news = folder in paths or not self.asked_about.isdisjoint(paths)  # a question may be over
        self.asked_about = self.asked_about.difference(paths) | {one.path for one in summary.questions}
        return summary if is_news or summary.added or summary.merged or summary.errors else None


def _why_missing(folder: str, failure: OSError) -> FileError:
    if os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        return file_error(failure, folder)
    remedy = message("we watch it again when it is back")
    return FileError(message("this folder is not there now"), remedy, file=folder)


def summaries(
    folders: Sequence[str], store: Store, disk: Disk, stop: threading.Event | None
) -> Iterator[ImportSummary]:
    """What `store` makes of each folder, and then of new files. Also when a folder goes or comes back."""
    left_out = (*disk.own_paths, f"{disk.inbox}{os.sep}")
    watches = [_Watch(Arrivals(folder, left_out), store) for folder in folders]
    for _ in _looks(stop):
        for watch in watches:
            if summary := watch.news():
                summary.missing = [one.missing for one in watches if one.missing]
                yield summary


def _looks(stop: threading.Event | None) -> Iterator[None]:
    stop = stop or threading.Event()
    while not stop.is_set():
        yield
        time.sleep(_PAUSE_S)  # on Windows, Ctrl-C ends a sleep but not a wait


def watched_folders(disk: Disk) -> dict[str, bool]:
    """The folders that the app watches whenever it runs, and whether it was told that each is a rival's."""
    settings = read_settings(disk) or Settings()
    return {folder: folder in settings.watched_for_rivals for folder in settings.watched}


def is_rivals(disk: Disk, folder: str, *, told: bool) -> bool:
    """Whether a folder's next game is a rival's. What was said of its import since then counts."""
    journal = commits.read_journal(disk, commits.current(disk))
    id = _import_of(journal, folder, told)
    return journal.is_rivals_import(id) if id else told


def give_back(disk: Disk, folder: str) -> None:
    """The user says again that a folder is a rival's, after claiming its import. The last word counts."""
    with commits.transaction(disk) as library:
        id = _import_of(library.journal, folder, True)
        if id and not library.journal.is_rivals_import(id):
            library.say([Said("rival", of_import=id)])


def _import_of(journal: Journal, folder: str, rival: bool) -> int | None:
    return journal.watched_import(folder.encode(errors="replace").decode(), rival=rival)


def remember(disk: Disk, folder: str, *, watched: bool, rival: bool = False) -> None:
    with commits.transaction(disk) as library:
        folders = {
            other: told for other, told in watched_folders(disk).items() if Path(other) != Path(folder)
        }
        folders |= {folder: rival} if watched else {}
        library.change_settings(
            watched=tuple(folders), watched_for_rivals=tuple(filter(folders.get, folders))
        )
