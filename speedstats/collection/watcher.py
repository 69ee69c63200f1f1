"""The watched folders, each followed by a thread for as long as the app runs."""

import logging
import os
import threading
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import web

from speedstats.errors import FileError, SpeedstatsError, file_error
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.import_summary import ImportSummary
from speedstats.library.questions import Question
from speedstats.library.watch import is_rivals, remember, watched_folders

_RETRY_S = 5.0
_ENDING_S = 3.0
_MOST_ERRORS = 20

_log = logging.getLogger(__name__)


@dataclass
class Watch:
    folder: str
    rival: bool
    """What the app was told. `is_rivals` has what was said since."""
    added: int = 0
    """Games, since the app started."""
    errors: list[SpeedstatsError] = field(default_factory=list)
    """The latest files that could not be read."""
    trouble: SpeedstatsError | None = None
    """Why the folder is not being watched just now. It is tried again."""
    stop: threading.Event = field(default_factory=threading.Event)
    _held: dict[str, Question] = field(default_factory=dict)
    _answered: dict[str, int] = field(default_factory=dict)
    """A hash of each answered table's bytes, as a reading that began before the answer still asks."""
    _lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def held(self) -> list[Question]:
        """The tables that wait for an answer, as they were last saved."""
        with self._lock:
            return [question for question in self._held.values() if os.path.exists(question.path)]  # noqa: PTH110

    def hold(self, questions: list[Question]) -> None:
        with self._lock:
            self._held |= {question.table.name: question for question in questions}

    def answered(self, question: Question, further: list[Question]) -> None:
        with self._lock:
            self._answered[question.table.name] = hash(question.table.data)
            self._held.pop(question.table.name, None)
            self._held |= {one.table.name: one for one in further}

    def is_rivals(self, library: Library) -> bool:
        return is_rivals(library.disk, self.folder, told=self.rival)

    def follow(self, library: Library) -> None:
        while not self.stop.is_set():
            try:
                self._add_games(library)
            except SpeedstatsError as error:
                self.trouble = error
            except OSError as failure:
                self.trouble = file_error(failure, self.folder)
            except Exception as fault:
                _log.exception("speedstats has a fault")
                self.trouble = SpeedstatsError(message("speedstats has a fault ({fault})", fault=repr(fault)))
                return
            self.stop.wait(_RETRY_S)

    def _add_games(self, library: Library) -> None:
        for summary in library.watch(self.folder, rival=self.rival, stop=self.stop, _asks=True):
            self.trouble = next((FileError(one.cause, one.remedy) for one in summary.missing), None)
            self.added += summary.added
            self._note(summary)

    def _note(self, summary: ImportSummary) -> None:
        """What was said of a file before it was read again no longer holds."""
        read, asked = set(map(Path, summary.paths)), {one.table.name: one for one in summary.questions}
        with self._lock:
            for name, old in list(self._held.items()):
                if name not in asked and not read.isdisjoint([Path(old.path), *Path(old.path).parents]):
                    del self._held[name]
            for name, new in asked.items():
                is_same = name in self._held and self._held[name].table.data == new.table.data
                if self._answered.pop(name, None) != hash(new.table.data) and not is_same:
                    self._held[name] = new
        errors = [*(error for error in self.errors if error.file not in summary.paths), *summary.errors]
        latest = {str(error): error for error in errors if error.file not in asked}
        self.errors = list(latest.values())[-_MOST_ERRORS:]


class Watcher:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._lock = threading.Lock()
        self._running: dict[str, tuple[Watch, threading.Thread]] = {}

    @property
    def watches(self) -> list[Watch]:
        with self._lock:
            return [watch for watch, _ in self._running.values()]

    def watch_of(self, folder: str) -> Watch | None:
        return next((watch for watch in self.watches if watch.folder == folder), None)

    def start(self) -> None:
        self._follow(watched_folders(self._library.disk))

    def change(self, folder: str, *, watched: bool, rival: bool = False) -> None:
        remember(self._library.disk, folder, watched=watched, rival=rival)
        self.start()

    def close(self) -> None:
        self._follow({})

    def _follow(self, folders: dict[str, bool]) -> None:
        with self._lock:
            ended = [
                self._running.pop(folder)
                for folder, (watch, _) in list(self._running.items())
                if folders.get(folder) != watch.rival
            ]
            for watch in (
                Watch(folder, rival) for folder, rival in folders.items() if folder not in self._running
            ):
                thread = threading.Thread(target=watch.follow, args=[self._library], daemon=True)
                self._running[watch.folder] = watch, thread
                thread.start()
        for watch, _ in ended:
            watch.stop.set()
        for _, thread in ended:
            thread.join(_ENDING_S)


WATCHER = web.AppKey("watcher", Watcher)
