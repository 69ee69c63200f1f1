"""Which cells touch which. A cell is one number, counted row by row: row * width + column."""

from collections.abc import Iterable
from functools import lru_cache

Neighbours = tuple[tuple[int, ...], ...]


@lru_cache(maxsize=8)
def neighbours(width: int, height: int) -> Neighbours:
    """For each cell, the up to 8 cells around it."""
    cells = list(range(width * height))  # shared, so that a large table holds each number once
    return tuple(
        tuple(
            cells[row * width + column]
            for row in range(max(y - 1, 0), min(y + 2, height))
            for column in range(max(x - 1, 0), min(x + 2, width))
            if column != x or row != y
        )
        for y in range(height)
        for x in range(width)
    )


def groups(cells: Iterable[int], around: Neighbours) -> list[list[int]]:
    """The cells split into groups that are connected in 8 directions."""
    cells = list(cells)
    waiting = bytearray(len(around))
    for cell in cells:
        waiting[cell] = 1
    found = []
    for first in cells:
        if waiting[first]:
            waiting[first] = 0
            group = [first]
            for cell in group:
                for other in around[cell]:
                    if waiting[other]:
                        waiting[other] = 0
                        group.append(other)
            found.append(group)
    return found
