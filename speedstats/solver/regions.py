"""Counting the mine layouts of one frontier region, by their number of mines.

The region is swept from one end to the other, keeping only how many mines each half-finished
number still needs. The work grows with the region's length, where trying layouts would double
with every cell.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import comb

from speedstats.errors import LimitError
from speedstats.language import message
from speedstats.solver.knowledge import Clue

MOST_WORK = 1_000_000
"""Steps of counting for one position: about a second, and hundreds of times what a real game needs."""
MOST_WORK_A_RUN = 2 * MOST_WORK


class TooHardError(LimitError):
    """A position cannot be counted exactly within the work limit."""


class Work:
    def __init__(self, most: int = MOST_WORK) -> None:
        self.left = most

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooHardError(
                message("this position is too hard to count exactly"),
                message("try a smaller part of the board"),
            )


@dataclass(frozen=True)
class Region:
    """Each list runs over the region's number of mines, from `least` up."""

    least: int
    layouts: list[int]
    groups: list[tuple[list[int], list[int]]]
    """Cells that touch the same numbers, and the mines in them summed over the layouts."""


def split(clues: Mapping[int, Clue]) -> Iterator[dict[int, Clue]]:
    """The clues in sets that share no cell."""
    touching = _touching(clues)
    seen: set[int] = set()
    for first in clues:
        if first not in seen:
            members = _reach(first, clues, touching)
            seen.update(members)
            yield {at: clues[at] for at in members}


def _touching(clues: Mapping[int, Clue]) -> dict[int, list[int]]:
    touching = defaultdict(list)
    for at, (cells, _) in clues.items():
        for cell in cells:
            touching[cell].append(at)
    return touching


def _reach(first: int, clues: Mapping[int, Clue], touching: Mapping[int, list[int]]) -> list[int]:
    order, seen = [first], {first}
    for at in order:
        near = {other for cell in clues[at][0] for other in touching[cell]} - seen
        seen |= near
        order += sorted(near)
    return order


def _sweep(clues: Mapping[int, Clue], work: Work) -> list[tuple[tuple[int, ...], list[int]]]:
    """The groups with their numbers, in an order that leaves few numbers half-finished at a time."""
    work.spend(20 * len(clues))
    touching = _touching(clues)
    groups = defaultdict(list)
    for cell, numbers in touching.items():
        groups[tuple(numbers)].append(cell)
    left: dict[int, set[tuple[int, ...]]] = {at: set() for at in clues}
    for key in groups:
        for at in key:
            left[at].add(key)
    place = {at: index for index, at in enumerate(_reach(list(clues)[-1], clues, touching))}
    begun, order = {min(place, key=place.__getitem__)}, []
    while begun:  # finish the number that is nearest to finished
        work.spend(len(begun) // 3)
        at = min(begun, key=lambda at: (len(left[at]), place[at]))
        for key in sorted(left[at]):
            order.append((key, groups[key]))
            for other in key:
                left[other].remove(key)
                (begun.add if left[other] else begun.discard)(other)
    return order


def count(clues: Mapping[int, Clue], work: Work) -> Region | None:
    """None if no layout fits.

    Counts by number of mines are kept as the digits of one integer, so adding two lists is one
    addition, and placing a mine is a shift.
    """
    order = _sweep(clues, work)
    room = {at: len(cells) for at, (cells, _) in clues.items()}
    digit = (sum(len(cells) for _, cells in order) + 11) // 8 * 8
    begun: list[int] = []
    forward: list[dict[tuple[int, ...], int]] = [{(): 1}]
    steps = []
    for numbers, cells in order:
        starting = [at for at in numbers if at not in begun]
        begun += starting
        start = tuple(clues[at][1] for at in starting)
        for at in numbers:
            room[at] -= len(cells)
        slots = [(begun.index(at), room[at]) for at in numbers]
        kept = [slot for slot, at in enumerate(begun) if room[at]]
        begun = [begun[slot] for slot in kept]
        reached: dict[tuple[int, ...], int] = defaultdict(int)
        moves = []
        for state, counts in forward[-1].items():
            needs = state + start
            fewest = max(0, *[needs[slot] - rest for slot, rest in slots])
            for mines in range(fewest, min(len(cells), *[needs[slot] for slot, _ in slots]) + 1):
                after = list(needs)
                for slot, _ in slots:
                    after[slot] -= mines
                next_state = tuple([after[slot] for slot in kept])
                reached[next_state] += comb(len(cells), mines) * counts << digit * mines
                moves.append((state, mines, next_state))
            work.spend(4 + len(needs) // 4 + (counts.bit_length() >> 9))
        forward.append(reached)
        steps.append(moves)
    total = forward.pop().get((), 0)
    if not total:
        return None
    least = ((total & -total).bit_length() - 1) // digit
    length = (total.bit_length() - 1) // digit + 1 - least

    def digits(counts: int) -> list[int]:
        octets = (counts >> digit * least).to_bytes(length * digit // 8, "little")
        return [
            int.from_bytes(octets[start : start + digit // 8], "little")
            for start in range(0, len(octets), digit // 8)
        ]

    groups = []
    backward: dict[tuple[int, ...], int] = {(): 1}
    for (_, cells), moves, before in zip(reversed(order), reversed(steps), reversed(forward), strict=True):
        earlier: dict[tuple[int, ...], int] = defaultdict(int)
        mines_here = 0
        for state, mines, next_state in moves:
            if next_state in backward:
                onward = comb(len(cells), mines) * backward[next_state] << digit * mines
                earlier[state] += onward
                if mines:
                    work.spend(onward.bit_length() * before[state].bit_length() >> 20)
                    mines_here += mines * before[state] * onward
        backward = earlier
        groups.append((cells, digits(mines_here)))
    return Region(least, digits(total), groups)
