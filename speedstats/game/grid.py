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


def block_sums(values: bytes, width: int) -> bytes:
    """For each cell, the sum of the small values in its 3x3 block.

    The grid is taken as one integer with a byte per cell, so six shifts do all the sums. On
    boards of this size that is several times quicker than NumPy.
    """
    size = len(values)
    not_first, not_last = _column_masks(width, size // width)
    grid = int.from_bytes(values, "little")
    rows = grid + ((grid & not_first) >> 8) + ((grid & not_last) << 8)
    blocks = rows + (rows >> 8 * width) + (rows << 8 * width)
    return blocks.to_bytes(size + width, "little")[:size]


@lru_cache(maxsize=8)
def _column_masks(width: int, height: int) -> tuple[int, int]:
    rest = b"\xff" * (width - 1)
    return int.from_bytes((b"\0" + rest) * height, "little"), int.from_bytes(
        (rest + b"\0") * height, "little"
    )
