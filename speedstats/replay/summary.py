"""What there is to say about one game, one position, or one game against another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from speedstats.analysis import Analysis, analyze_board, tables
from speedstats.game import Board, Run

if TYPE_CHECKING:
    from speedstats.analysis.comparison import Comparison, Stretch
    from speedstats.analysis.judging import Move
    from speedstats.analysis.review import Review
    from speedstats.solver import Solution

Cell = tuple[int, int]

_COMPARED = (
    *("time_s", "bbbv", "bbbv_solved", "bbbv_per_s", "clicks_per_s", "ioe", "correctness", "throughput"),
    *("clicks", "left_clicks", "right_clicks", "chords", "one_five_clicks", "zini", "path_px"),
)
_LESS_COMMON = frozenset(("correctness", "throughput", "zini", "path_px"))


@dataclass(frozen=True)
class GameSummary:
    """A game or a bare board, without the events that it came from."""

    figures: dict[str, Any]
    warnings: Sequence[str] = ()
    extras: dict[str, Any] = field(default_factory=dict)
    """The `board` and the `click_table`, if they were asked for."""

    @property
    def played(self) -> bool:
        return "result" in self.figures

    def to_dict(self) -> dict[str, Any]:
        return {**self.figures, **self.extras, "warnings": self.warnings}


def game_summary(found: Run | Board, *, board: bool = False, clicks: bool = False) -> GameSummary:
    if isinstance(found, Board):
        return GameSummary(analyze_board(found), extras={"board": found.view()} if board else {})
    game = Analysis(found)
    extras: dict[str, Any] = {"board": game.view()} if board else {}
    if clicks:
        extras["click_table"] = tables.click_rows(game.replay)
    figures: dict[str, Any] = game.to_dict() | {"started_at": game.started_at}
    return GameSummary(figures, figures.pop("warnings"), extras)


@dataclass(frozen=True)
class Proof:
    """The cells that one pattern shows to be safe, or to be mines."""

    mine: bool
    pattern: str
    numbers: tuple[Cell, ...]
    cells: list[Cell]


def proofs(solution: Solution) -> list[Proof]:
    """The safe cells come first."""
    proved = defaultdict(list)
    for cell in solution.certain:
        proved[cell.mine, cell.pattern, cell.numbers].append((cell.x, cell.y))
    return [Proof(*reason, cells) for reason, cells in sorted(proved.items())]


def best_guess(solution: Solution) -> tuple[float, Cell] | None:
    """The least risk and a cell that has it, or None if there is no need to guess."""
    rows = enumerate(solution.probabilities)
    risks = ((risk, (x, y)) for y, row in rows for x, risk in enumerate(row) if risk is not None)
    best = min(risks, default=None)
    return best if best and 0 < best[0] < 1 else None


def worth_comparing(a: Mapping[str, Any], b: Mapping[str, Any], *, details: bool = False) -> list[str]:
    """The keys of the figures to set side by side. The games need have no replay."""
    hidden = set() if details else set(_LESS_COMMON)
    if a["result"] == b["result"] == "won":
        hidden.add("bbbv_solved")
    return [key for key in _COMPARED if key not in hidden]


def turning_points(comparison: Comparison) -> list[Stretch]:
    """The stretch where A lost most time, and the one where it gained most, if it did."""
    by_gap = sorted(comparison.stretches(), key=lambda stretch: stretch.gap_s)
    return [s for s in by_gap[-1:] if s.gap_s > 0] + [s for s in by_gap[:1] if s.gap_s < 0]


@dataclass(frozen=True)
class RaceGap:
    """How far A is behind B, as far as both came."""

    gap_s: float
    share: float | None
    """Of the 3BV, or None at the finish of two wins."""


def lead(comparison: Comparison) -> RaceGap:
    return RaceGap(comparison.gap_s, comparison.share if comparison.share < 1 else None)


def doubtful_moves(review: Review) -> list[Move]:
    """The guesses and mistakes, and the moves that were too hard to judge."""
    return [move for move in review.moves if move.counts_as not in ("safe", "opening_click")]
