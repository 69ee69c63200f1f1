"""The watched folders, each followed by a thread for as long as the app runs."""

import logging
import threading
from dataclasses import dataclass, field

from aiohttp import web

from speedstats.errors import FileError, SpeedstatsError, file_error
from speedstats.language import message
from speedstats.library import Library, watching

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

    def is_rivals(self, library: Library) -> bool:
        return watching.is_rivals(library.disk, self.folder, told=self.rival)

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
            latest = {str(error): error for error in (*self.errors, *summary.errors)}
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

    def start(self) -> None:
        self._follow(watching.watched_folders(self._library.disk))

    def change(self, folder: str, *, watched: bool, rival: bool = False) -> None:
        watching.remember(self._library.disk, folder, watched=watched, rival=rival)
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
