"""What the open numbers show, and what single numbers prove. Flags are never evidence."""

from __future__ import annotations

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from speedstats.errors import GameError
from speedstats.game import grid
from speedstats.language import message

FULL, SATISFIED = "full number", "satisfied number"
CHAIN, MINE_COUNT = "longer chain", "mine count"
PLAIN = (FULL, SATISFIED)
REDUCED = "reduced "
"""Begins the code of a pattern that shows once the known mines are subtracted."""


class Reason(NamedTuple):
    """Why a cell is certain: a pattern, and the numbers that make it."""

    pattern: str
    numbers: tuple[int, ...] = ()


Clue = tuple[frozenset[int], int]
"""The uncertain cells around a number, and how many of them are mines."""


class Knowledge:
    """It only ever grows, so a game's moves each add a little to it."""

    def __init__(self, width: int, height: int, mines: int) -> None:
        self.width, self.mines = width, mines
        self.around = grid.neighbours(width, height)
        self.numbers: dict[int, int] = {}
        self.uncertain = set(range(width * height))
        self.mined: set[int] = set()
        self.safe: set[int] = set()
        """Proved safe, and still closed."""
        self.reasons: dict[int, Reason] = {}
        self.clues: dict[int, Clue] = {}
        """By their open cell, for the numbers that still have uncertain neighbours."""
        self.fresh: set[int] = set()
        """The clues that have changed since pairs were last looked at."""
        self._waiting: list[tuple[int, Reason | None]] = []

    def copy(self) -> Knowledge:
        twin = copy(self)
        for name in ("numbers", "uncertain", "mined", "safe", "reasons", "clues", "fresh", "_waiting"):
            setattr(twin, name, getattr(self, name).copy())
        return twin

    def reveal(self, cells: Iterable[tuple[int, int]]) -> None:
        """Open these (cell, number) pairs, and draw all that single numbers then prove."""
        new = [(cell, number) for cell, number in cells if cell not in self.numbers]
        for cell, _ in new:
            if cell in self.uncertain:
                self._settle(cell, False, None)
            self.safe.discard(cell)
        self.numbers.update(new)
        for cell, number in new:
            around = self.around[cell]
            self.clues[cell] = (
                frozenset(self.uncertain.intersection(around)),
                number - len(self.mined.intersection(around)),
            )
            self._waiting.append((cell, None))
        self._follow()

    def renumber(self, numbers: dict[int, int]) -> None:
        """Open cells show these numbers now, as mines have moved among the uncertain cells."""
        for cell in numbers:
            del self.numbers[cell]
        self.reveal(numbers.items())

    def prove(self, safe: Iterable[int], mined: Iterable[int], reason: Reason) -> None:
        """Take these cells as certain. What single numbers then prove rests on the same reason."""
        self.prove_together([(safe, mined, reason)])

    def prove_together(self, proofs: Iterable[tuple[Iterable[int], Iterable[int], Reason]]) -> None:
        """Several proofs before any consequence. A cell keeps the first reason that it is given."""
        for safe, mined, reason in proofs:
            for cells, is_mine in ((safe, False), (mined, True)):
                for cell in self.uncertain.intersection(cells):
                    self._settle(cell, is_mine, reason)
        self._follow()

    def _settle(self, cell: int, is_mine: bool, reason: Reason | None) -> None:
        self.uncertain.remove(cell)
        (self.mined if is_mine else self.safe).add(cell)
        if reason:
            self.reasons[cell] = reason
        inherited = None if reason is None or reason.pattern in PLAIN else reason
        clues = self.clues
        for other in self.around[cell]:
            if other in clues:
                cells, mines = clues[other]
                clues[other] = cells - {cell}, mines - is_mine
                self._waiting.append((other, inherited))

    def _follow(self) -> None:
        # The list grows while it is read, so the shortest proofs come first.
        for at, inherited in self._waiting:
            if at not in self.clues:
                continue
            cells, mines = self.clues[at]
            if not 0 <= mines <= len(cells):
                raise self.contradiction(at)
            if 0 < mines < len(cells):
                self.fresh.add(at)
                continue
            del self.clues[at]
            for cell in cells:
                self._settle(cell, bool(mines), inherited or Reason(FULL if mines else SATISFIED, (at,)))
        self._waiting.clear()

    def contradiction(self, at: int) -> GameError:
        return GameError(
            message("this {number} does not fit the cells around it", number=self.numbers[at]),
            message("check it and the numbers near it"),
            place=message("cell ({x}, {y})", x=at % self.width, y=at // self.width),
        )
