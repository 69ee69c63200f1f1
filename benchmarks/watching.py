"""The processor time of a watch, with its workers, beside one import of the same files."""

import json
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import ROOT, Timer, best_times, corpus, speedstats, verdict

_FILES = 400
_BETWEEN_FILES_S = 0.005  # as from a stick, so that the watch sees them come


def _processor_time(work: Timer, *made: Path) -> Timer:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def timer() -> float:
        for folder in made:
            shutil.rmtree(folder, ignore_errors=True)
        before = used()
        work()
        return used() - before

    return timer


def _watch(files: list[Path], folder: Path, library: Path) -> float:
    folder.mkdir()
    command = [sys.executable, "-m", "speedstats", "import", "--watch", "--json", "--library"]
    with subprocess.Popen(
        [*command, str(library), str(folder)],
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as watch:
        assert watch.stdout
        added = json.loads(watch.stdout.readline())["added"]
        for file in files:
            shutil.copy(file, folder)
            time.sleep(_BETWEEN_FILES_S)
        while added < len(files):
            added += json.loads(watch.stdout.readline())["added"]
        watch.send_signal(signal.SIGINT)
    return 0.0


def run() -> Iterator[bool]:
    replays = sorted((corpus() / "career/replays").rglob("*.avf"))
    with tempfile.TemporaryDirectory() as name:
        source, folder, library = (Path(name, part) for part in ("source", "watched", "library"))
        source.mkdir()
        files = [
            Path(shutil.copy(replays[index * len(replays) // _FILES], source / f"{index}.avf"))
            for index in range(_FILES)
        ]
        watched, imported = best_times(
            _processor_time(lambda: _watch(files, folder, library), folder, library),
            _processor_time(speedstats("import", source, "--library", library), library),
        )
        yield verdict(
            "processor time of 400 files copied into a watched folder / import", watched, imported, 2
        )
