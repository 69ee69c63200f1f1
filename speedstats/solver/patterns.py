"""What two numbers prove together: the patterns that players know as 1-1 and 1-2."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from speedstats.solver.knowledge import CHAIN, MINE_COUNT, PLAIN, REDUCED, Knowledge, Reason

EASIEST_FIRST = (
    *PLAIN,
    *(prefix + name for name in ("1-1", "1-2", "1-2-1", "1-2-2-1") for prefix in ("", REDUCED)),
    CHAIN,
    MINE_COUNT,
)

_ROWS = ((1, 2, 2, 1), (1, 2, 1))

Deduction = tuple[frozenset[int], frozenset[int], int, int]
"""Safe cells, mines, and the two numbers that prove them; the second needs no fewer mines than the first."""


def deduce(known: Knowledge, wanted: Collection[int] = ()) -> None:
    """Draw all that pairs prove, or only enough to settle the `wanted` cells, looking near those first."""
    width, target = known.width, min(wanted, default=0)

    def distance(cell: int) -> tuple[int, int]:
        return max(abs(cell % width - target % width), abs(cell // width - target // width)), cell

    while known.fresh:
        turn = sorted(known.fresh, key=distance if wanted else None)
        for at in turn:
            if wanted and known.uncertain.isdisjoint(wanted):
                return
            known.fresh.discard(at)
            # The gentler pattern first, as a cell is explained by the simplest one.
            if found := min(_deductions(known, at), key=lambda d: (bool(d[1]), d[2:]), default=None):
                known.prove(found[0], found[1], _reason(known, *found[2:]))
                known.fresh.add(at)


def explain(known: Knowledge) -> None:
    """Draw all that pairs prove. Those in plain sight go first, so each cell gets its simplest pattern."""
    looked_at, known.fresh = sorted(known.fresh), set()
    proofs = [
        (safe, mined, _reason(known, low, high))
        for at in looked_at
        for safe, mined, low, high in _deductions(known, at)
        if low == at
    ]
    known.prove_together(sorted(proofs, key=lambda proof: (EASIEST_FIRST.index(proof[2].pattern), proof[2])))
    deduce(known)


def _deductions(known: Knowledge, at: int) -> Iterator[Deduction]:
    clues = known.clues
    if at not in clues:
        return
    near = set().union(*[known.around[cell] for cell in clues[at][0]])
    for other in (clues.keys() & near) - {at}:
        for low, high in ((at, other), (other, at)):
            (low_cells, low_mines), (high_cells, high_mines) = clues[low], clues[high]
            # If the extra mines fill the cells that only `high` sees, those that only `low` sees are safe.
            if (
                high_mines >= low_mines
                and high_mines - low_mines == len(high_cells - low_cells)
                and low_cells != high_cells
            ):
                yield low_cells - high_cells, high_cells - low_cells, low, high


def _reason(known: Knowledge, low: int, high: int) -> Reason:
    beside = (
        known.reasons.get(cell)
        for at in (low, high)
        for cell in known.around[at]
        if cell not in known.numbers
    )
    if any(reason and reason.pattern not in PLAIN for reason in beside):
        return Reason(CHAIN, (low, high))
    equal = known.clues[low][1] == known.clues[high][1]
    numbers, shape = ((low, high), (1, 1)) if equal else _row(known, low, high)
    reduced = tuple(known.numbers[at] for at in numbers) != shape
    return Reason(REDUCED * reduced + "-".join(map(str, shape)), numbers)


def _row(known: Knowledge, low: int, high: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """The 1-2-1 or 1-2-2-1 that a 1-2 begins, or else the 1-2 alone."""
    step = high - low
    if abs(step) in (1, known.width):
        for shape in _ROWS:
            row = tuple(low + step * index for index in range(len(shape)))
            in_line = all(b in known.around[a] for a, b in pairwise(row) if a in known.clues)
            if in_line and tuple(known.clues[at][1] if at in known.clues else None for at in row) == shape:
                return row, shape
    return (low, high), (1, 2)
