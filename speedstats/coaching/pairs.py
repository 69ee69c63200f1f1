"""Flag-chord pairs that could have been 1.5 clicks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from speedstats.career.selection import Floats
from speedstats.coaching.advice import Advice, Moment
from speedstats.coaching.pace import clear_case
from speedstats.coaching.sample import LEAST_CASES, Sample

_ONE_GESTURE_MS = 600  # after a longer wait, the chord was a new decision


def missed_one_fives(sample: Sample) -> Iterator[Advice]:
    found = [(n, p) for n, play in enumerate(sample.plays) for p in play.pairs if p.ms <= _ONE_GESTURE_MS]
    game, pairs = np.array([n for n, _ in found], np.intp), [pair for _, pair in found]
    joined, gaps = np.array([p.one_five for p in pairs], bool), np.array([p.ms / 1000 for p in pairs])
    cases = np.bincount(game[~joined], minlength=sample.size)
    if not cases.any():
        return

    def mean(values: Floats, chosen: NDArray[np.bool_]) -> Floats:
        sums, counts = (np.bincount(game, v * chosen, sample.size) for v in (values, 1.0))
        return np.asarray(sample.weights @ sums / np.maximum(sample.weights @ counts, 1))

    slow, often = mean(gaps, ~joined), sample.per_board(cases)
    evidence = f"{often[0]:.1f} pairs a game are two full clicks, taking {slow[0]:.2f} s from flag to chord."
    if joined.sum() >= LEAST_CASES:
        quick = mean(gaps, joined)
        saved = slow - quick
        evidence += f" Your 1.5 clicks take {quick[0]:.2f} s."
        method = "The difference between your two kinds of pair, for each that was two full clicks."
    else:
        saved = mean(np.array([pair.held_ms / 1000 for pair in pairs]), ~joined)
        method = (
            "Rough, as you make too few 1.5 clicks to time: it assumes that one saves a press of the right "
            f"button, which takes you {saved[0]:.2f} s."
        )
    if cost := sample.sure(saved * often, cases):
        pair = pairs[index := clear_case(~joined, gaps)]
        shows = (
            f"The flag on ({pair.x}, {pair.y}) is let go, and its chord comes {pair.ms / 1000:.2f} s later."
        )
        yield Advice(
            topic="one_five",
            title="Pairs that could be 1.5 clicks",
            cost_s=cost,
            cases=int(cases.sum()),
            games=int(np.count_nonzero(cases)),
            evidence=evidence,
            method=f"{method} Pairs over {_ONE_GESTURE_MS / 1000} s apart are left out.",
            practice="Keep the right button down after the flag, slide to the number, and click the left.",
            moment=Moment(sample.rows[game[index]]["id"], (pair.t_ms - 300) / 1000, shows),
        )
