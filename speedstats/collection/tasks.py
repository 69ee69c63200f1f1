"""The imports that pages have started, kept while they run, ask, or may be looked at again."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

from aiohttp import web

from speedstats.collection.watcher import WATCHER, Watch, Watcher
from speedstats.errors import LibraryError
from speedstats.formats.histories import HistoryOptions
from speedstats.language import message
from speedstats.library.attended_import import AttendedImport
from speedstats.library.questions import Question
from speedstats.ui.jobs import Job
from speedstats.ui.visit import Visit
from speedstats.workers import OnProgress

_MOST_KEPT = 10
PATIENCE_S = 0.5


@dataclass
class Task:
    work: AttendedImport
    job: Job[None]
    watcher: Watcher
    left_out: list[str] = field(default_factory=list)
    """The tables whose question the user did not want to answer."""
    has_asked: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def watches(self) -> bool:
        return self.work.watched

    @property
    def watch(self) -> Watch | None:
        return self.watcher.watch_of(str(self.work.paths[0])) if self.watches else None

    @property
    def is_open(self) -> bool:
        """Something of it would be lost with the app. A watched folder keeps its own questions."""
        return not self.job.outcome.done() or (not self.watches and bool(self.work.held))

    @property
    def held(self) -> list[Question]:
        """The tables that wait for an answer. Those of a watched folder change with their files."""
        if self.watches:
            self.work.hold_only(self.watch.held if self.watch else [])
        self.has_asked |= bool(self.work.held)
        return self.work.held

    def table(self, id: str) -> Question | None:
        """One that is held or stored."""
        tables = [*self.held, *self.work.own_tables] if self.job.outcome.done() else []
        return next((table for table in tables if table.id == id), None)

    def answer(self, question: Question, options: HistoryOptions | None) -> None:
        """None leaves the table out."""
        if options:
            self.work.answer(question, options)
        else:
            is_stored = self.work.is_stored(question)
            self.work.leave_out(question)
            self.left_out += [] if is_stored else [question.table.name]
        if watch := self.watch:
            watch.answered(question, [one for one in self.work.held if one.id == question.id])


TASKS = web.AppKey("imports", dict[str, Task])


def start(visit: Visit, work: AttendedImport, run: Callable[[OnProgress], None]) -> str:
    """The address of the import's page. A short import is done by then."""
    tasks, key = visit.request.config_dict[TASKS], secrets.token_hex(4)
    for old in [old for old, task in list(tasks.items()) if not task.is_open][:-_MOST_KEPT]:
        tasks.pop(old, None)
    job = visit.app.jobs.start(("import", key), run)
    tasks[key] = Task(work, job, visit.request.config_dict[WATCHER])
    job.ends_within(PATIENCE_S)
    return f"/library/import/{key}"


def task_of(visit: Visit) -> Task:
    task: Task | None = visit.request.config_dict[TASKS].get(visit.request.match_info["key"])
    if task is None:
        remedy = message("look at the list of imports").settled_by("imports")
        raise LibraryError(message("this import is over"), remedy)
    return task
