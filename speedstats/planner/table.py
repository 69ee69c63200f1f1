"""The states of the sweep, a column each, and how all of them take a step at once."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from speedstats.planner.steps import Step

Masks = NDArray[np.uint64]


class Table(NamedTuple):
    cost: NDArray[np.int32]
    """The clicks so far, less those of a plan with no chord."""
    credits: Masks
    """The mines that are flagged and the lone numbers that are closed: each makes a later chord cheaper."""
    chains: Masks
    """A row for each unfinished chain, with the later candidates and the openings that it reaches."""

    def only(self, states: NDArray[np.intp]) -> "Table":
        return Table(self.cost[states], self.credits[states], self.chains.take(states, axis=1))


START = Table(np.zeros(1, np.int32), np.zeros(1, np.uint64), np.zeros((0, 1), np.uint64))


def advance(table: Table, step: Step) -> Table:
    """Every state with the candidate skipped, and then every state with it chorded."""
    cost, credits, old = table
    rows, count = old.shape
    chains = np.zeros((rows + len(step.new_openings) + 1, 2 * count), np.uint64)
    skipped = chains[:-1, :count]
    skipped[:rows] = old
    for row, opening in enumerate(step.new_openings, rows):
        skipped[row] = opening
    joins = (skipped & step.joins).astype(bool)
    joined = skipped * joins
    chains[:-1, count:] = skipped ^ joined
    chains[-1, count:] = np.bitwise_or.reduce(joined, axis=0, initial=step.reach)
    chains &= step.keep

    saved = np.add.reduce(joins, axis=0, dtype=np.int32) + np.bitwise_count(credits & step.credits)
    return Table(
        np.concatenate((cost, cost + step.price - saved)),
        np.concatenate(
            (credits & step.keep | step.new_lone, credits & (step.keep & ~step.credits) | step.flags)
        ),
        chains,
    )
