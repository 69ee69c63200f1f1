"""What a player works out from the open numbers and the mine total. It never sees a closed cell."""

from collections.abc import Iterable, Iterator

from speedstats.game import Game


class Mind:
    def __init__(self, game: Game) -> None:
        self._game = game
        self._around = game.board.neighbours
        self._clicks_seen = 0
        self.safe: set[int] = set()
        """Closed cells known to be safe."""
        self.mines: set[int] = set()
        self.unknown = set(range(len(self._around)))
        self._beside: dict[int, set[int]] = {}  # the unknown cells of each number that has some
        self._missing: dict[int, int] = {}  # the mines among them

    def look(self) -> None:
        """Take in the newly opened cells, and all that single numbers then prove."""
        opened = [cell for click in self._game.clicks[self._clicks_seen :] for cell in click.opened]
        self._clicks_seen = len(self._game.clicks)
        changed = self._settle(opened, mine=False)
        self.safe.difference_update(opened)
        for cell in opened:
            self._beside[cell] = self.unknown.intersection(self._around[cell])
            found = len(self.mines.intersection(self._around[cell]))
            self._missing[cell] = self._game.board.numbers[cell] - found
        self._follow(changed + opened)

    def is_satisfied(self, cell: int) -> bool:
        """Whether this is an open number whose mines are all known."""
        return self._missing.get(cell) == 0

    def open_questions(self) -> list[int]:
        """The numbers that still touch an unknown cell."""
        return sorted(self._beside)

    def read_pair(self, number: int) -> list[int] | None:
        """Learn from this number and one near it. Gives the mines they prove, or None if they say nothing."""
        own = self._beside.get(number, set())
        for other in sorted({n for cell in own for n in self._numbers_at(cell)} - {number}):
            only_own, only_other = own - self._beside[other], self._beside[other] - own
            if (only_own or only_other) and self._missing[number] - self._missing[other] == len(only_own):
                self._follow(self._settle(only_own, mine=True) + self._settle(only_other, mine=False))
                return sorted(only_own)
        return None

    def count_mines(self) -> None:
        """Once every mine is known, the rest is safe."""
        if len(self.mines) == self._game.board.mines:
            self._follow(self._settle(self.unknown, mine=False))

    def looks_risky(self, cell: int) -> float:
        """A rough chance of a mine: that of the worst number beside the cell, else the density left."""
        density = (self._game.board.mines - len(self.mines)) / len(self.unknown)
        return max((self._missing[n] / len(self._beside[n]) for n in self._numbers_at(cell)), default=density)

    def _numbers_at(self, cell: int) -> Iterator[int]:
        return (other for other in self._around[cell] if other in self._beside)

    def _settle(self, cells: Iterable[int], *, mine: bool) -> list[int]:
        """Note these cells as mined or safe. Gives the numbers that this affects."""
        changed = []
        for cell in self.unknown.intersection(cells):
            self.unknown.remove(cell)
            (self.mines if mine else self.safe).add(cell)
            for number in self._numbers_at(cell):
                self._beside[number].remove(cell)
                self._missing[number] -= mine
                changed.append(number)
        return changed

    def _follow(self, numbers: list[int]) -> None:
        while numbers:
            number = numbers.pop()
            cells = self._beside.get(number)
            if cells is not None and self._missing[number] in (0, len(cells)):
                numbers += self._settle(cells, mine=self._missing[number] > 0)
                del self._beside[number]
