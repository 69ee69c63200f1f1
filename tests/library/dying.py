"""A process that dies in the middle of a change to a library."""

import itertools
import multiprocessing
import os
import stat
import sys
from pathlib import Path

from speedstats import Library

KILLED = 9

# Some hundreds of these run, and a fork spares each the time to load speedstats. It is safe only on Linux.
_processes = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")


def die_at(step, library, games, change="library.add(games)"):
    """The exit code: `KILLED`, or 0 if the change has fewer steps.

    Each file that is written has three steps: half there, whole, and in its place.
    """
    child = _processes.Process(target=_change, args=(step, library.folder, str(games), change))
    child.start()
    child.join()
    return child.exitcode


def _change(last_step, folder, games, change):
    steps, fsync, replace = itertools.count(), os.fsync, Path.replace

    def step(last_act=lambda: None):
        if next(steps) == last_step:
            last_act()
            os._exit(KILLED)

    def dying_fsync(handle):
        if stat.S_ISREG(os.fstat(handle).st_mode):
            step(lambda: os.ftruncate(handle, os.fstat(handle).st_size // 2))
        fsync(handle)

    def dying_replace(draft, target):
        step()
        replace(draft, target)
        step()

    os.fsync, Path.replace = dying_fsync, dying_replace
    exec(change, {"library": Library(folder), "games": games})
