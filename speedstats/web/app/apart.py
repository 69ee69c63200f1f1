"""Work done in a process of its own. In a thread, it would take turns with a game being played."""

from collections.abc import Callable
from concurrent.futures import BrokenExecutor, wait
from contextlib import ExitStack, suppress
from multiprocessing import Pipe
from typing import Any, TypeVar

from speedstats.workers import OnProgress, get_ready

T = TypeVar("T")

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
