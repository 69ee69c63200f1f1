"""Playing a real board by logic alone: opening provably safe cells, over and over."""

from collections.abc import Collection

from speedstats.game import Board
from speedstats.solver import patterns
from speedstats.solver.knowledge import Knowledge
from speedstats.solver.odds import Counted, settle
from speedstats.solver.regions import Work

STEPS_A_CELL = 40


def play_on(
    known: Knowledge, board: Board, counted: Counted, wanted: Collection[int] = (), work: Work | None = None
) -> bool:
    """Whether logic settles the `wanted` cells, or with none the whole board. It stops as soon as it has."""
    while not known.uncertain.isdisjoint(wanted) if wanted else known.uncertain:
        if not known.safe:
            patterns.deduce(known)
        if not known.safe:
            before = len(known.uncertain)
            settle(known, counted, work)
            if not known.safe and len(known.uncertain) == before:
                return False
        if work:
            work.spend(STEPS_A_CELL * len(known.safe))
        known.reveal([(cell, board.numbers[cell]) for cell in known.safe])
    return True
