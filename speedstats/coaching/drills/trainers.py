"""The trainers, whose positions are made up: aim, and the 1.5 click."""

import random
from dataclasses import dataclass
from typing import Literal

from speedstats.coaching.drills.positions import set_up
from speedstats.game import Board, Click, EventType, Game, deal
from speedstats.game.engine import OFF_BOARD
from speedstats.solver import solve_view
from speedstats.solver.knowledge import FULL

TARGETS = 9
_SIDE, _REACH = 10, 3  # most moves of a game are this near to the one before


@dataclass(frozen=True)
class Trail:
    board: Board
    cells: list[int]


def new_trail(rng: random.Random) -> Trail:
    """Every other cell is a mine, so that no click floods, and the first miss ends the round."""
    cells = [rng.randrange(_SIDE**2)]
    while len(cells) < TARGETS:
        row, column = divmod(cells[-1], _SIDE)
        near = [
            cell
            for cell in range(_SIDE**2)
            if max(abs(cell // _SIDE - row), abs(cell % _SIDE - column)) <= _REACH and cell not in cells
        ]
        cells.append(rng.choice(near))
    board = Board(_SIDE, _SIDE, bytes(cell not in cells for cell in range(_SIDE**2)))
    return Trail(board, cells) if 0 not in map(board.numbers.__getitem__, cells) else new_trail(rng)


_WIDTH, _HEIGHT, _MINES = 7, 6, 7

Fault = Literal[
    "no_flag",
    "left_first",
    "flag_off_board",
    "flag_on_open_cell",
    "flag_on_wrong_cell",
    "released_early",
    "other_chord",
    "chord_off_board",
    "chord_on_flag",
    "chord_on_closed_cell",
    "chord_on_wrong_cell",
]


@dataclass(frozen=True)
class Exercise:
    board: Board
    opened: frozenset[int]
    mine: int
    """The cell to flag, which one number alone proves."""
    number: int
    """A 1 beside it, whose chord opens something."""


@dataclass(frozen=True)
class Outcome:
    fault: Fault | None
    """None for a 1.5 click that did its job."""
    ms: int | None = None
    """From the flag to the chord, if the engine saw a 1.5 click."""
    held_ms: int | None = None
    """How long the right button stayed down, if it came up early."""


def new_exercise(rng: random.Random) -> Exercise:
    while True:
        board = deal(_WIDTH, _HEIGHT, _MINES, seed=rng.getrandbits(64))
        if 0 not in board.numbers:
            continue
        game = Game(board)
        game.step(EventType.LEFT, board.numbers.index(0))
        opened = frozenset(game.clicks[-1].opened)
        certain = solve_view(game.view(), _MINES).certain
        pairs = [
            (mine, number)
            for mine in (found.y * _WIDTH + found.x for found in certain if found.pattern == FULL)
            for number in opened.intersection(board.neighbours[mine])
            if board.numbers[number] == 1 and len(set(board.neighbours[number]) - opened) > 1
        ]
        if pairs:
            return Exercise(board, opened, *rng.choice(sorted(pairs)))


class Attempt:
    """Feeds the buttons to the engine. The first event that spoils the 1.5 click names the miss."""

    def __init__(self, exercise: Exercise) -> None:
        self.game = set_up(exercise.board, exercise.opened, ())
        self._mine = exercise.mine
        self._flag_ms: int | None = None

    def step(self, t_ms: int, event_type: int, cell: int) -> Outcome | None:
        game = self.game
        before, both_were_down = len(game.clicks), game.left_down and game.right_down
        game.step(event_type, cell)
        click = game.clicks[-1] if len(game.clicks) > before else None
        if click and click.kind == "chord" and click.one_five is None:
            return Outcome("other_chord")
        if self._flag_ms is None:
            if not (click and click.mark and cell == self._mine):
                return self._without_flag(click, cell)
            self._flag_ms = t_ms
        ms = t_ms - self._flag_ms
        if click and click.kind == "chord":
            return Outcome(self._chord_fault(click), ms)
        if both_were_down and not (game.left_down and game.right_down):
            return Outcome("chord_off_board")
        return None if game.right_down else Outcome("released_early", held_ms=ms)

    def _without_flag(self, click: Click | None, cell: int) -> Outcome | None:
        if click and click.kind == "left":
            return Outcome("no_flag")
        if click and click.mark:
            return Outcome("flag_on_wrong_cell")
        if not (click or self.game.right_down):
            return None
        if self.game.left_down:
            return Outcome("left_first")
        return Outcome("flag_off_board" if cell == OFF_BOARD else "flag_on_open_cell")

    def _chord_fault(self, click: Click) -> Fault | None:
        if click.opened:
            return None
        if click.cell == self._mine:
            return "chord_on_flag"
        return "chord_on_wrong_cell" if self.game.is_open(click.cell) else "chord_on_closed_cell"
