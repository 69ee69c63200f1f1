"""Solving one position: each closed cell's chance of a mine, and why the certain ones are certain."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Any

from speedstats.errors import UsageError, quoted
from speedstats.game import drawing
from speedstats.language import message
from speedstats.solver import patterns
from speedstats.solver.knowledge import Knowledge
from speedstats.solver.odds import settle

_NUMBERS = {char: number for number, char in enumerate(drawing.OPEN[:-1])}


@dataclass(frozen=True, slots=True)
class Certainty:
    x: int
    y: int
    mine: bool
    pattern: str
    """The simplest pattern that proves it, after which single numbers may be needed too."""
    numbers: tuple[tuple[int, int], ...]
    """The open cells that make the pattern."""


@dataclass(frozen=True, repr=False)
class Solution:
    view: list[str]
    mines: int
    probabilities: list[list[float | None]]
    """Exact, by row, with None on open cells."""
    certain: list[Certainty]

    def to_dict(self) -> dict[str, Any]:
        keys = ("x", "y", "mine", "pattern", "numbers")
        certain = [{key: getattr(cell, key) for key in keys} for cell in self.certain]
        return {"mines": self.mines, "exact": True, "probabilities": self.probabilities, "certain": certain}

    def __repr__(self) -> str:
        mines = sum(cell.mine for cell in self.certain)
        return f"<Solution: {len(self.certain) - mines} safe cells and {mines} mines are certain>"

    def _repr_svg_(self) -> str:
        return drawing.svg(self.view, [chance for row in self.probabilities for chance in row])


def solve_view(view: Sequence[str], mines: int) -> Solution:
    """Flags and question marks count as closed cells."""
    if not isinstance(mines, Integral) or mines < 0:
        raise UsageError(
            message("{text} is not a number of mines", text=quoted(mines)),
            message("count all the mines, the flagged ones too"),
        )
    width, mines = len(view[0]), int(mines)
    known = Knowledge(width, len(view), mines)
    known.reveal((cell, _NUMBERS[char]) for cell, char in enumerate("".join(view)) if char in _NUMBERS)
    patterns.explain(known)
    found = settle(known, {})
    chances = [None if cell in known.numbers else found.at(known, cell) for cell in range(len(known.around))]
    certain = [
        Certainty(
            cell % width,
            cell // width,
            cell in known.mined,
            reason.pattern,
            tuple((at % width, at // width) for at in reason.numbers),
        )
        for cell, reason in sorted(known.reasons.items())
    ]
    return Solution(
        list(view),
        mines,
        [chances[start : start + width] for start in range(0, len(chances), width)],
        certain,
    )
