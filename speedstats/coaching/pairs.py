"""Flag-chord pairs that could have been 1.5 clicks."""

import numpy as np
from numpy.typing import NDArray

from speedstats.career.selection import Floats
from speedstats.coaching.advice import Measured, Moment, Seen
from speedstats.coaching.pace import clear_case
from speedstats.coaching.sample import LEAST_CASES, Cost, Sample
from speedstats.coaching.thresholds import ONE_GESTURE_MS


def missed_one_fives(sample: Sample) -> Cost:
    found = [(n, p) for n, play in enumerate(sample.plays) for p in play.pairs if p.ms <= ONE_GESTURE_MS]
    game, pairs = np.array([n for n, _ in found], np.intp), [pair for _, pair in found]
    joined, gaps = np.array([p.one_five for p in pairs], bool), np.array([p.ms / 1000 for p in pairs])
    cases = np.bincount(game[~joined], minlength=sample.size)

    def mean(values: Floats, chosen: NDArray[np.bool_]) -> Floats:
        sums, counts = (np.bincount(game, v * chosen, sample.size) for v in (values, 1.0))
        return np.asarray(sample.weights @ sums / np.maximum(sample.weights @ counts, 1))

    slow, often = mean(gaps, ~joined), sample.per_board(cases)
    if joined.sum() >= LEAST_CASES:
        quick = mean(gaps, joined)
        saved = slow - quick
        measured = Measured(float(often[0]), float(slow[0]), quick_s=float(quick[0]))
    else:
        saved = mean(np.array([pair.held_ms / 1000 for pair in pairs]), ~joined)
        measured = Measured(float(often[0]), float(slow[0]), right_click_s=float(saved[0]))

    def evidence() -> tuple[Measured, Moment]:
        pair = pairs[index := clear_case(~joined, gaps)]
        seen = Seen("one_five", pair.x, pair.y, pair.ms / 1000)
        return measured, Moment(sample.rows[game[index]]["id"], (pair.t_ms - 300) / 1000, seen)

    return Cost("one_five", None, saved * often, cases, evidence, len(pairs) >= LEAST_CASES)
