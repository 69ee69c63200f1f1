"""Loops over a folder of AVF files. Each runs in its own process, as ms_toollib aborts on bad input."""

import sys
import time
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any

Job = Callable[[str], object]


def peer_analyse() -> Job:
    import ms_toollib

    def job(file: str) -> Any:
        video = ms_toollib.AvfVideo(file)
        video.parse()
        video.analyse()
        return video

    return job


def peer_figures() -> Job:
    """The figures of ours that ms_toollib has too."""
    analyse: Callable[[str], Any] = peer_analyse()
    figures = attrgetter(
        *"rtime bbbv bbbv_solved op isl left right double lce rce dce bbbv_s cl_s ioe corr thrp".split(),
        *"etime rqp qg stnb zini hzini path is_completed player_identifier start_time".split(),
    )

    def job(file: str) -> object:
        video = analyse(file)
        video.current_time = 1e8  # its figures are those of the moment that is being shown
        return figures(video)

    return job


def peer_pluck() -> Job:
    analyse: Callable[[str], Any] = peer_analyse()
    return lambda file: analyse(file).analyse_for_features(["pluck"])


def our_review() -> Job:
    from speedstats import review

    return lambda file: review(file).pluck


def our_counts() -> Job:
    from speedstats import analyze

    def job(file: str) -> Any:
        game = analyze(file)
        return game, game.bbbv, game.left_clicks, game.right_clicks, game.chords, game.path_px

    return job


def our_counts_and_zini() -> Job:
    counts: Callable[[str], Any] = our_counts()

    def job(file: str) -> object:
        game = counts(file)[0]
        return game.zini, game.hzini

    return job


if __name__ == "__main__":
    chosen = globals()[sys.argv[1]]()
    files = [str(file) for file in sorted(Path(sys.argv[2]).rglob("*.avf"))]
    start = time.perf_counter()
    for name in files:
        chosen(name)
    print(time.perf_counter() - start)
