"""Scoring the real cup, beside importing the same entries."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from benchmarks.harness import ROOT, ROUNDS, best_times, corpus, speedstats, verdict

MOST_MB = 600


def _resident_kb(process: str) -> int:
    """With that of all its workers."""
    with suppress(OSError):  # it has just ended
        status = Path(f"/proc/{process}/status").read_text().splitlines()
        own = sum(int(line.split()[1]) for line in status if line.startswith("VmRSS"))
        lists = Path(f"/proc/{process}/task").glob("*/children")
        return own + sum(_resident_kb(child) for file in lists for child in file.read_text().split())
    return 0


def _peak_mb(*args: object) -> float:
    command, peak = [sys.executable, "-m", "speedstats", *map(str, args)], 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=ROOT) as process:
        while process.poll() is None:
            peak = max(peak, _resident_kb(str(process.pid)))
            time.sleep(0.02)
    assert process.returncode == 0
    return peak / 1024


def run() -> Iterator[bool]:
    entries = corpus() / "cup/entries"
    with tempfile.TemporaryDirectory() as name:
        library = Path(name, "library")
        scoring = (
            "contest",
            entries,
            "--token",
            "G34125",
            "--library",
            library,
            "--out",
            Path(name, "cup.html"),
        )

        def importing() -> float:
            shutil.rmtree(library, ignore_errors=True)
            return speedstats("import", entries, "--library", library)()

        ours, imported = best_times(speedstats(*scoring), importing, rounds=min(ROUNDS, 2))
        yield verdict("score the cup and save its page / import it", ours, imported, 1)
        yield verdict("peak memory of all its processes together", _peak_mb(*scoring), MOST_MB, 1, "MB")
