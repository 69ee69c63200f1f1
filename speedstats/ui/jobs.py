"""The one runner of the app's long work, which goes on in the background while a page shows how far it is."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from contextlib import ExitStack
from contextvars import copy_context
from dataclasses import dataclass, field
from multiprocessing import Pipe
from time import monotonic
from typing import Any, Generic, TypeVar

from speedstats.workers import OnProgress, get_ready, own_errors

T = TypeVar("T")

_MOST_KEPT = 24
_LOOK_EVERY_S = 0.05
_LEFT_AFTER_S = 5.0
"""A page that has not asked for a job in this time has been left."""


class Cancelled(Exception):
    """Raised inside a job's work, at its next report of progress."""


@dataclass
class Job(Generic[T]):
    work: Callable[[OnProgress], T]
    version: Hashable
    """Of what it works from."""
    while_asked: bool
    """Whether it stops when its page is left."""
    outcome: "Future[T]" = field(default_factory=Future)
    done: int = 0
    total: int = 0
    begun: bool = False
    cancelled: bool = False
    seen_ended: bool = False
    asked_at: float = field(default_factory=monotonic)
    """When a page last wanted it."""

    def report(self, done: int, total: int) -> None:
        if self.cancelled or (self.while_asked and self._is_left):
            raise Cancelled
        self.done, self.total = done, total

    def ends_within(self, seconds: float) -> bool:
        self.seen_ended = bool(wait([self.outcome], seconds).done)
        return self.seen_ended

    def follow(self, progress: OnProgress) -> None:
        """For another job that waits for this one, and shows this one's progress meanwhile."""
        while not wait([self.outcome], _LOOK_EVERY_S).done:
            progress(self.done, self.total)

    @property
    def is_spent(self) -> bool:
        """A failure stands until a page has had it and has been left.

        A waiting page asks twice for its end: once to learn of it, and once to load it.
        """
        error = self.outcome.exception() if self.outcome.done() else None
        return isinstance(error, Cancelled) or (error is not None and self.seen_ended and self._is_left)

    @property
    def _is_left(self) -> bool:
        return monotonic() - self.asked_at > _LEFT_AFTER_S


class Jobs:
    """The jobs under way, and the latest finished ones."""

    def __init__(self) -> None:
        self._jobs: OrderedDict[Hashable, Job[Any]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> Job[Any] | None:
        return self._jobs.get(key)

    def start(
        self,
        key: Hashable,
        work: Callable[[OnProgress], T],
        version: Hashable = None,
        *,
        while_asked: bool = False,
    ) -> Job[T]:
        """The job of this key and version, which is started if there is none.

        A new version waits for the one under way, and only the newest is done then.
        Otherwise each game of a sitting would start another process.
        """
        with self._lock:
            job = self._jobs.get(key)
            if job and not (job.begun or job.outcome.done()):
                job.work, job.version = work, version
            elif job is None or job.version != version or job.is_spent:
                before, job = job, Job(work, version, while_asked)
                threading.Thread(
                    target=copy_context().run, args=[self._run, job, before], daemon=True
                ).start()
            job.asked_at, job.seen_ended = monotonic(), job.outcome.done()
            self._jobs[key] = job
            self._jobs.move_to_end(key)
            for old in [old for old, kept in self._jobs.items() if kept.outcome.done()][:-_MOST_KEPT]:
                del self._jobs[old]
            return job

    def _run(self, job: Job[T], before: Job[T] | None) -> None:
        try:
            if before:
                before.follow(job.report)
            with self._lock:
                job.begun = True
            job.outcome.set_result(job.work(job.report))
        except Exception as error:
            if before:
                before.cancelled = True  # it is no longer in the list, so nothing else would stop it
            job.outcome.set_exception(error)

    def cancel_all(self) -> None:
        with self._lock:
            for job in self._jobs.values():
                job.cancelled = True


_reports: list[Any] = []
"""In the worker: its end of the pipe for progress."""


def apart(work: Callable[[OnProgress], T], progress: OnProgress) -> T:
    """Do a job's work in another process, so that a player's clicks do not wait for it.

    `work` and its result must pickle. If `progress` raises, the process ends at once.
    """
    import loky  # type: ignore[import-untyped]

    with ExitStack() as closing:
        with own_errors(starting=True):
            lifeline, holding, heard, told = map(closing.enter_context, (*Pipe(False), *Pipe(False)))
            pool = loky.ProcessPoolExecutor(1, initializer=_begin, initargs=(lifeline, told))
            answer: Future[T] = closing.enter_context(pool).submit(_do, work)
        counts = 0, 0
        try:
            while not wait([answer], _LOOK_EVERY_S).done:
                while heard.poll():
                    counts = heard.recv()
                progress(*counts)
        except BaseException:
            holding.close()
            raise
        with own_errors():
            return answer.result()


def _begin(lifeline: Any, told: Any) -> None:
    get_ready(lifeline)
    _reports.append(told)


def _do(work: Callable[[OnProgress], T]) -> T:
    return work(lambda done, total: _reports[0].send((done, total)))
