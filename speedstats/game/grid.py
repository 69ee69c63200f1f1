"""Which cells touch which. A cell is one number, counted row by row: row * width + column."""

from collections.abc import Callable
from functools import lru_cache
from itertools import compress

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


def block_sums(values: bytes, width: int) -> bytes:
    """For each cell, the sum of `values` in its 3x3 block. No sum may pass 255.

    The whole board is one integer with a byte per cell, so a shift moves all the cells at once.
    """
    size, row = len(values), 8 * width
    cells, not_last = int.from_bytes(values, "little"), _all_but_last_column(width, size)
    across = cells + ((cells & not_last) << 8) + ((cells >> 8) & not_last)
    sums = across + (across << row) + (across >> row)
    return sums.to_bytes(size + width, "little")[:size]


@lru_cache(maxsize=8)
def _all_but_last_column(width: int, size: int) -> int:
    return int.from_bytes((b"\xff" * (width - 1) + b"\0") * (size // width), "little")


def table(rule: Callable[[int], int]) -> bytes:
    """For `bytes.translate`, which then applies this rule to every cell."""
    return bytes(map(rule, range(256)))


def plus(first: bytes, second: bytes) -> bytes:
    """For each cell, the sum of its two values. No sum may pass 255."""
    return (int.from_bytes(first) + int.from_bytes(second)).to_bytes(len(first))


def by_column(values: bytes, width: int) -> bytes:
    """The values column by column: those of the board with rows and columns swapped."""
    return b"".join([values[column::width] for column in range(width)])


def groups(marks: bytes | bytearray, around: Neighbours) -> list[list[int]]:
    """The cells that do not hold 0, split into groups that are connected in 8 directions."""
    waiting = list(marks)
    found = []
    for first in compress(range(len(waiting)), waiting):  # a cell that joined a group is passed over
        waiting[first] = 0
        group = [first]
        for cell in group:
            for other in around[cell]:
                if waiting[other]:
                    waiting[other] = 0
                    group.append(other)
        found.append(group)
    return found
