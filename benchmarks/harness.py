"""Timing two things in turn, so that a busy machine slows both alike."""

import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

ROUNDS = int(os.environ.get("SPEEDSTATS_ROUNDS", "7"))
ROOT = Path(__file__).parent.parent
_COST = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run([sys.executable, "-m", "speedstats", *sys.argv[1:]], check=True, stdout=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""

Timer = Callable[[], float]
"""Does the work once and gives its seconds."""


def corpus() -> Path:
    folder = os.environ.get("SPEEDSTATS_CORPUS")
    if not folder:
        sys.exit("Set SPEEDSTATS_CORPUS to the folder of real replays.")
    return Path(folder).resolve()


def python(*args: object) -> str:
    command = [sys.executable, *map(str, args)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=ROOT)
    if done.returncode:
        sys.exit(f"{' '.join(command)} failed:\n{done.stderr}")
    return done.stdout


def process(*args: object) -> Timer:
    """A whole Python process, start-up included."""

    def timer() -> float:
        start = time.perf_counter()
        python(*args)
        return time.perf_counter() - start

    return timer


def speedstats(*args: object) -> Timer:
    return process("-m", "speedstats", *args)


def cost(*args: object) -> tuple[float, float]:
    """A command's seconds, and the peak memory of its largest process in MB."""
    seconds, kilobytes = map(float, python("-c", _COST, *args).split())
    return seconds, kilobytes / 1024


def loop(job: str, folder: Path) -> Timer:
    """One of the loops in `loops.py`, which times itself in a process of its own."""
    return lambda: float(python("-m", "benchmarks.loops", job, folder))


def best_times(*timers: Timer, rounds: int = ROUNDS) -> list[float]:
    """Each timer's best round: noise only ever adds time."""
    results = [[timer() for timer in timers] for _ in range(rounds)]
    return [min(times) for times in zip(*results, strict=True)]


def verdict(what: str, ours: float, theirs: float, most: float, unit: str = "s") -> bool:
    """Print our figure as a share of the other's, against the most that it may be."""
    met = ours <= most * theirs
    share = f"{ours / theirs:.2f}x, target at most {most:.2f}x"
    print(
        f"{'met   ' if met else 'MISSED'} {what}: {ours:.3f} against {theirs:.3f} {unit} = {share}",
        flush=True,
    )
    return met
