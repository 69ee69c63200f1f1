"""`rank` against a table of 100,000 players, beside loading pandas."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import careers
from benchmarks.harness import best_times, process, speedstats, verdict
from tools.make_samples import made_up_ranking

PLAYERS = 100_000


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        table = Path(name) / "ranking.csv"
        table.write_bytes(made_up_ranking(PLAYERS))
        library = careers.library_of(Path(name) / "library", 8_275)
        bests, times, pandas = best_times(
            speedstats("rank", table, "--library", library),
            speedstats("rank", table, "--times", 3, 20, 70, "--library", library),
            process("-c", "import pandas"),
        )
        yield verdict(f"rank against {PLAYERS:,} rows / import pandas", bests, pandas, 2)
        yield verdict(f"rank --times against {PLAYERS:,} rows / import pandas", times, pandas, 2)
