"""Dealing boards that logic alone solves.

Up to Expert's mines and density, random boards are tried until one needs no guess, so each such board is
as likely as any other. Beyond that they are too rare, and mines are moved wherever logic is stuck.
"""

import random
from collections.abc import Collection, Iterator
from itertools import islice

from speedstats.errors import GameError
from speedstats.game import Board
from speedstats.game.dealing import boards_clear_around, check_deal
from speedstats.language import message
from speedstats.solver import patterns
from speedstats.solver.knowledge import Knowledge
from speedstats.solver.logic import STEPS_A_CELL, play_on
from speedstats.solver.regions import TooHardError, Work

_EXPERT_MINES, _EXPERT_CELLS = 99, 480
# Cells played before dealing gives up: about a thousand expert boards.
_MOST_CELLS = 500_000
_TRIES_A_BOARD = 30  # a small board can go round in a circle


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
    check_deal(width, height, mines, bbbv)
    first, tries = first_click[1] * width + first_click[0], _MOST_CELLS // (width * height)
    plentiful = mines <= _EXPERT_MINES and mines * _EXPERT_CELLS <= _EXPERT_MINES * width * height
    boards = boards_clear_around(
        width, height, mines, seed=seed, first_click=first_click, bbbv=bbbv if plentiful else None
    )
    found: Iterator[Board]
    if plentiful:
        found = (board for board in islice(boards, tries) if _needs_no_guess(board, first))
    else:
        found = _mended(boards, first, random.Random(f"{seed} moves"), tries)
    for board in found:
        if bbbv is None or bbbv[0] <= board.bbbv <= bbbv[1]:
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


def _needs_no_guess(board: Board, first: int) -> bool:
    known = Knowledge(board.width, board.height, board.mines)
    known.reveal([(first, 0)])
    try:
        return play_on(known, board, {}, work=Work(100_000 + STEPS_A_CELL * len(board.layout)))
    except TooHardError:
        return False


def _mended(boards: Iterator[Board], first: int, rng: random.Random, tries: int) -> Iterator[Board]:
    """Each board is played through again and again, until no dead end is left in it."""
    for board in boards:
        layout = bytearray(board.layout)
        for _ in range(_TRIES_A_BOARD):
            if (tries := tries - 1) < 0:
                return
            if _play_through(board.width, layout, first, rng):
                yield Board(board.width, board.height, bytes(layout))
                break


def _play_through(width: int, layout: bytearray, first: int, rng: random.Random) -> bool:
    """Play by single numbers and pairs. Where they are stuck, make one number's cells all safe or all mines.

    That spoils no earlier proof: the only cells that a proof leaves uncertain are beside both of its numbers,
    and it rests on their difference. False at a dead end, whose walls are then opened for the next try.
    """
    known = Knowledge(width, len(layout) // width, sum(layout))

    def numbers(cells: Collection[int]) -> dict[int, int]:
        return {cell: sum([layout[other] for other in known.around[cell]]) for cell in cells}

    known.reveal([(first, 0)])
    while True:
        if not known.safe:
            patterns.deduce(known)
        if known.safe:
            known.reveal(numbers(known.safe).items())
        elif known.mines - len(known.mined) in (0, len(known.uncertain)):
            return True
        elif moved := _move_mines(known, layout, rng):
            known.renumber(
                numbers({at for cell in moved for at in known.around[cell] if at in known.numbers})
            )
        else:
            _open_walls(known, layout, rng)
            return False


def _move_mines(known: Knowledge, layout: bytearray, rng: random.Random) -> list[int]:
    """Settle the number with the fewest uncertain cells that the other uncertain cells allow. What moved."""
    mines = known.mines - len(known.mined)
    stock = len(known.uncertain) - mines, mines
    clues = [at for at, (cells, _) in known.clues.items() if len(cells) <= max(stock)]
    if not clues:
        return []
    cells, count = known.clues[min(clues, key=lambda at: (len(known.clues[at][0]), at))]
    # With this chance, the mines stay as dense here as elsewhere.
    fill = int(rng.random() * len(cells) < count)
    if stock[fill] < len(cells):
        fill = 1 - fill
    moved: list[int] = []
    for cell in sorted(cells):
        while layout[cell] != fill:
            other = int(rng.random() * len(layout))
            if layout[other] == fill and other in known.uncertain and other not in cells:
                layout[cell], layout[other] = fill, 1 - fill
                moved += cell, other
    return moved


def _open_walls(known: Knowledge, layout: bytearray, rng: random.Random) -> None:
    """Into each safe cell that logic did not reach, move a proved mine: one beside it, if there is one."""
    for cell in sorted(known.uncertain):
        if not layout[cell]:
            beside = known.mined.intersection(known.around[cell])
            if wall := [other for other in sorted(beside or known.mined) if layout[other]]:
                layout[cell], layout[wall[int(rng.random() * len(wall))]] = 1, 0
