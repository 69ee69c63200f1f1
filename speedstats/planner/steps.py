"""Each candidate as the bit masks that its step of the sweep needs.

Whatever is half decided holds one of 64 bits, and hands it on when its last candidate is decided.
"""

from typing import NamedTuple

from speedstats.planner.chords import Candidates
from speedstats.planner.work import TooHardError

ALL_BITS = 2**64 - 1


class Step(NamedTuple):
    cell: int
    price: int
    """What the chord costs in a state with no credit and no chain that reaches it."""
    credits: int
    """The bits of its mines and lone numbers. Each that is set takes a click off the price."""
    joins: int
    """Its own bit and its openings'. A chain with one of these joins it, which takes a click off too."""
    new_openings: tuple[int, ...]
    keep: int
    """The bits that stay in use after this step."""
    flags: int
    """The credits that the chord leaves: its mines that later candidates need."""
    new_lone: int
    """The credits that a skip leaves: the lone numbers that no earlier candidate could open."""
    reach: int
    """The later candidates and the openings that the chord links to."""
    counters: tuple[int, ...]
    """Groups of credits that have the same candidates left, so that only their number matters."""


def make_steps(candidates: Candidates, order: list[int]) -> list[Step]:
    # The steps that touch each mine and lone number, and the last that touches each opening.
    credit_steps: dict[int, tuple[int, ...]] = {}
    opening_steps: dict[int, int] = {}
    for index, cell in enumerate(order):
        mines, lone, openings, _ = candidates[cell]
        for credit in mines | lone:
            credit_steps[credit] = (*credit_steps.get(credit, ()), index)
        for opening in openings:
            opening_steps[opening] = index

    used = 0

    def free_bit() -> int:
        nonlocal used
        if used == ALL_BITS:
            raise TooHardError
        bit = ~used & (used + 1)
        used |= bit
        return bit

    credit_bits: dict[int, int] = {}
    opening_bits: dict[int, int] = {}
    reach_bits: dict[int, int] = {}
    counters: dict[tuple[int, ...], int] = {}
    decided = set()
    steps = []
    for index, cell in enumerate(order):
        mines, lone, openings, links = candidates[cell]
        decided.add(cell)
        price = 2 + len(mines)  # the chord, and the left click that starts its chain
        credits = flags = new_lone = reach = 0
        joins = done = reach_bits.pop(cell, 0)
        new_openings = []
        for credit in sorted(mines | lone):
            counters.pop(credit_steps[credit], None)
            later = credit_steps[credit] = credit_steps[credit][1:]
            if bit := credit_bits.get(credit, 0):
                credits |= bit
            else:
                bit = credit_bits[credit] = free_bit() if later else 0
                if credit in lone:
                    price -= 1
                    new_lone |= bit
            if later:
                counters[later] = counters.get(later, 0) | bit
                if credit in mines:
                    flags |= bit
            else:
                done |= bit
        for opening in sorted(openings):
            if opening not in opening_bits:
                opening_bits[opening] = free_bit()
                new_openings.append(opening_bits[opening])
            joins |= opening_bits[opening]
            if opening_steps[opening] == index:
                done |= opening_bits[opening]
        for other in sorted(links - decided):
            if other not in reach_bits:
                reach_bits[other] = free_bit()
            reach |= reach_bits[other]
        used ^= done
        shared = tuple([bits for bits in counters.values() if bits & bits - 1])
        steps.append(
            Step(cell, price, credits, joins, tuple(new_openings), used, flags, new_lone, reach, shared)
        )
    return steps
