"""A good plan for a board that is too hard to prove: ZiNi's, made better one strip at a time."""

from collections.abc import Iterator
from contextlib import suppress

from speedstats.game import Board
from speedstats.metrics.zini import zini_chords
from speedstats.planner.position import Cells, Position
from speedstats.planner.sweep import best_chords
from speedstats.planner.work import TooHardError, Work

_STRIP_WIDTHS = (6, 8, 10, 12)


def good_chords(start: Position, work: Work) -> Cells:
    """Each strip is solved exactly with the chords outside it left alone, so the plan never gets worse."""
    chords = min(zini_chords(start.board), key=start.cost)
    for strip in _strips(start.board):
        with suppress(TooHardError):
            chords = best_chords(start, work.half(), strip, chords - strip)
    return chords


def _strips(board: Board) -> Iterator[Cells]:
    cells = range(len(board.layout))
    rows = [cells[y * board.width : (y + 1) * board.width] for y in range(board.height)]
    columns = [cells[x :: board.width] for x in range(board.width)]
    for width in _STRIP_WIDTHS:
        for shift in (0, width // 2):
            for lines in (rows, columns):
                for first in range(-shift, len(lines), width):
                    yield frozenset().union(*lines[max(first, 0) : first + width])
