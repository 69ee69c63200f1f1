"""Sharing work among the cores.

`multiprocessing` starts a Windows worker by importing the user's script again, which breaks in a
notebook or an unguarded script. These workers are plain processes that import only speedstats.
"""

from __future__ import annotations

import gc
import os
import pickle
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

_MOST_WORKERS = 7  # each takes 40 MB, and beyond this the disk sets the pace
_QUEUED = 12
_START = "import sys; sys.path[:] = sys.argv[2:]; from speedstats.workers import serve; serve(sys.argv[1])"


def spare_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return min((len(affinity(0)) if affinity else os.cpu_count() or 1) - 1, _MOST_WORKERS)


class _Worker:
    def __init__(self, module: str) -> None:
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, module, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            pipesize=2**20,  # where it can be set, a whole task passes with one switch of threads
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        # One thread sends while another waits for answers, so the worker always has its next task.
        self._sender, self._receiver = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._answers: list[Future[Any]] = []

    def has_room(self) -> bool:
        self._answers = [answer for answer in self._answers if not answer.done()]
        return len(self._answers) < _QUEUED and self.process.poll() is None

    def submit(self, function: Callable[[Task], Outcome], task: Task) -> Future[Outcome]:
        self._sender.submit(_send, self.process.stdin, (function, task))
        self._answers.append(self._receiver.submit(_receive, self.process.stdout))
        return self._answers[-1]

    def close(self) -> None:
        self.process.kill()
        self._sender.shutdown(cancel_futures=True)
        self._receiver.shutdown(cancel_futures=True)
        with suppress(OSError):
            self.process.__exit__(None, None, None)
        self.process.wait()


class Workers:
    """Processes that help this one. They start when a second task turns up, or on `start`."""

    def __init__(self, count: int | None = None) -> None:
        self._count = spare_cores() if count is None else count
        self._workers: list[_Worker] = []

    def __enter__(self) -> Workers:
        return self

    def __exit__(self, *_: object) -> None:
        while self._workers:
            self._workers.pop().close()

    def start(self, module: str) -> None:
        """Have the workers load this module now, while the caller is still getting ready."""
        count, self._count = self._count, 0
        with suppress(OSError):  # with no workers, this process does it all
            self._workers.extend(_Worker(module) for _ in range(count))

    def map(
        self,
        function: Callable[[Task], Outcome],
        tasks: Iterable[Task],
        is_large: Callable[[Task], bool] = lambda _: False,
    ) -> Iterator[tuple[Task, Outcome]]:
        """Each task with its outcome, in order. Only a few tasks are held at a time, and one large one."""
        waiting: deque[tuple[Task, Future[Outcome]]] = deque()

        def oldest() -> tuple[Task, Outcome]:
            task, answer = waiting.popleft()
            # If a worker died, its task is done here, where any error is seen for what it is.
            return task, function(task) if answer.exception() else answer.result()

        for index, task in enumerate(tasks):
            if index == 1:
                self.start(function.__module__)
            if worker := next((worker for worker in self._workers if index and worker.has_room()), None):
                answer = worker.submit(function, task)
            else:
                answer = _done(function(task))
            waiting.append((task, answer))
            room = 0 if is_large(task) else 16 + _QUEUED * len(self._workers)
            while waiting and (waiting[0][1].done() or len(waiting) > room):
                yield oldest()
        for position in reversed(range(len(waiting))):  # meet the workers halfway; never wait idle
            task, answer = waiting[position]
            if not answer.done():
                waiting[position] = task, _done(function(task))
        while waiting:
            yield oldest()


def _done(outcome: Outcome) -> Future[Outcome]:
    answer: Future[Outcome] = Future()
    answer.set_result(outcome)
    return answer


def _send(pipe: Any, message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    pipe.write(len(data).to_bytes(8, "big"))
    pipe.write(data)
    pipe.flush()


def _receive(pipe: Any) -> Any:
    return pickle.loads(pipe.read(int.from_bytes(pipe.read(8), "big")))


def serve(module: str) -> None:
    """A worker's life: tasks in, outcomes out, until its input closes."""
    gc.set_threshold(50_000)
    import_module(module)
    with ThreadPoolExecutor(1) as reader, ThreadPoolExecutor(1) as writer, suppress(EOFError):
        try:
            message = reader.submit(_receive, sys.stdin.buffer)
            while True:
                function, task = message.result()
                message = reader.submit(_receive, sys.stdin.buffer)
                writer.submit(_send, sys.stdout.buffer, function(task))
        finally:
            os._exit(0)  # the reader may be waiting for a task that will never come
