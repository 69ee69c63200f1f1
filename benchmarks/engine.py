"""Reading and replaying beside ms_toollib, and the start-up of `analyze`."""

from collections.abc import Iterator

from benchmarks.harness import best_times, corpus, loop, process, speedstats, verdict


def run() -> Iterator[bool]:
    experts = corpus() / "career/replays/expert"
    jobs = ("our_counts", "our_counts_and_zini", "peer_analyse")
    counts, with_zini, peer = best_times(*(loop(job, experts) for job in jobs))
    yield verdict("read, replay, 3BV, clicks and path / ms_toollib", counts, peer, 1 / 3)
    yield verdict("the same with both ZiNis / ms_toollib", with_zini, peer, 1)
    one_file = speedstats("analyze", corpus() / "formats/expert_flagging.avf")
    yield verdict(
        "analyze one file / import pandas", *best_times(one_file, process("-c", "import pandas")), 1.2
    )
