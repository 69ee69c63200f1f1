"""`profile` beside `coach` on the same real wins, before and after they have been reviewed."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import Timer, best_times, corpus, speedstats, verdict


def run() -> Iterator[bool]:
    with tempfile.TemporaryDirectory() as name:
        library = Path(name) / "library"
        speedstats("import", corpus() / "career/replays/expert", "--library", library)()
        games = "--result", "won", "--style", "FL", "--library", library
        profile, coach = speedstats("profile", *games), speedstats("coach", *games)

        def first_time(timer: Timer) -> Timer:
            def timed() -> float:
                shutil.rmtree(library / "cache", ignore_errors=True)
                return timer()

            return timed

        # Both then spend nearly all their time on the same reviews, so this ratio stays near 1.
        yield verdict(
            "profile / coach, first time", *best_times(*map(first_time, (profile, coach)), rounds=2), 1
        )
        yield verdict("profile / coach, games reviewed", *best_times(profile, coach), 1)
