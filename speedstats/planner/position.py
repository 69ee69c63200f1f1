"""A moment of a game with the mines known, and what it costs to finish it with a set of chords."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from speedstats.game import Board, Click, grid

Cells = frozenset[int]


@dataclass(frozen=True)
class Position:
    board: Board
    closed: Cells
    """The safe cells that are still to open, flagged or not."""
    flags: Cells = frozenset()
    questions: Cells = frozenset()

    @classmethod
    def start(cls, board: Board) -> Position:
        return cls(board, frozenset(cell for cell, mine in enumerate(board.layout) if not mine))

    def after(self, clicks: Sequence[Click]) -> Position:
        """The position once the engine has counted these clicks."""
        marks = {click.cell: click.mark for click in clicks if click.mark}
        return Position(
            self.board,
            self.closed.difference(*[click.opened for click in clicks]),
            self.flags.difference(marks).union(cell for cell in marks if marks[cell] == "flag"),
            self.questions.difference(marks).union(cell for cell in marks if marks[cell] == "question"),
        )

    @property
    def wrong_flags(self) -> Cells:
        return self.flags & self.closed

    @cached_property
    def zeros(self) -> Cells:
        """The closed 0 cells."""
        return self.closed.intersection(chain(*self.board.opening_zeros))

    @cached_property
    def lone(self) -> Cells:
        """The closed numbers that no flood will open."""
        return self.closed - self.zeros - self.beside(self.zeros)

    @cached_property
    def worth_chording(self) -> Cells:
        """The safe cells on which a chord could open something."""
        layout = self.board.layout
        return frozenset(cell for cell in self.beside(self.closed) - self.zeros if not layout[cell])

    def beside(self, cells: Iterable[int]) -> set[int]:
        """Every cell that touches one of these."""
        return set(chain.from_iterable(map(self.board.neighbours.__getitem__, cells)))

    def clicks_to_flag(self, mine: int) -> int:
        """A question mark has to come off first."""
        return 0 if mine in self.flags else 2 if mine in self.questions else 1

    def chains(self, chords: Cells) -> list[list[int]]:
        """The groups of chords and closed zeros that touch. Any cell of a group opens the way to the rest."""
        marks = bytearray(len(self.board.layout))
        for cell in chords | self.zeros:
            marks[cell] = 1
        return grid.groups(marks, self.board.neighbours)

    def useful(self, chords: Cells) -> Cells:
        """Those of these chords that have a closed cell beside them."""
        around = self.board.neighbours
        return frozenset(cell for cell in chords if not self.closed.isdisjoint(around[cell]))

    def left_over(self, chords: Cells) -> Cells:
        """The lone numbers that these chords do not open."""
        return self.lone - chords - self.beside(chords)

    def cost(self, chords: Cells) -> int:
        """The clicks that finish the game if exactly these cells are chorded."""
        layout = self.board.layout
        flags = sum(self.clicks_to_flag(cell) for cell in self.beside(chords) if layout[cell])
        starts = sum(map(self.closed.issuperset, self.chains(chords)))
        return len(self.wrong_flags) + len(chords) + flags + starts + len(self.left_over(chords))
