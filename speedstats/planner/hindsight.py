"""The least clicks that were left after each click of a game, with as few sweeps as will prove them.

Two bounds spare most sweeps. No click shortens the rest by more than one, and a harmless click never
lengthens it. A plan that was found for another position and meets a bound is a least plan here too.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from speedstats.game import Click
from speedstats.planner.chords import Cells, Remaining
from speedstats.planner.sweep import GameSweeper, best_chords
from speedstats.planner.work import PER_CELL, TooHardError, Work


class Best(NamedTuple):
    """A least plan for a position."""

    clicks: int
    chords: Cells


def best_after_each(
    start: Remaining, first: Cells | None, clicks: Sequence[Click], work: Work
) -> dict[int, Best]:
    """A least plan after 0, 1, 2... of these clicks, each of which changes the board.

    `first` has the chords of a least plan for the start, if it is known. A position that the work limit
    leaves unproven is missing.
    """
    game = _Hindsight(start, clicks, work)
    with suppress(TooHardError):
        if first is not None:
            game.found[0] = Best(start.cost(first), first)
            game.sweeper = GameSweeper(start, work)
        if clicks:
            game.sweep(len(clicks))
        gaps = [(0, len(clicks))]
        while gaps:
            gaps += game.narrow(*gaps.pop())
    return game.found


class _Hindsight:
    """A game's positions, each known by the number of clicks before it."""

    def __init__(self, start: Remaining, clicks: Sequence[Click], work: Work) -> None:
        self.start, self.clicks, self.work = start, clicks, work
        self.found: dict[int, Best] = {}
        self.position = lru_cache(maxsize=16)(lambda count: start.after(clicks[:count]))
        # Bands that are chosen for a start that is too hard would not suit the later positions.
        self.sweeper: GameSweeper | None = None
        self.harmful = _harmful(start, clicks)

    def narrow(self, early: int, late: int) -> list[tuple[int, int]]:
        """Prove what the two ends of a gap can, sweep once within it, and give the gaps that are left."""
        while late - early > 1 and self._follows(early + 1, early, late):
            early += 1
        while late - early > 1 and self._follows(late - 1, early, late):
            late -= 1
        if late - early <= 1:
            return []
        middle = self._end_of_losses(early, late) if early in self.found else (early + late) // 2
        # What comes before a position that is too hard is harder still.
        return [(early, middle), (middle, late)] if self.sweep(middle) else [(middle, late)]

    def sweep(self, count: int) -> bool:
        position = self.position(count)
        self.work.spend(PER_CELL * len(position.board.layout))
        with suppress(TooHardError):
            if self.sweeper:
                chords = self.sweeper.best_chords(position, self.work.half(), self.clicks[count - 1].cell)
            else:
                chords = best_chords(position, self.work.half())
            self.found[count] = self._tried(count, chords)
        return count in self.found

    def _tried(self, count: int, chords: Cells) -> Best:
        self.work.spend(PER_CELL * len(self.start.board.layout))
        position = self.position(count)
        chords = position.useful(chords)
        return Best(position.cost(chords), chords)

    def _follows(self, count: int, early: int, late: int) -> bool:
        """Whether the plan of the nearer end meets a bound at this position. If so, it is kept."""
        before, after = self.found.get(early), self.found.get(late)
        at_least = max(
            before.clicks - (count - early) if before else 0,
            after.clicks if after and self.harmful.isdisjoint(range(count, late)) else 0,
        )
        plans = [before.chords] if before and count == early + 1 else []
        if after and count == late - 1:
            click = self.clicks[count]
            plans.append(after.chords | {click.cell} if click.kind == "chord" else after.chords)
        for chords in plans:
            if (tried := self._tried(count, chords)).clicks == at_least:
                self.found[count] = tried
                return True
        return False

    def _end_of_losses(self, early: int, late: int) -> int:
        """Where the clicks that do nothing for the plan end. One sweep there may prove them all lost."""
        least, chords = self.found[early]
        if late in self.found and self.found[late].clicks < least:
            for count in range(early + 2, late):
                if self._tried(count, chords).clicks < least:
                    return count - 1
        return (early + late) // 2


def _harmful(start: Remaining, clicks: Sequence[Click]) -> set[int]:
    """The clicks that may lengthen the rest: each mark but a right flag, and a flood with a wrong flag up."""
    harmful, wrong_flags = set(), set[int]()
    for count, click in enumerate(clicks):
        if click.mark and click.cell in start.closed:
            (wrong_flags.add if click.mark == "flag" else wrong_flags.discard)(click.cell)
            harmful.add(count)
        elif click.mark in ("question", "none") or (wrong_flags and start.zeros.intersection(click.opened)):
            harmful.add(count)
    return harmful
