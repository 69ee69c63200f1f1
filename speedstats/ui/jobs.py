"""Long work, done in the background while a page shows how far it is."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import BrokenExecutor, Future, wait
from contextlib import ExitStack, suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from multiprocessing import Pipe
from time import monotonic
from typing import Any, Generic, TypeVar

from speedstats.workers import OnProgress, get_ready

T = TypeVar("T")

_MOST_KEPT = 24


class Cancelled(Exception):
    """Raised inside a job's work, at its next report of progress."""


@dataclass
class Job(Generic[T]):
    outcome: "Future[T]" = field(default_factory=Future)
    done: int = 0
    total: int = 0
    cancelled: bool = False
    asked_at: float = field(default_factory=monotonic)
    """When a page last wanted it."""

    def report(self, done: int, total: int) -> None:
        if self.cancelled:
            raise Cancelled
        self.done, self.total = done, total

    def run(self, work: Callable[[OnProgress], T]) -> None:
        try:
            self.outcome.set_result(work(self.report))
        except Exception as error:
            self.outcome.set_exception(error)


class Jobs:
    """The jobs under way, and the latest finished ones."""

    def __init__(self) -> None:
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Job[Any] | None:
        return self._jobs.get(key)

    def start(self, key: Hashable, work: Callable[[OnProgress], T]) -> Job[T]:
        """The job of this key, which is started if there is none."""
        with self._lock:
            if key not in self._jobs:
                self._jobs[key] = job = Job[T]()
                threading.Thread(target=copy_context().run, args=[job.run, work], daemon=True).start()
            self._jobs.move_to_end(key)
            self._jobs[key].asked_at = monotonic()
            for old in [old for old, job in self._jobs.items() if job.outcome.done()][:-_MOST_KEPT]:
                del self._jobs[old]
            return self._jobs[key]

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._jobs.pop(key, None)

    def cancel_all(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.cancelled = True


_LOOK_EVERY_S = 0.05
_reports: list[Any] = []
"""In the worker: its end of the pipe for progress."""


def apart(work: Callable[[OnProgress], T], progress: OnProgress) -> T:
    """`work` and its result must pickle. If `progress` raises, the process ends at once."""
    import loky  # type: ignore[import-untyped]

    with ExitStack() as closing, suppress(BrokenExecutor):
        lifeline, holding, heard, told = map(closing.enter_context, (*Pipe(False), *Pipe(False)))
        try:
            pool = closing.enter_context(
                loky.ProcessPoolExecutor(1, initializer=_begin, initargs=(lifeline, told))
            )
            answer = pool.submit(_do, work)
        except (OSError, NotImplementedError):
            return work(progress)
        counts = 0, 0
        try:
            while not wait([answer], _LOOK_EVERY_S).done:
                while heard.poll():
                    counts = heard.recv()
                progress(*counts)
        except BaseException:
            holding.close()
            raise
        result: T = answer.result()
        return result
    return work(progress)  # the process died, and here any error is seen for what it is


def _begin(lifeline: Any, told: Any) -> None:
    get_ready(lifeline)
    _reports.append(told)


def _do(work: Callable[[OnProgress], T]) -> T:
    return work(lambda done, total: _reports[0].send((done, total)))
