"""Reviewing the career's expert games, beside ms_toollib's pluck pass."""

from collections.abc import Iterator

from benchmarks.harness import best_times, corpus, loop, verdict


def run() -> Iterator[bool]:
    experts = corpus() / "career/replays/expert"
    # One round, as the peer alone takes over a minute.
    ours, peer = best_times(loop("our_review", experts), loop("peer_pluck", experts), rounds=1)
    yield verdict("review the expert games / ms_toollib's pluck", ours, peer, 1 / 4)
