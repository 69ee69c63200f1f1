"""The least clicks of the career's expert boards, the lost clicks of its games, and the hardest boards."""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

import speedstats as ss
from benchmarks.harness import ROOT, corpus, python, verdict
from benchmarks.limits import CAP_BYTES

LATTICE = (
    "?b=3&m=00000094i94i00000000000094i94i00000000000094i94i00000000000094i94i00000000000094i94i94i94i000000"
)
LARGE = ((50, 50, 500), (255, 255, 13_000))
HARD_S = 30


def _seconds(work: Callable[[Any], object], source: object) -> float:
    """Processor time, which a busy machine disturbs least."""
    start = time.process_time()
    work(source)
    return time.process_time() - start


def _import_pandas() -> float:
    return float(python("-c", "import time, pandas; print(time.thread_time())"))


def _hard_board(source: object) -> float:
    """The processor time of the whole command, under a cap on memory."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(
        [sys.executable, "-m", "speedstats", "clicks", str(source), "--json"],
        stdout=subprocess.PIPE,
        check=True,
        cwd=ROOT,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES)),
    )
    after, found = resource.getrusage(resource.RUSAGE_CHILDREN), json.loads(done.stdout)
    print(f"       {found['least_clicks']} clicks, ZiNi {found['zini']}, proven: {found['proven']}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run() -> Iterator[bool]:
    files = sorted((corpus() / "career/replays/expert").iterdir())
    solves, imports, games = [], [], {}
    for index, file in enumerate(files):
        run = ss.read(file)
        solves.append(_seconds(ss.least_clicks, run.board))
        if index % 20 == 0:
            games[index] = _seconds(ss.lost_clicks, run)
            imports.append(_import_pandas())
    pandas = float(np.median(imports))
    print(f"       median {np.median(solves):.3f} s, slowest {max(solves):.3f} s")
    yield verdict("least clicks, mean / import pandas", float(np.mean(solves)), pandas, 0.25)
    yield verdict(
        "least clicks, 95th percentile / import pandas", float(np.percentile(solves, 95)), pandas, 0.8
    )
    same_boards = float(np.mean([solves[index] for index in games]))
    yield verdict("lost clicks of a game / least clicks", float(np.mean([*games.values()])), same_boards, 30)

    yield verdict("the lattice", _hard_board(LATTICE), HARD_S, 1)
    with tempfile.TemporaryDirectory() as folder:
        for width, height, mines in LARGE:
            board, file = ss.deal(width, height, mines, seed=1), Path(folder, "board.json")
            first_click = 0, ss.EventType.LEFT, *board.xy(board.layout.index(0))
            ss.write(ss.Run(board, ss.Events.of([first_click])), file, force=True)
            yield verdict(f"{width}x{height} with {mines} mines", _hard_board(file), HARD_S, 1)
