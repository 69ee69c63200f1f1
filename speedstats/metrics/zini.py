"""ZiNi: estimates of the least number of clicks that clear a board with flags and chords."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import compress

from speedstats.game import MINE, Board


def zini_pair(board: Board) -> tuple[int, int]:
    """Greedy and human ZiNi.

    Greedy always chords where that saves most clicks, or else clicks the first cell left. Human
    clicks every opening first, and then chords only on cells that are already open.
    """
    gains = _first_gains(board)
    greedy, human = _Player(board, gains, sees_closed=True), _Player(board, gains, sees_closed=False)
    for zeros in board.opening_zeros:
        human.click(zeros[0])
    return greedy.finish(), human.finish()


def _first_gains(board: Board) -> list[int]:
    """What a chord on each number saves: the 3BV in its block, less its flags, its click and the chord."""
    around = board.neighbours
    gains = [lone - number - 2 for lone, number in zip(board.lone, board.numbers, strict=True)]
    for cell in compress(range(len(gains)), board.lone):
        for other in around[cell]:
            gains[other] += 1
    for cells in board.opening_cells:
        for cell in cells:
            gains[cell] += 1
    return gains


class _Player:
    """Clears a board, and keeps each number's gain up to date.

    A heap holds the chords that pay. Its entries may be too hopeful, never the reverse: a rise is
    pushed when it happens, and a fall is noticed when the entry comes up.
    """

    def __init__(self, board: Board, gains: list[int], *, sees_closed: bool) -> None:
        self.board, self.around, self.sees_closed = board, board.neighbours, sees_closed
        self.gains = gains.copy()
        self.closed = [True] * len(gains)  # a mine stays closed until it is flagged
        self.opening_of = {cell: index for index, zeros in enumerate(board.opening_zeros) for cell in zeros}
        self.chords: list[tuple[int, int, int]] = []
        self.clicks = 0
        if sees_closed:
            self._offer(range(len(gains)))

    def finish(self) -> int:
        """The clicks made when the board is clear."""
        numbers, lone, width = self.board.numbers, self.board.lone, self.board.width
        self._chord_while_it_pays()
        for column in range(width):
            for cell in range(column, len(numbers), width):
                if self.closed[cell] and (lone[cell] or not numbers[cell]):
                    self.click(cell)
                    self._chord_while_it_pays()
        return self.clicks

    def click(self, cell: int) -> None:
        self.clicks += 1
        self._open(cell)

    def _chord_while_it_pays(self) -> None:
        while self.chords:
            loss, _, cell = heappop(self.chords)
            if self.gains[cell] == -loss:
                self._chord(cell)
            elif 0 <= self.gains[cell] < -loss:
                self._offer((cell,))

    def _chord(self, cell: int) -> None:
        if self.closed[cell]:
            self.click(cell)
        self.clicks += 1
        for other in self.around[cell]:
            if self.closed[other]:
                if self.board.numbers[other] == MINE:
                    self._flag(other)
                else:
                    self._open(other)

    def _flag(self, mine: int) -> None:
        self.clicks += 1
        self.closed[mine] = False
        gains = self.gains
        for other in self.around[mine]:
            gains[other] += 1
        self._offer(self.around[mine])

    def _open(self, cell: int) -> None:
        if cell in self.opening_of:
            self._flood(self.board.opening_cells[self.opening_of[cell]])
        elif self.board.lone[cell]:
            self._open_lone(cell)
        else:
            self.closed[cell] = False
            self.gains[cell] += 1
            self._offer((cell,))

    def _open_lone(self, cell: int) -> None:
        """Its own gain stays: it needs one click less, and has one 3BV less."""
        self.closed[cell] = False
        gains = self.gains
        for other in self.around[cell]:
            gains[other] -= 1
        if not self.sees_closed and gains[cell] >= 0:
            self._offer((cell,))

    def _flood(self, opening: set[int]) -> None:
        gains, closed = self.gains, self.closed
        for cell in opening:
            if closed[cell]:  # it loses the 3BV too, but also needs no click now
                closed[cell] = False
            else:
                gains[cell] -= 1
        if not self.sees_closed:
            self._offer(opening)

    def _offer(self, cells: Iterable[int]) -> None:
        """Put the chords that pay on the heap. Ties go to the first column, and then the first row."""
        gains, numbers = self.gains, self.board.numbers
        for cell in cells:
            if gains[cell] >= 0 and 0 < numbers[cell] < MINE and (self.sees_closed or not self.closed[cell]):
                heappush(self.chords, (-gains[cell], cell % self.board.width, cell))
