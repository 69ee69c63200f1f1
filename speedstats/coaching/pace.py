"""What a plain move takes this player, and from that, what patterns and habits of the hand add."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from speedstats.career.selection import Floats
from speedstats.coaching.advice import Measured, Moment, Seen, Topic
from speedstats.coaching.sample import LEAST_CASES, Cost, Sample
from speedstats.coaching.steps import PLAIN_MOVE
from speedstats.solver.knowledge import PLAIN
from speedstats.solver.patterns import EASIEST_FIRST

HABITS: tuple[Topic, ...] = (
    "wasted_left",
    "wasted_right",
    "wasted_chord",
    "unused_flags",
    "taken_back",
    "detours",
)

PATTERNS = [pattern for pattern in EASIEST_FIRST if pattern not in PLAIN]
LONGEST_S = 5  # beyond this a pause may be a phone call
_TERMS = ("cells", "bits", "chord", "news", "used_flags", "separate_pairs", *HABITS)
_RECENT_CASES, _CLEAR_CASE = 60, 0.85


class Pace:
    """A least-squares fit of the plain steps' times. Each game has its own base, so form cancels out."""

    def __init__(self, sample: Sample) -> None:
        self.sample, self.plain = sample, sample.needed == PLAIN_MOVE
        self.counts = {term: sample.column(term) for term in _TERMS}
        self.time_s = np.minimum(sample.column("ms") / 1000, LONGEST_S)
        plain_steps = sample.by_game(self.plain)
        self.based = plain_steps[sample.game] > 0

        def centred(values: Floats) -> Floats:
            means = sample.by_game(values * self.plain) / np.maximum(plain_steps, 1)
            return np.asarray(values - means[sample.game])

        x, self._y = np.column_stack([centred(self.counts[term]) for term in _TERMS]), centred(self.time_s)
        squares = np.array([[sample.by_game(a * b * self.plain) for b in (*x.T, self._y)] for a in x.T])
        sums = np.einsum("dg,abg->dab", sample.weights, squares)
        self._slopes = (np.linalg.pinv(sums[..., :-1], 1e-10, hermitian=True) @ sums[..., -1:])[..., 0]
        # The pointer wanders during thought, so on a pattern that time belongs to the pattern.
        self._x = x.copy()
        self._x[~self.plain, _TERMS.index("detours")] = 0
        self.extra_s = self._y - self._x @ self._slopes[0]

    def slope(self, term: str) -> Floats:
        """The seconds that one more of these adds to a step."""
        return np.asarray(self._slopes[:, _TERMS.index(term)])

    def extra_per_board(self, chosen: NDArray[np.bool_]) -> Floats:
        """The seconds that these steps take beyond plain steps like them."""
        totals = [self.sample.per_board(self.sample.by_game(v * chosen)) for v in (self._y, *self._x.T)]
        return np.asarray(totals[0] - (np.array(totals[1:]).T * self._slopes).sum(axis=1))


def hesitation(pace: Pace, pattern: str) -> Cost:
    sample = pace.sample
    chosen = (sample.needed == pattern) & pace.based
    cases = sample.by_game(chosen)

    def evidence() -> tuple[Measured, Moment]:
        took, extra = pace.time_s[chosen].mean(), pace.extra_s[chosen].mean()
        measured = Measured(float(sample.per_board(cases)[0]), float(took), float(took - extra))
        return measured, moment(sample, clear_case(chosen, pace.extra_s), "hesitation")

    return Cost(
        "hesitation", pattern, pace.extra_per_board(chosen), cases, evidence, cases.sum() >= LEAST_CASES
    )


def habit(pace: Pace, term: Topic) -> Cost:
    """Counted on plain steps alone: elsewhere it may only fill time that went to thought."""
    sample = pace.sample
    counts = pace.counts[term] * pace.plain
    cases = sample.by_game(counts)
    often = sample.per_board(cases)
    if term == "detours":
        most = sum(
            pace.slope(way) * sample.per_board(sample.by_game(sample.column(f"detour_{way}") * pace.plain))
            for way in ("cells", "bits")
        )
    else:
        most = sample.per_board(cases * [play.click_ms / 1000 for play in sample.plays])
    draws = np.minimum(pace.slope(term) * often, most)

    def evidence() -> tuple[Measured, Moment]:
        alone = (counts > 0) & (counts == sum(pace.counts[other] for other in HABITS))
        index = clear_case(alone if alone.any() else counts > 0, pace.extra_s + pace.slope(term)[0] * counts)
        measured = Measured(float(often[0]), float(draws[0] / often[0]))
        return measured, moment(sample, index, term, int(counts[index]))

    recorded = term != "detours" or all(row.get("path_px") for row in sample.rows if row["result"] == "won")
    return Cost(term, None, draws, cases, evidence, recorded and pace.plain.sum() >= LEAST_CASES)


def clear_case(chosen: NDArray[np.bool_], sizes: NDArray[Any]) -> int:
    """A recent case that is plain to see and yet no freak: near the top by size, and not at it."""
    recent = chosen.nonzero()[0][-_RECENT_CASES:]
    return int(recent[np.argsort(sizes[recent], kind="stable")[int(_CLEAR_CASE * len(recent))]])


def moment(sample: Sample, index: int, topic: Topic, cases: int = 1, risk: float | None = None) -> Moment:
    step = sample.steps[index]
    seen = Seen(topic, step.x, step.y, step.ms / 1000, cases, risk)
    return Moment(sample.rows[sample.game[index]]["id"], step.start_ms / 1000, seen)
