"""Sharing work among the cores.

`multiprocessing` starts a Windows worker by importing the user's script again, which breaks in a
notebook or an unguarded script. loky's workers do not.
"""

from __future__ import annotations

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Generic, TypeVar

from speedstats.errors import SpeedstatsError
from speedstats.language import message
from speedstats.quiet import quiet_libraries

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
OnProgress = Callable[[int, int], None]
"""Told how many files or games are done, and of how many."""

_MOST_WORKERS = 7  # each takes 40 MB, and beyond this the disk sets the pace
_HELD_EACH = 16  # enough to keep a worker busy while an import commits
_GIVEN_EACH = 2  # one to do, and one to go on with


@dataclass
class _Job(Generic[Task, Outcome]):
    task: Task
    answer: Future[Outcome]


class Workers:
    """Processes that help this one. They start when a second task turns up, or on `start`."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count
        self._pool: Executor | None = None
        self._carriers: Executor | None = None
        self._closing = ExitStack()

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.close()
        self._pool, self._count = None, 0

    def start(self, module: str) -> None:
        """Have the workers load this module now, while the caller is still getting ready."""
        from multiprocessing import Pipe

        import loky  # type: ignore[import-untyped]

        if self._count is None:
            self._count = min(loky.cpu_count() - 1, _MOST_WORKERS)
        if self._pool or not self._count:
            return
        with own_errors(starting=True):
            lifeline, _ = map(self._closing.enter_context, Pipe(duplex=False))
            pool = loky.ProcessPoolExecutor(
                self._count, initializer=get_ready, initargs=(lifeline,), env={"OPENBLAS_NUM_THREADS": "1"}
            )
            self._closing.enter_context(pool).submit(_load, module)
            # Each thread takes one task to the pool and waits. The rest stay where they can be taken back.
            self._pool, self._carriers = pool, ThreadPoolExecutor(_GIVEN_EACH * self._count)
            self._closing.callback(self._carriers.shutdown, cancel_futures=True)

    def map(
        self,
        function: Callable[[Task], Outcome],
        tasks: Iterable[Task],
        is_large: Callable[[Task], bool] = lambda _: False,
    ) -> Iterator[tuple[Task, Outcome]]:
        """Each task with its outcome, in order. Only a few tasks are held at a time, and one large one.

        The workers go on with the held tasks while the caller is busy. Rather than wait for them,
        this process takes the first task that nobody has begun.
        """
        held: deque[_Job[Task, Outcome]] = deque()

        def oldest() -> tuple[Task, Outcome]:
            for job in held:
                if held[0].answer.done():
                    break
                if job.answer.cancel():
                    job.answer = Future()
                    job.answer.set_result(function(job.task))
            job = held.popleft()
            with own_errors():
                return job.task, job.answer.result()

        for task in tasks:
            if held and not held[-1].answer.done():  # a task is shared only once another follows it
                self._share(function, held[-1])
            held.append(_Job(task, Future()))
            room = 0 if is_large(task) else 1 + _HELD_EACH * (self._count or 0)
            while held and (held[0].answer.done() or len(held) > room):
                yield oldest()
        while held:
            yield oldest()

    def _share(self, function: Callable[[Task], Outcome], job: _Job[Task, Outcome]) -> None:
        self.start(function.__module__)
        if (pool := self._pool) and self._carriers:
            job.answer = self._carriers.submit(lambda: pool.submit(function, job.task).result())


@contextmanager
def own_errors(*, starting: bool = False) -> Iterator[None]:
    """Turn loky's failures into one line. Once the work has started, an `OSError` is the work's own."""
    try:
        yield
    except (BrokenExecutor, OSError, NotImplementedError) as error:
        if not (starting or isinstance(error, BrokenExecutor)):
            raise
        cause = (
            message("speedstats could not start a second process ({reason})", reason=str(error))
            if starting
            else message("a second process of speedstats stopped before its work was done")
        )
        remedy = message(
            "close other programs, check that no antivirus program blocks speedstats, and try again"
        )
        raise SpeedstatsError(cause, remedy) from error


def _load(module: str) -> None:
    import_module(module)
    gc.freeze()  # or Python would search all that it loaded on its way out, while the parent waits


def get_ready(lifeline: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent is killed."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    quiet_libraries()
    gc.set_threshold(50_000)  # a task makes many small objects and hardly any cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
