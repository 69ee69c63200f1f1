"""Reading and replaying beside ms_toollib, and the start-up of `analyze`."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import careers
from benchmarks.harness import best_times, corpus, loop, process, speedstats, verdict


def _beside_peer(whose: str, experts: Path) -> Iterator[bool]:
    jobs = ("our_counts", "our_counts_and_zini", "peer_analyse")
    counts, with_zini, peer = best_times(*(loop(job, experts) for job in jobs))
    yield verdict(f"{whose}: read, replay, 3BV, clicks and path / ms_toollib", counts, peer, 0.33)
    yield verdict(f"{whose}: the same with both ZiNis / ms_toollib", with_zini, peer, 0.55)


def run() -> Iterator[bool]:
    yield from _beside_peer("the career's expert games", corpus() / "career/replays/expert")
    with tempfile.TemporaryDirectory() as name:
        yield from _beside_peer("the cup's expert games", careers.cup_replays(Path(name), 7_000) / "expert")
    one_file = speedstats("analyze", corpus() / "formats/expert_flagging.avf")
    yield verdict(
        "analyze one file / import pandas", *best_times(one_file, process("-c", "import pandas")), 1
    )
