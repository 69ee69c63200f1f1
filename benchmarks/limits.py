"""How soon a file past a limit is refused, under a cap on memory."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks import oversized
from benchmarks.harness import ROOT, best_times, verdict

CAP_BYTES = 10**9
REFUSAL_S = 2


def _refusal(command: str, file: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-m", "speedstats", *command.split(), file, "--library", file.parent / "library"],
        capture_output=True,
        encoding="utf-8",
        cwd=ROOT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES)),
    )
    # Running out of memory is one line too, but it names no file.
    if done.returncode != 1 or not done.stderr.startswith(f"error: {file}") or done.stderr.count("\n") > 1:
        sys.exit(f"{file.name} was not refused:\n{done.stderr[:1000]}")
    return time.perf_counter() - start


def run() -> Iterator[bool]:
    times = {}
    with tempfile.TemporaryDirectory() as name:
        for label, (command, make) in oversized.FILES.items():
            (file := Path(name, label)).write_bytes(make())
            (times[label],) = best_times(partial(_refusal, command, file), rounds=2)
            file.unlink()
    slowest = max(times, key=times.__getitem__)
    yield verdict(f"the slowest of {len(times)} refusals ({slowest})", times[slowest], REFUSAL_S, 1)
