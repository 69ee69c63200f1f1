"""ZiNi: estimates of the least number of clicks that clear a board with flags and chords."""

from functools import lru_cache
from heapq import heapify, heappop, heappush
from itertools import compress

from speedstats.game import MINE, Board, grid

# Gains are stored with this added, which keeps them among the integers that Python never allocates.
_EVEN = 128
# Larger than any gain, so a cell that bears it is never chosen.
_NEVER = 64
_COSTS = bytes(_EVEN - (number + 2 if 0 < number < MINE else _NEVER) for number in range(256))
_PAYS = bytes(value >= _EVEN for value in range(256))
_AT_LEAST = bytes(max(value, _EVEN - 1) for value in range(256))
_BARRED = bytes(max(value + 1 - _NEVER, 0) for value in range(256))

_Openings = dict[int, tuple[list[int], set[int]]]
"""For each 0 cell, the 0 cells of its opening and their border."""


def zini_pair(board: Board) -> tuple[int, int]:
    """Greedy and human ZiNi.

    Greedy always chords where that saves most clicks, or else clicks the first cell left. Human
    clicks every opening first, and then chords only on cells that are already open.

    A cell's gain is the unsolved 3BV in its block, less the flags, the chord and, if it is
    closed, the click that it needs.
    """
    lone_near = int.from_bytes(grid.block_sums(board.lone, board.width), "little")
    costs = int.from_bytes(board.numbers.translate(_COSTS), "little")
    gains = bytearray((lone_near + costs).to_bytes(len(board.layout), "little"))
    openings: _Openings = {}
    for zeros, cells in zip(board.opening_zeros, board.opening_cells, strict=True):
        border = cells.difference(zeros)
        openings |= dict.fromkeys(zeros, (zeros, border))
        for cell in border:
            gains[cell] += 1
    return _greedy(board, openings, gains, 1), _greedy(board, openings, gains.translate(_BARRED), _NEVER)


@lru_cache(maxsize=8)
def _column_major(width: int, height: int) -> tuple[list[int], list[int]]:
    """The cells in the order that breaks ties, and each cell's place in it."""
    order = [y * width + x for x in range(width) for y in range(height)]
    return order, [x * height + y for y in range(height) for x in range(width)]


def _greedy(board: Board, openings: _Openings, start: bytearray, closed_cost: int) -> int:
    """A heap holds the cells whose chord pays. Its entries may be too hopeful, never the reverse:
    a rise is pushed after the step that caused it, and a fall is noticed when the entry comes up.
    """
    size, around, numbers, lone = len(start), board.neighbours, board.numbers, board.lone
    order, place = _column_major(board.width, board.height)
    gains = list(start)
    heap = [place[cell] - gains[cell] * size for cell in compress(range(size), start.translate(_PAYS))]
    heapify(heap)
    offered = list(start.translate(_AT_LEAST))  # the gain in each cell's best entry
    closed = [True] * size  # a mine stays closed until it is flagged
    lone_cells = compress(order, b"".join([lone[x :: board.width] for x in range(board.width)]))
    changed = [zeros[0] for zeros in board.opening_zeros] if closed_cost == _NEVER else []
    clicks = len(changed)
    while True:
        risen = []
        for cell in changed:
            if not closed[cell]:
                continue
            closed[cell] = False
            if lone[cell]:
                gains[cell] += closed_cost - 1
                if closed_cost > 1:
                    risen.append(cell)
                for other in around[cell]:
                    gains[other] -= 1
            elif numbers[cell] == MINE:
                clicks += 1
                risen += around[cell]
                for other in around[cell]:
                    gains[other] += 1
            elif numbers[cell]:
                gains[cell] += closed_cost
                risen.append(cell)
            else:
                zeros, border = openings[cell]
                for other in zeros:
                    closed[other] = False
                for other in border:
                    gains[other] -= 1
                changed += border
        for cell in risen:
            if gains[cell] > offered[cell]:
                offered[cell] = gains[cell]
                heappush(heap, place[cell] - gains[cell] * size)
        while heap:
            key = heappop(heap)
            cell = order[key % size]
            gain = gains[cell]
            if gain < _EVEN:
                offered[cell] = _EVEN - 1
            elif key == place[cell] - gain * size:
                offered[cell] = _EVEN - 1
                clicks += 1 + closed[cell]
                changed = [cell, *around[cell]]
                break
            elif gain < offered[cell]:
                offered[cell] = gain
                heappush(heap, place[cell] - gain * size)
        else:
            if closed_cost != _NEVER:  # a plain click raises no gain, so all that is left is plain clicks
                return (
                    clicks
                    + sum(compress(lone, closed))
                    + sum(closed[zeros[0]] for zeros in board.opening_zeros)
                )
            for cell in lone_cells:
                if closed[cell]:
                    clicks += 1
                    changed = [cell]
                    break
            else:
                return clicks
