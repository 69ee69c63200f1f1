"""One comparison of 200 real Expert wins, whose clicks are stored, beside the time to import pandas."""

import tempfile
import time
from collections.abc import Iterator
from functools import partial

import speedstats as ss
from benchmarks.harness import best_times, corpus, python, verdict

_IMPORT = "import time; start = time.perf_counter(); import pandas; print(time.perf_counter() - start)"


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as folder:
        ss.Library(folder).add(corpus() / "career/replays/expert")

        def comparison(side: dict[str, str]) -> float:
            start = time.perf_counter()
            assert ss.profile(ss.Library(folder), **side).factors  # type: ignore[arg-type]
            return time.perf_counter() - start

        for name, side in (("the field", {}), ("earlier wins", {"split": "2023"})):
            comparison(side)  # it stores the clicks
            times = best_times(partial(comparison, side), lambda: float(python("-c", _IMPORT)))
            yield verdict(f"profile beside {name} / import pandas", *times, 0.5)
