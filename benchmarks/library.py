"""Importing beside an ms_toollib loop, at ten times the size, and using a library of 100,000 runs."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import careers
from benchmarks.harness import Timer, best_times, corpus, cost, process, speedstats, verdict
from speedstats import Library


def _import(source: Path, library: Path, start_from: Path | None = None) -> Timer:
    def timer() -> float:
        shutil.rmtree(library, ignore_errors=True)
        if start_from:
            shutil.copytree(start_from, library)
        return speedstats("import", source, "--library", library)()

    return timer


def _beside_peer(what: str, replays: Path, library: Path) -> bool:
    peer = process("-m", "benchmarks.loops", "peer_figures", replays)
    return verdict(f"import {what} / ms_toollib loop", *best_times(_import(replays, library), peer), 0.9)


def run() -> Iterator[bool]:
    replays = corpus() / "career/replays"
    with tempfile.TemporaryDirectory() as name:
        work = Path(name)
        library = work / "library"
        yield _beside_peer("7,000 replays of the cup", careers.cup_replays(work / "cup", 7_000), library)
        assert len(Library(library)) == 7_000
        yield _beside_peer("2,000 replays of the career", replays, library)
        again, first = best_times(
            speedstats("import", replays, "--library", library), _import(replays, library)
        )
        yield verdict("import them again / the first import", again, first, 0.5)

        tenfold = careers.more_replays(work / "tenfold", 10)
        large, small = best_times(_import(tenfold, library), _import(replays, library), rounds=2)
        yield verdict("import 20,000 replays / 2,000", large, small, 10)
        _, peak = cost("import", tenfold, "--library", work / "new")
        assert len(Library(work / "new")) == 20_000
        yield verdict("peak memory of that import's largest process", peak, 500, 1, "MB")

        stored = careers.library_of(work / "stored", 100_000)
        listing = speedstats("runs", "--level", "expert", "--limit", 20, "--library", stored)
        adding = _import(corpus() / "formats/expert_flagging.avf", library, stored)
        listed, added, pandas = best_times(listing, adding, process("-c", "import pandas"))
        yield verdict("list 20 of 100,000 runs / import pandas", listed, pandas, 2)
        yield verdict("add one replay to 100,000 runs / import pandas", added, pandas, 2)
