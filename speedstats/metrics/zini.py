"""ZiNi: estimates of the least number of clicks that clear a board with flags and chords."""

from heapq import heapify, heappop, heappush

from speedstats.game import MINE, Board, grid

# Larger than any gain, so a cell that bears it is never chosen.
_NEVER = 100


def zini_pair(board: Board) -> tuple[int, int]:
    """Greedy and human ZiNi.

    Greedy always chords where that saves most clicks, or else clicks the first cell left. Human
    clicks every opening first, and then chords only on cells that are already open.
    """
    columns = board.transposed()
    return _greedy(columns, human=False), _greedy(columns, human=True)


def _greedy(board: Board, *, human: bool) -> int:
    """Ties go to the first cell in column-major order, so `board` comes transposed.

    A cell's gain is the unsolved 3BV in its block, less the flags, chord and opening click that
    it needs. Gains are kept up to date, and a heap holds those of 0 or more. An entry may be too
    high, never too low: a rise is pushed at once, and a fall is noticed when the entry comes up.
    """
    size, around, numbers, lone = len(board.layout), board.neighbours, board.numbers, board.lone
    openings = zip(board.opening_zeros, board.opening_cells, strict=True)
    opening_at = {cell: cells for zeros, cells in openings for cell in zeros}
    closed_cost = _NEVER if human else 1
    gains = [
        near - number - 1 - closed_cost if 0 < number < MINE else -_NEVER
        for near, number in zip(grid.block_sums(lone, board.width), numbers, strict=True)
    ]
    for cells in board.opening_cells:
        for cell in cells:
            gains[cell] += 1
    heap = [] if human else [cell - gain * size for cell, gain in enumerate(gains) if gain >= 0]
    heapify(heap)
    closed = [True] * size  # a mine stays closed until it is flagged

    def open_cell(cell: int) -> None:
        if numbers[cell]:
            closed[cell] = False
            gain = gains[cell] = gains[cell] + closed_cost - lone[cell]
            if gain >= 0:
                heappush(heap, cell - gain * size)
            if lone[cell]:
                for other in around[cell]:
                    gains[other] -= 1
            return
        for other in opening_at[cell]:
            if not closed[other]:
                gains[other] -= 1
            elif numbers[other]:
                gains[other] -= 1
                open_cell(other)
            else:
                closed[other] = False

    clicks = 0
    if human:
        for zeros in board.opening_zeros:
            open_cell(zeros[0])
        clicks = board.openings
    plain_clicks = (cell for cell in range(size) if closed[cell] and (lone[cell] or not numbers[cell]))
    while True:
        while heap:
            key = heappop(heap)
            cell = key % size
            gain = gains[cell]
            if key != cell - gain * size:
                if gain >= 0:
                    heappush(heap, cell - gain * size)
                continue
            clicks += 1 + closed[cell]
            if closed[cell]:
                open_cell(cell)
            for other in around[cell]:
                if not closed[other]:
                    continue
                if numbers[other] != MINE:
                    open_cell(other)
                    continue
                clicks += 1
                closed[other] = False
                for helped in around[other]:
                    gain = gains[helped] = gains[helped] + 1
                    if gain >= 0:
                        heappush(heap, helped - gain * size)
        cell = next(plain_clicks, -1)
        if cell < 0:
            return clicks
        clicks += 1
        open_cell(cell)
