"""`progress --out` on the real career and on 100,000 runs, beside loading pandas and pyplot."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import careers
from benchmarks.harness import best_times, process, speedstats, verdict


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        for runs, most in ((8_275, 2), (100_000, 4)):
            library = careers.library_of(work / f"library{runs}", runs)
            ours, imports = best_times(
                speedstats("progress", "--out", work / "progress.png", "--library", library),
                process("-c", "import pandas, matplotlib.pyplot"),
            )
            yield verdict(f"progress --out on {runs:,} runs / import pandas and pyplot", ours, imports, most)
