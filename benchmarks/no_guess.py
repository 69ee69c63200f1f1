"""Dealing dense boards that need no guess, beside `import pandas`."""

import time
from collections.abc import Iterator
from functools import partial

from benchmarks.harness import best_times, process, verdict
from speedstats import deal_no_guess


def _slowest(width: int, height: int, mines: int) -> float:
    times = []
    for seed in range(1, 21):
        start = time.perf_counter()
        deal_no_guess(width, height, mines, seed=seed, first_click=(8, 8))
        times.append(time.perf_counter() - start)
    return max(times)


def run() -> Iterator[bool]:
    sizes = (16, 16, 80), (30, 16, 130), (9, 9, 35), (30, 16, 200)
    pandas, *ours = best_times(process("-c", "import pandas"), *(partial(_slowest, *size) for size in sizes))
    for size, seconds in zip(sizes, ours, strict=True):
        yield verdict("deal {}x{} with {}, slowest of 20 / import pandas".format(*size), seconds, pandas, 1)
