"""Counting clicks, and the 3BV that they solve."""

from collections.abc import Sequence
from dataclasses import dataclass

from speedstats.game import Board, Click


@dataclass(frozen=True, slots=True)
class ClickCounts:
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
    others = [click for click in clicks if click.kind != "left"]
    rights = [click.mark for click in others if click.kind == "right"]
    chords = [click.opened for click in others if click.kind == "chord"]
    opening = len([click for click in clicks if click.opened])
    right_effective, chords_effective = len(rights) - rights.count(None), len(chords) - chords.count(())
    left = len(clicks) - len(others)
    return ClickCounts(
        left, len(rights), len(chords), opening - chords_effective, right_effective, chords_effective
    )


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
