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
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import ExitStack, suppress
from importlib import import_module
from typing import Any, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")
OnProgress = Callable[[int, int], None]
"""Told how many files or games are done, and of how many."""

_MOST_WORKERS = 7  # each takes 40 MB, and beyond this the disk sets the pace
_HELD_EACH = 16


class Workers:
    """Processes that help this one. They start when a second task turns up, or on `start`."""

    def __init__(self, count: int | None = None) -> None:
        self._count = count
        self._pool: Executor | None = None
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
        with suppress(OSError, NotImplementedError):  # with no workers, this process does it all
            lifeline, _ = map(self._closing.enter_context, Pipe(duplex=False))
            pool = loky.ProcessPoolExecutor(
                self._count, initializer=get_ready, initargs=(lifeline,), env={"OPENBLAS_NUM_THREADS": "1"}
            )
            self._closing.enter_context(pool).submit(_load, module)
            self._pool = pool

    def map(
        self,
        function: Callable[[Task], Outcome],
        tasks: Iterable[Task],
        is_large: Callable[[Task], bool] = lambda _: False,
        queued_each: int = 4,
    ) -> Iterator[tuple[Task, Outcome]]:
        """Each task with its outcome, in order. Only a few tasks are held at a time, and one large one.

        A worker is given `queued_each` tasks in advance, and fewer near the end, so that all finish together.
        """
        waiting: deque[tuple[Task, Future[Outcome]]] = deque()

        def oldest() -> tuple[Task, Outcome]:
            task, answer = waiting.popleft()
            # If a worker died, its task is done here, where any error is seen for what it is.
            return task, function(task) if answer.exception() else answer.result()

        for index, (task, following) in enumerate(_looking_ahead(tasks, queued_each, is_large)):
            if index == 1:
                self.start(function.__module__)
            count = self._count or 0
            has_room = sum(not answer.done() for _, answer in waiting) < following * count
            waiting.append((task, self._begin(function, task, share=has_room)))
            room = 0 if is_large(task) else _HELD_EACH * (count + 1)
            while waiting and (waiting[0][1].done() or len(waiting) > room):
                yield oldest()
        while waiting:
            yield oldest()

    def _begin(self, function: Callable[[Task], Outcome], task: Task, *, share: bool) -> Future[Outcome]:
        if share and self._pool:
            with suppress(BrokenExecutor):
                return self._pool.submit(function, task)
        answer: Future[Outcome] = Future()
        answer.set_result(function(task))
        return answer


def _looking_ahead(
    tasks: Iterable[Task], most: int, is_large: Callable[[Task], bool]
) -> Iterator[tuple[Task, int]]:
    """Each task, and how many are known to follow it. Nothing is read beyond a large one.

    The view ahead grows by degrees, so that the first tasks do not wait for it.
    """
    ahead: deque[Task] = deque()
    for read, task in enumerate(tasks):
        ahead.append(task)
        while len(ahead) > (0 if is_large(task) else min(most, 1 + read // 2)):
            yield ahead.popleft(), len(ahead)
    while ahead:
        yield ahead.popleft(), len(ahead)


def _load(module: str) -> None:
    import_module(module)


def get_ready(lifeline: Any) -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent is killed."""

    def end_with_parent() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    gc.set_threshold(50_000)  # a task makes many small objects and hardly any cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
