"""ZiNi: estimates of the least number of clicks that clear a board with flags and chords.

A chord's gain is the 3BV that it opens, less its flags, the click that opens its cell, and itself.
ZiNi is the 3BV less the gains of the chords made. Ties go to the first cell column by column, so
cells are counted that way here. Each gain is a byte, and a search for a byte finds the best chord.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count

from msgspec import Struct

from speedstats.game import MINE, Board, grid

_EVEN = 128
"""The byte of a chord that neither saves nor wastes a click."""
_PAYING = tuple(range(_EVEN + 7, _EVEN - 1, -1))
_BARRED = 32
"""A cost in clicks that no chord can pay for."""

# A cell's code is its number, and this much more if it is a lone number.
_IF_LONE = 16
_AS_LONE = grid.table(lambda lone: _IF_LONE if lone else 0)
_IS_LONE = grid.table(lambda code: code > _IF_LONE)

# What a cell is until it is opened or flagged.
_DONE, _LONE, _MINE, _BORDER, _ZERO = range(5)


def _kind(code: int) -> int:
    return _LONE if code > _IF_LONE else _MINE if code == MINE else _BORDER if code else _ZERO


def _cost(code: int) -> int:
    return _BARRED if _kind(code) in (_MINE, _ZERO) else code % _IF_LONE + 2


# A person starts with every opening open, and cannot chord on a number that is still hidden.
_GREEDY_KINDS = grid.table(_kind)
_HUMAN_KINDS = grid.table(lambda code: _DONE if _kind(code) in (_ZERO, _BORDER) else _kind(code))
_GREEDY_GAINS = grid.table(lambda code: _EVEN - _cost(code))
_HUMAN_GAINS = grid.table(lambda code: _EVEN - _cost(code) + (-_BARRED if _kind(code) == _LONE else 1))

_Chords = dict[int, int]
"""The gain of each chord that was made."""


def zini_pair(board: Board) -> tuple[int, int]:
    """Greedy and human ZiNi.

    Greedy always chords where that saves most clicks, or else clicks the first cell left. Human
    clicks every opening first, and then chords only on cells that are already open.
    """
    greedy, human = _chords_of_both(board)
    return board.bbbv - sum(greedy.values()), board.bbbv - sum(human.values())


def zini_chords(board: Board) -> Iterator[frozenset[int]]:
    """Where greedy ZiNi chords, and then where human ZiNi does."""
    cell_at = _places(board.height, board.width)
    return (frozenset(cell_at[place] for place in chords) for chords in _chords_of_both(board))


@lru_cache(maxsize=8)
def _places(width: int, height: int) -> list[int]:
    """Each cell's place when they are counted column by column."""
    return [column * height + row for row in range(height) for column in range(width)]


def _chords_of_both(board: Board) -> tuple[_Chords, _Chords]:
    width, height = board.width, board.height
    codes = grid.by_column(grid.plus(board.numbers, board.lone.translate(_AS_LONE)), width)
    lone = codes.translate(_IS_LONE)
    lone_in_block = grid.block_sums(lone, height)
    around, places = grid.neighbours(height, width), _places(width, height)

    def player(kinds: bytes, gains: bytes, hidden: int) -> _Player:
        first_gains = bytearray(grid.plus(lone_in_block, codes.translate(gains)))
        return _Player(around, list(codes.translate(kinds)), first_gains, hidden)

    greedy, human = player(_GREEDY_KINDS, _GREEDY_GAINS, 0), player(_HUMAN_KINDS, _HUMAN_GAINS, _BARRED)
    for cells in board.opening_cells:
        greedy.add_opening([places[cell] for cell in cells])
    greedy.chord_while_it_pays()  # a click adds to no gain, so none pays afterwards
    human.chord_while_it_pays()
    for cell in compress(count(), lone):
        if human.closed[cell]:
            human.uncover((cell,))
            if human.gains[cell] >= _EVEN:
                human.chord_while_it_pays()
    return greedy.chords, human.chords


class _Player(Struct):
    """Clears a board, and keeps each number's gain up to date."""

    around: grid.Neighbours
    closed: list[int]
    gains: bytearray
    hidden: int
    """What is taken from a lone number's gain until it is open."""
    opening_of: dict[int, list[int]] = {}
    chords: _Chords = {}

    def add_opening(self, opening: list[int]) -> None:
        closed, gains, opening_of = self.closed, self.gains, self.opening_of
        for cell in opening:
            if closed[cell] == _ZERO:
                opening_of[cell] = opening
            else:
                gains[cell] += 1

    def chord_while_it_pays(self) -> None:
        gains = self.gains
        while True:
            for gain in _PAYING:
                if gain in gains:
                    cell = gains.find(gain)
                    self.chords[cell] = gain - _EVEN
                    self.uncover((cell, *self.around[cell]))
                    break
            else:
                return

    def uncover(self, cells: tuple[int, ...]) -> None:
        """Flag the mines among these cells, and open the others."""
        closed, gains, around = self.closed, self.gains, self.around
        for cell in cells:
            if not (kind := closed[cell]):
                continue
            if kind == _LONE:  # for its own gain, one click less and one 3BV less cancel out
                gains[cell] += self.hidden
                for other in around[cell]:
                    gains[other] -= 1
            elif kind == _MINE:
                for other in around[cell]:
                    gains[other] += 1
            elif kind == _BORDER:
                gains[cell] += 1
            else:
                for other in self.opening_of[cell]:
                    if closed[other]:  # the same holds for these
                        closed[other] = _DONE
                    else:
                        gains[other] -= 1
            closed[cell] = _DONE
