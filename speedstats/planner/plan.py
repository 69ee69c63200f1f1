"""The least clicks for a board, and a way to make them."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from speedstats.game import Board, ClickKind, Events, EventType, Game, Run
from speedstats.metrics.zini import zini_chords
from speedstats.planner.chords import Cells, Remaining
from speedstats.planner.sweep import best_chords
from speedstats.planner.work import WORK_LIMIT, TooHardError, Work

_STRIP_WIDTHS = (6, 8, 10, 12)


def good_chords(start: Remaining, work: Work) -> Cells:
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


Move = tuple[ClickKind, int]
"""A click, and its cell."""


@dataclass(frozen=True, slots=True)
class PlannedClick:
    """A whole click, as a JSON run writes it."""

    type: ClickKind
    x: int
    y: int


@dataclass(frozen=True)
class LeastClicks:
    """The fewest clicks that clear a board, for one who knows the mines."""

    board: Board
    least_clicks: int
    proven: bool
    """If not, the work limit was reached. The plan is then the best found, and never worse than ZiNi."""
    plan: tuple[PlannedClick, ...] = field(repr=False)

    @property
    def best_ioe(self) -> float | None:
        """The efficiency of the plan: 3BV per click."""
        return self.board.bbbv / self.least_clicks if self.least_clicks else None

    def to_run(self, step_ms: float = 500) -> Run:
        """The plan as a run with a click every `step_ms`, to watch or to save."""
        events = [(n * step_ms, EventType[c.type.upper()], c.x, c.y) for n, c in enumerate(self.plan)]
        return Run(self.board, Events.of(events), game_mode="known_board")

    def to_dict(self) -> dict[str, Any]:
        return {
            "least_clicks": self.least_clicks,
            "proven": self.proven,
            "best_ioe": self.best_ioe,
            "plan": [*map(asdict, self.plan)],
        }


def find_least_clicks(board: Board, work_limit: int = WORK_LIMIT) -> LeastClicks:
    start, work = Remaining.start(board), Work(work_limit)
    try:
        chords, proven = best_chords(start, work.half()), True
    except TooHardError:
        chords, proven = good_chords(start, work), False
    game = Game(board)
    game.feed((EventType[kind.upper()], cell, 0) for kind, cell in moves(start, chords))
    # A plan that is not the least may hold a chord that opens nothing.
    plan = planned(board, [(click.kind, click.cell) for click in game.clicks if click.effective])
    if start.closed and (game.result != "won" or (proven and len(plan) != start.cost(chords))):
        raise AssertionError("the engine does not agree with the plan")
    # A copy of the board, so that a result that is kept does not hold all that the search cached.
    return LeastClicks(replace(board), len(plan), proven, plan)


def planned(board: Board, clicks: Iterable[Move]) -> tuple[PlannedClick, ...]:
    return tuple(PlannedClick(kind, *board.xy(cell)) for kind, cell in clicks)


def moves(position: Remaining, chords: Cells) -> Iterator[Move]:
    """The clicks that finish the game with these chords: each chain in turn, and then what they leave."""
    yield from (("right", cell) for cell in sorted(position.wrong_flags))
    flagged: set[int] = set()
    for chain in position.chains(chords):
        first = min(chain, key=lambda cell: (cell in position.closed, cell not in position.zeros, cell))
        yield from along(position, _walk(position, set(chain), first), flagged)
    yield from (("left", cell) for cell in sorted(position.left_over(chords)))


def along(position: Remaining, path: list[int], flagged: set[int]) -> Iterator[Move]:
    """The clicks for these cells of a chain, each of which touches an earlier one. Adds to `flagged`."""
    board = position.board
    if path[0] in position.closed:
        yield "left", path[0]
    for cell in path:
        if cell not in position.zeros:
            for mine in board.neighbours[cell]:
                if board.layout[mine] and mine not in flagged:
                    flagged.add(mine)
                    yield from (("right", mine) for _ in range(position.clicks_to_flag(mine)))
            yield "chord", cell


def _walk(position: Remaining, waiting: set[int], first: int) -> list[int]:
    """A chain depth first, as a hand would follow it."""
    path, ahead = [], [first]
    while ahead:
        if (cell := ahead.pop()) in waiting:
            waiting.remove(cell)
            path.append(cell)
            ahead += [other for other in reversed(position.board.neighbours[cell]) if other in waiting]
    return path
