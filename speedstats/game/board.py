"""A board: where the mines are, and all that follows from that alone."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from speedstats.errors import GameError, quoted
from speedstats.game import drawing, grid
from speedstats.game.levels import level_of
from speedstats.game.limits import check_size, uneven_row
from speedstats.language import message

MINE = 9
"""What `Board.numbers` holds for a mine."""

_FROM_TEXT = bytes.maketrans(b".*", b"\0\1")
_TO_TEXT = bytes.maketrans(b"\0\1", b".*")
_AS_MINE = grid.table(lambda mine: MINE if mine else 0)
_AT_MOST_MINE = grid.table(lambda number: min(number, MINE))
_IS_ZERO = grid.table(lambda number: number == 0)


@dataclass(frozen=True, repr=False)
class Board:
    """An immutable mine layout.

    >>> Board.from_rows(["*..", "...", "..*"]).bbbv
    2
    """

    width: int
    height: int
    layout: bytes
    """A byte per cell, row by row: 1 for a mine, 0 for a safe cell."""

    def __post_init__(self) -> None:
        check_size(self.width, self.height)
        if len(self.layout) != self.width * self.height or self.layout.translate(None, b"\0\1"):
            raise GameError(
                message("the layout does not fit the board"),
                message("give one byte for each cell: 1 for a mine, 0 for a safe cell"),
            )

    @classmethod
    def from_mines(cls, width: int, height: int, mines: Iterable[tuple[int, int]]) -> Board:
        """A board from its mines, each as (column, row) from the top left."""
        check_size(width, height)
        layout = bytearray(width * height)
        for x, y in mines:
            if not (0 <= x < width and 0 <= y < height):
                cause = message(
                    "the mine at ({x}, {y}) is outside the {width}x{height} board",
                    x=x,
                    y=y,
                    width=width,
                    height=height,
                )
                raise GameError(cause, message("count columns and rows from 0"))
            if layout[cell := y * width + x]:
                raise GameError(
                    message("the mine at ({x}, {y}) is listed twice", x=x, y=y),
                    message("list each mine once"),
                )
            layout[cell] = 1
        return cls(width, height, bytes(layout))

    @classmethod
    def from_rows(cls, rows: Sequence[str]) -> Board:
        """A board drawn with `*` for a mine and `.` for a safe cell."""
        width = len(rows[0]) if rows else 0
        check_size(width, len(rows))
        for number, row in enumerate(rows, 1):
            if len(row) != width:
                raise GameError(*uneven_row(len(row), width), place=message("board row {row}", row=number))
            if odd := row.strip(".*"):
                cause = message("{text} is not a cell", text=quoted(odd[0]))
                raise GameError(
                    cause,
                    message("use * for a mine and . for a safe cell"),
                    place=message("board row {row}", row=number),
                )
        return cls(width, len(rows), "".join(rows).encode().translate(_FROM_TEXT))

    def rows(self) -> list[str]:
        """The board as `from_rows` takes it."""
        return drawing.rows(self.layout.translate(_TO_TEXT).decode(), self.width)

    def xy(self, cell: int) -> tuple[int, int]:
        """A cell's column and row."""
        return cell % self.width, cell // self.width

    def mirrored(self) -> Board:
        """The board with left and right swapped."""
        return Board.from_rows([row[::-1] for row in self.rows()])

    def transposed(self) -> Board:
        """The board with rows and columns swapped."""
        return Board(self.height, self.width, grid.by_column(self.layout, self.width))

    @property
    def mines(self) -> int:
        return self.layout.count(1)

    @property
    def level(self) -> str:
        return level_of(self.width, self.height, self.mines)

    @property
    def neighbours(self) -> grid.Neighbours:
        return grid.neighbours(self.width, self.height)

    @cached_property
    def numbers(self) -> bytes:
        """For each cell, the mines around it, or `MINE`."""
        sums = grid.plus(grid.block_sums(self.layout, self.width), self.layout.translate(_AS_MINE))
        return sums.translate(_AT_MOST_MINE)

    @cached_property
    def lone(self) -> bytes:
        """For each cell, 1 if it is a number with no 0 beside it, so that no flood opens it."""
        zeros = self.numbers.translate(_IS_ZERO)
        return grid.plus(grid.block_sums(zeros, self.width), self.layout).translate(_IS_ZERO)

    @cached_property
    def opening_zeros(self) -> list[list[int]]:
        """The 0 cells of each opening."""
        return grid.groups(self.numbers.translate(_IS_ZERO), self.neighbours)

    @cached_property
    def opening_cells(self) -> list[set[int]]:
        """Every cell of each opening, its border included."""
        around = self.neighbours
        return [set(zeros).union(*[around[cell] for cell in zeros]) for zeros in self.opening_zeros]

    @property
    def openings(self) -> int:
        """Groups of 0 cells, connected in 8 directions."""
        return len(self.opening_zeros)

    @cached_property
    def islands(self) -> int:
        """Groups of lone numbers, connected in 8 directions."""
        return len(grid.groups(self.lone, self.neighbours))

    @property
    def bbbv(self) -> int:
        """3BV: the least number of left clicks that clears the board."""
        return self.openings + self.lone.count(1)

    def view(self) -> list[str]:
        """The board with every cell shown."""
        return drawing.rows("".join(drawing.OPEN[number] for number in self.numbers), self.width)

    def __repr__(self) -> str:
        return f"<Board {self.width}x{self.height}, {self.mines} mines>"

    def _repr_svg_(self) -> str:
        return drawing.svg(self.view())
