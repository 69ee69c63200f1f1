"""ZiNi: estimates of the least number of clicks that clear a board with flags and chords."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from heapq import heappop, heappush

from speedstats.game import MINE, Board, grid

_BARRED = 32
"""A cost in clicks that no chord can pay for."""
# A chord costs its flags, the click that opens its cell, and itself. Only a number can be chorded.
_COSTS = [number + 2 if 0 < number < MINE else _BARRED for number in range(MINE + 1)]


def zini_pair(board: Board) -> tuple[int, int]:
    """Greedy and human ZiNi.

    Greedy always chords where that saves most clicks, or else clicks the first cell left. Human
    clicks every opening first, and then chords only on cells that are already open.
    """
    greedy, human = _players(board)
    return greedy.finish(), human.finish()


def zini_chords(board: Board) -> Iterator[frozenset[int]]:
    """Where greedy ZiNi chords, and then where human ZiNi does."""
    for player in _players(board):
        player.finish()
        yield frozenset(player.chorded)


def _players(board: Board) -> tuple["_Player", "_Player"]:
    gains = _first_gains(board)
    greedy, human = _Player(board, gains, sees_closed=True), _Player(board, gains, sees_closed=False)
    for zeros in board.opening_zeros:
        human.click(zeros[0])
    return greedy, human


def _first_gains(board: Board) -> list[int]:
    """What a chord on each closed cell saves: the 3BV in its block, less its cost."""
    lone_in_block = grid.block_sums(board.lone, board.width)
    gains = [lone - _COSTS[number] for lone, number in zip(lone_in_block, board.numbers, strict=True)]
    for cells in board.opening_cells:
        for cell in cells:
            gains[cell] += 1
    return gains


@lru_cache(maxsize=8)
def _by_column(width: int, size: int) -> tuple[list[int], list[int]]:
    """The cells column by column, which is how ties are broken, and each cell's place in that order."""
    order = [cell for column in range(width) for cell in range(column, size, width)]
    return order, sorted(range(size), key=order.__getitem__)


class _Player:
    """Clears a board, and keeps each number's gain up to date.

    A heap holds the chords that pay. Its entries may be too hopeful, never the reverse: a rise is
    pushed after the move that made it, and a fall is noticed when the entry comes up.
    """

    def __init__(self, board: Board, gains: list[int], *, sees_closed: bool) -> None:
        self.board, self.around, self.numbers, self.lone = board, board.neighbours, board.numbers, board.lone
        self.order, self.place = _by_column(board.width, len(gains))
        self.gains = gains.copy()
        self.closed = [True] * len(gains)  # a mine stays closed until it is flagged
        self.sees_closed = sees_closed
        self.opening_of = {cell: index for index, zeros in enumerate(board.opening_zeros) for cell in zeros}
        self.bbbv_left = board.bbbv
        self.chords: list[int] = []  # each is a place less a gain in whole boards, so the best is the least
        self.to_offer = list(range(len(gains))) if sees_closed else []
        self.clicks = 0
        self.chorded: list[int] = []

    def finish(self) -> int:
        """The clicks made when the board is clear."""
        self._chord_while_it_pays()
        # A click adds to no gain, so it only helps a player who could not see its cell before.
        if not self.sees_closed:
            for cell in self.order:
                if self.closed[cell] and self.lone[cell]:
                    self.click(cell)
                    self._chord_while_it_pays()
        return self.clicks + self.bbbv_left

    def click(self, cell: int) -> None:
        self.clicks += 1
        self._uncover((cell,))

    def _chord_while_it_pays(self) -> None:
        gains, closed, chords, size = self.gains, self.closed, self.chords, len(self.gains)
        while True:
            for cell in self.to_offer:
                if gains[cell] >= 0 and (self.sees_closed or not closed[cell]):
                    heappush(chords, self.place[cell] - gains[cell] * size)
            self.to_offer.clear()
            if not chords:
                return
            loss, place = divmod(heappop(chords), size)
            cell = self.order[place]
            if gains[cell] == -loss:
                self._chord(cell)
            elif 0 <= gains[cell] < -loss:
                self.to_offer.append(cell)

    def _chord(self, cell: int) -> None:
        if self.closed[cell]:
            self.click(cell)
        self.clicks += 1
        self.chorded.append(cell)
        self._uncover(self.around[cell])

    def _uncover(self, cells: Iterable[int]) -> None:
        """Flag the mines among these cells, and open the others."""
        gains, closed, around, numbers = self.gains, self.closed, self.around, self.numbers
        for cell in cells:
            if not closed[cell]:
                continue
            if not numbers[cell]:
                self._flood(self.board.opening_cells[self.opening_of[cell]])
                continue
            closed[cell] = False
            if self.lone[cell]:  # its own gain stays: it needs one click less, and has one 3BV less
                self.bbbv_left -= 1
                for other in around[cell]:
                    gains[other] -= 1
                if not self.sees_closed:
                    self.to_offer.append(cell)
            elif numbers[cell] == MINE:
                self.clicks += 1
                for other in around[cell]:
                    gains[other] += 1
                self.to_offer += around[cell]
            else:
                gains[cell] += 1
                self.to_offer.append(cell)

    def _flood(self, opening: set[int]) -> None:
        gains, closed = self.gains, self.closed
        self.bbbv_left -= 1
        for cell in opening:
            if closed[cell]:  # it loses the 3BV too, but also needs no click now
                closed[cell] = False
            else:
                gains[cell] -= 1
        if not self.sees_closed:
            self.to_offer += opening
