"""Playing a real board by logic alone: opening provably safe cells, over and over."""

from collections.abc import Collection
from contextlib import suppress

from speedstats.errors import GameError
from speedstats.game import Board
from speedstats.game.dealing import boards_clear_around
from speedstats.language import message
from speedstats.solver import patterns
from speedstats.solver.knowledge import Knowledge
from speedstats.solver.odds import Counted, settle
from speedstats.solver.regions import TooHardError, Work

# Cells tried before no-guess dealing gives up: about a thousand expert boards.
_MOST_CELLS = 500_000
_STEPS_A_CELL = 40


def play_on(
    known: Knowledge, board: Board, counted: Counted, wanted: Collection[int] = (), work: Work | None = None
) -> bool:
    """Whether logic settles the `wanted` cells, or with none the whole board. It stops as soon as it has."""
    while not known.uncertain.isdisjoint(wanted) if wanted else known.uncertain:
        if not known.safe:
            patterns.deduce(known)
        if not known.safe:
            before = len(known.uncertain)
            settle(known, counted, work)
            if not known.safe and len(known.uncertain) == before:
                return False
        if work:
            work.spend(_STEPS_A_CELL * len(known.safe))
        known.reveal([(cell, board.numbers[cell]) for cell in known.safe])
    return True


def deal_no_guess(
    width: int,
    height: int,
    mines: int,
    *,
    seed: int | str,
    first_click: tuple[int, int],
    bbbv: tuple[int, int] | None = None,
) -> Board:
    """A random board that logic alone solves from `first_click` (column, row), which is a 0."""
    boards = boards_clear_around(width, height, mines, seed=seed, first_click=first_click, bbbv=bbbv)
    for _, board in zip(range(max(_MOST_CELLS // (width * height), 1)), boards, strict=False):
        known = Knowledge(width, height, mines)
        known.reveal([(first_click[1] * width + first_click[0], 0)])
        with suppress(TooHardError):
            if play_on(known, board, {}, work=Work(100_000 + _STEPS_A_CELL * width * height)):
                return board
    if bbbv:
        deal_no_guess(width, height, mines, seed=seed, first_click=first_click)  # or the mines are the cause
        raise GameError(
            message("we found no board in this 3BV range that needs no guess"),
            message("remove the 3BV range"),
        )
    raise GameError(
        message(
            "we found no {width}x{height} board with {mines} mines that needs no guess",
            width=width,
            height=height,
            mines=mines,
        ),
        message("use fewer mines"),
    )
