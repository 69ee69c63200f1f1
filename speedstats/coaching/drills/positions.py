"""A position set as a question, and the solver's judgement of an answer to it."""

import random
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Literal

from speedstats.game import Board, EventType, Game
from speedstats.solver import solve_view
from speedstats.solver.knowledge import PLAIN
from speedstats.solver.position import Certainty
from speedstats.solver.regions import TooHardError

NEARLY = 0.01
"""A forced guess this close to the least risk is as good as the best."""

FORCED_GUESS = "forced guess"

_SIDE = 4

Verdict = Literal["safe", "mine", "best_guess", "poor_guess", "many_guesses"]
Box = tuple[int, int, int, int]
"""Column, row, width and height."""


@dataclass(frozen=True)
class DrillPosition:
    board: Board
    opened: frozenset[int]
    flags: frozenset[int]
    place: Box
    risks: dict[int, float]
    """Each closed cell's chance of a mine."""
    certain: dict[int, Certainty]
    answer: int
    """One right cell, by which a wrong answer is explained."""
    turn: int = 0
    """Which of its eight orientations the board has. 0 is the game's own."""

    @property
    def least_risk(self) -> float:
        return self.risks[self.answer]

    @property
    def inside(self) -> list[int]:
        """The closed cells of the place."""
        return [cell for cell in _cells(self.board, self.place) if cell in self.risks]

    def is_right(self, cell: int) -> bool:
        return _is_right(self.risks[cell], self.least_risk)


@dataclass(frozen=True)
class Feedback:
    right: bool
    verdict: Verdict
    risk: float
    least_risk: float
    guesses: int
    """How many of the opened cells could have been a mine."""
    hit_mine: bool
    pattern: str | None
    """Its name. None where a guess was forced."""
    numbers: list[int]
    """The open cells that make the pattern."""
    lesson_cell: int
    """The cell that a wrong answer is explained by: the mine that was opened, or else a right cell."""
    roundabout: bool
    """The pattern settles other cells first, and single numbers lead from those to that cell."""

    @property
    def lesson(self) -> str:
        return self.pattern or FORCED_GUESS


def set_up(
    board: Board, opened: Collection[int], flags: Collection[int], *, left_chord: bool = False
) -> Game:
    """A game with just these cells open and these flagged. Flags on all the others hold the flood."""
    game = Game(board)
    closed = [cell for cell in range(len(board.layout)) if cell not in opened]
    game.feed((EventType.RIGHT, cell, 0) for cell in closed)
    game.feed((EventType.LEFT, cell, 0) for cell in opened)
    game.feed((EventType.RIGHT, cell, 0) for cell in closed if cell not in flags)
    game.left_chord = left_chord
    return game


def pose(
    board: Board,
    opened: Collection[int],
    flags: Collection[int],
    tried: list[int],
    rng: random.Random,
    unlike: Collection[int] = (),
) -> DrillPosition | None:
    """The position turned at random, asking about the `tried` cells. None if it makes no question.

    `unlike` are the turns that it must not have.
    """
    turn = rng.choice([turn for turn in range(8) if turn not in unlike])
    board, moved = _turned(board, turn)
    shown, tried = frozenset(moved[cell] for cell in opened), [moved[cell] for cell in tried]
    try:
        solution = solve_view(set_up(board, shown, ()).view(), board.mines)
    except TooHardError:
        return None
    every = (risk for row in solution.probabilities for risk in row)
    risks = {cell: risk for cell, risk in enumerate(every) if risk is not None}
    certain = {found.y * board.width + found.x: found for found in solution.certain}
    # A flag that was right by luck would give a mine away, so it goes with the wrong ones.
    kept = frozenset(moved[cell] for cell in flags if risks.get(moved[cell]) == 1)
    plain = {cell for cell, found in certain.items() if not found.mine and found.pattern in PLAIN}
    tried = [cell for cell in tried if cell not in plain] or tried  # of a chord, the part that took thought
    least = min(risks.values())
    best = [cell for cell, risk in risks.items() if risk == least]
    answer = min(best, key=lambda cell: min(_distance(board, cell, other) for other in tried))
    wrong = {cell for cell, risk in risks.items() if cell not in kept and not _is_right(risk, least)}

    def merit(box: Box) -> tuple[int, int]:
        """It shows what was tried, and offers few easier ways out."""
        cells = _cells(board, box)
        return len(cells.intersection(tried)), -len(cells & plain)

    boxes = [box for box in _boxes_around(board, answer) if _cells(board, box) & wrong]
    rng.shuffle(boxes)  # or the answer would always lie in the same corner
    if not boxes:
        return None
    return DrillPosition(board, shown, kept, max(boxes, key=merit), risks, certain, answer, turn)


def judge_answer(position: DrillPosition, cells: list[int]) -> Feedback:
    """Judge opening these cells by what could be known, whatever lay under them."""
    cell = max(cells, key=position.risks.__getitem__)
    risk, guesses = position.risks[cell], sum(position.risks[other] > 0 for other in cells)
    right = position.is_right(cell) and guesses <= 1
    verdict: Verdict
    if risk in (0, 1):
        verdict = "mine" if risk else "safe"
    else:
        verdict = "best_guess" if right else "poor_guess" if guesses == 1 else "many_guesses"
    lesson_cell = cell if risk == 1 else position.answer
    explained = cells if right else [lesson_cell]
    proofs = [position.certain[at] for at in explained if at in position.certain]
    proof = max(proofs, key=lambda found: found.pattern not in PLAIN, default=None)
    numbers = [y * position.board.width + x for x, y in proof.numbers] if proof else []
    touched = not set(numbers).isdisjoint(position.board.neighbours[lesson_cell])
    return Feedback(
        right,
        verdict,
        risk,
        position.least_risk,
        guesses,
        hit_mine=any(position.board.layout[other] for other in cells),
        pattern=proof.pattern if proof else None,
        numbers=numbers,
        lesson_cell=lesson_cell,
        # A 1-1 itself proves only safe cells.
        roundabout=proof is not None and (not touched or (proof.mine and proof.pattern.endswith("1-1"))),
    )


def _is_right(risk: float, least: float) -> bool:
    return risk < 1 and risk <= least + NEARLY if least else not risk


def _turned(board: Board, turn: int) -> tuple[Board, dict[int, int]]:
    """The board in one of its eight orientations, and where each cell went."""
    rows = [list(range(y * board.width, (y + 1) * board.width)) for y in range(board.height)]
    if turn >= 4:
        rows = [row[::-1] for row in rows]
    for _ in range(turn % 4):
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]
    order = [cell for row in rows for cell in row]
    turned = Board(len(rows[0]), len(rows), bytes(board.layout[cell] for cell in order))
    return turned, {old: new for new, old in enumerate(order)}


def _distance(board: Board, a: int, b: int) -> int:
    (ax, ay), (bx, by) = board.xy(a), board.xy(b)
    return (ax - bx) ** 2 + (ay - by) ** 2


def _boxes_around(board: Board, cell: int) -> Iterable[Box]:
    (x, y), width, height = board.xy(cell), min(_SIDE, board.width), min(_SIDE, board.height)
    lefts = range(max(x - width + 1, 0), min(x, board.width - width) + 1)
    tops = range(max(y - height + 1, 0), min(y, board.height - height) + 1)
    return [(left, top, width, height) for left, top in product(lefts, tops)]


def _cells(board: Board, box: Box) -> set[int]:
    left, top, width, height = box
    return {y * board.width + x for y in range(top, top + height) for x in range(left, left + width)}
