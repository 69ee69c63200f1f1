"""Counting clicks, and the 3BV that they solve."""

from collections.abc import Sequence
from operator import sub
from typing import NamedTuple

from speedstats.game import Board, Click, ClickKind

_KINDS: tuple[ClickKind, ...] = ("left", "right", "chord")


class ClickCounts(NamedTuple):
    left: int
    right: int
    chords: int
    left_effective: int
    right_effective: int
    chords_effective: int

    @property
    def total(self) -> int:
        return self.left + self.right + self.chords

    @property
    def effective(self) -> int:
        return self.left_effective + self.right_effective + self.chords_effective


def count_clicks(clicks: Sequence[Click]) -> ClickCounts:
    """Clicks of each kind, and those that changed the board."""
    made, wasted = dict.fromkeys(_KINDS, 0), dict.fromkeys(_KINDS, 0)
    for click in clicks:
        made[click.kind] += 1
        if not (click.opened or click.mark):
            wasted[click.kind] += 1
    return ClickCounts(*made.values(), *map(sub, made.values(), wasted.values()))


def solved_by_click(board: Board, clicks: Sequence[Click]) -> list[int]:
    """The 3BV that each click solves: lone numbers, and openings once their last cell is open."""
    solved = [0] * len(clicks)
    opened_by: dict[int, int] = {}
    lone = board.lone
    for index, click in enumerate(clicks):
        for cell in click.opened:
            if lone[cell]:
                solved[index] += 1
            else:
                opened_by[cell] = index
    for cells in board.opening_cells:
        if opened_by.keys() >= cells:
            solved[max(map(opened_by.__getitem__, cells))] += 1
    return solved
