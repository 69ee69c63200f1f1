"""The least clicks that were left after each click of a game, with as few sweeps as will prove them."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from speedstats.game import Click
from speedstats.planner.position import Cells, Position
from speedstats.planner.sweep import best_chords
from speedstats.planner.work import PER_CELL, TooHardError, Work


class Best(NamedTuple):
    """A least plan for a position."""

    clicks: int
    chords: Cells


def best_after_each(
    start: Position, first: Cells | None, clicks: Sequence[Click], work: Work
) -> dict[int, Best]:
    """A least plan after 0, 1, 2... of these clicks, each of which changes the board.

    `first` has the chords of a least plan for the start, if it is known. A position that the work limit
    leaves unproven is missing.
    """
    found = {} if first is None else {0: Best(start.cost(first), first)}

    def position_after(count: int) -> Position:
        work.spend(PER_CELL * len(start.board.layout))
        return start.after(clicks[:count])

    def solve(count: int) -> None:
        position = position_after(count)
        with suppress(TooHardError):
            chords = best_chords(position, work.half())
            found[count] = Best(position.cost(chords), chords)

    def proves(count: int, position: Position, chords: Cells, at_least: int) -> bool:
        if reached := position.cost(chords) == at_least:
            found[count] = Best(at_least, chords)
        return reached

    def carry_forward(early: int) -> bool:
        """No click saves more than one, so a plan that it shortens is still a least plan."""
        position, (least, chords) = position_after(early + 1), found[early]
        return proves(early + 1, position, chords & position.worth_chording, least - 1)

    def carry_back(early: int, late: int) -> bool:
        position, click, (least, chords) = position_after(late - 1), clicks[late - 1], found[late]
        if early in found and found[early].clicks - least == late - early:  # nothing was lost in between
            return proves(
                late - 1, position, chords | {click.cell} if click.kind == "chord" else chords, least + 1
            )
        return _does_no_harm(position, click) and proves(late - 1, position, chords, least)

    def fill(early: int, late: int) -> None:
        while late - early > 1 and early in found and carry_forward(early):
            early += 1
        while late - early > 1 and late in found and carry_back(early, late):
            late -= 1
        if late - early > 1:
            solve(middle := (early + late) // 2)
            fill(middle, late)  # the later half is the easier, so it has the first call on the work
            if middle in found:
                fill(early, middle)

    with suppress(TooHardError):
        solve(len(clicks))
        fill(0, len(clicks))
    return found


def _does_no_harm(before: Position, click: Click) -> bool:
    """Whether the click cannot make the rest longer. A flood that a wrong flag stops can."""
    if click.opened:
        return before.zeros.isdisjoint(click.opened) or not before.wrong_flags
    return click.mark == "flag" and click.cell not in before.closed
