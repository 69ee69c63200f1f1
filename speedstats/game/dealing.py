"""Dealing new boards from a seed."""

import random
from collections.abc import Callable, Iterator
from itertools import chain, islice

from speedstats.errors import GameError, UsageError
from speedstats.game import grid
from speedstats.game.board import Board
from speedstats.game.limits import MAX_SIDE, check_size
from speedstats.language import Message, message, nmessage

# Cells dealt before a 3BV range is given up on: about 20,000 expert boards, or two seconds.
_MOST_CELLS = 10_000_000
_MOST_BOARDS = 50_000
_MOST_MOVES = 100
_SAMPLE_BOARDS, _SAMPLE_CELLS = 1000, 1_000_000


def deal(
    width: int,
    height: int,
    mines: int,
    *,
    seed: int | str,
    first_click: tuple[int, int] | None = None,
    bbbv: tuple[int, int] | None = None,
) -> Board:
    """A random board. The same arguments always give the same board.

    A mine under `first_click` (column, row) moves to a free cell, and the others stay where the
    seed put them. `bbbv` is the least and the greatest 3BV wanted.

    >>> deal(8, 8, 10, seed=1, bbbv=(20, 20)).bbbv
    20
    """
    return next(random_boards(width, height, mines, seed=seed, first_click=first_click, bbbv=bbbv))


def random_boards(
    width: int,
    height: int,
    mines: int,
    *,
    seed: int | str,
    first_click: tuple[int, int] | None,
    bbbv: tuple[int, int] | None,
) -> Iterator[Board]:
    """The board that `deal` gives, and more like it."""
    check_deal(width, height, mines, bbbv)
    safe = _first_cell(width, height, first_click) if first_click else None
    boards = _boards(width, height, lambda rng: _layout(width * height, mines, safe, rng), seed, bbbv)
    for first in boards:
        return chain([first], boards)
    raise GameError(
        message("no board was found with a 3BV in this range"), _usual_range(width, height, mines)
    )


def _usual_range(width: int, height: int, mines: int) -> Message:
    """A range that can be dealt. Widening one that lies far from it would not help."""
    boards = _boards(width, height, lambda rng: _layout(width * height, mines, None, rng), 0, None)
    count = min(_SAMPLE_BOARDS, _SAMPLE_CELLS // (width * height))
    found = sorted(board.bbbv for board in islice(boards, count))
    least, most = found[count // 20], found[-1 - count // 20]
    return message(
        "try {least} to {most}, as most boards of this size have such a 3BV", least=least, most=most
    )


def boards_clear_around(
    width: int,
    height: int,
    mines: int,
    *,
    seed: int | str,
    first_click: tuple[int, int],
    bbbv: tuple[int, int] | None,
) -> Iterator[Board]:
    """Random boards on which the first click is a 0."""
    check_deal(width, height, mines, bbbv)
    first = _first_cell(width, height, first_click)
    clear = sorted((first, *grid.neighbours(width, height)[first]))
    if mines > width * height - len(clear):
        raise UsageError(
            message("there are too many mines to start with an opening"), message("use fewer mines")
        )

    def layout(rng: random.Random) -> bytes:
        cells = bytearray(_layout(width * height - len(clear), mines, None, rng))
        for cell in clear:
            cells.insert(cell, 0)
        return bytes(cells)

    return _boards(width, height, layout, seed, bbbv)


def _boards(
    width: int,
    height: int,
    layout: Callable[[random.Random], bytes],
    seed: int | str,
    bbbv: tuple[int, int] | None,
) -> Iterator[Board]:
    rng = random.Random(seed)
    for _ in range(min(_MOST_CELLS // (width * height), _MOST_BOARDS)):
        board = Board(width, height, layout(rng))
        if bbbv is None or bbbv[0] <= board.bbbv <= bbbv[1]:
            yield board


def _first_cell(width: int, height: int, first_click: tuple[int, int]) -> int:
    if not (0 <= first_click[0] < width and 0 <= first_click[1] < height):
        cause = message("the first click ({x}, {y}) is outside the board", x=first_click[0], y=first_click[1])
        raise UsageError(cause, message("count columns and rows from 0"))
    return first_click[1] * width + first_click[0]


def with_safe_cell(board: Board, cell: int, *, seed: int | str, bbbv: tuple[int, int]) -> Board:
    """The board with no mine at this cell and its 3BV still in range. Far quicker than dealing again."""
    if not board.layout[cell]:
        return board
    free = [other for other, mine in enumerate(board.layout) if not mine]
    rng = random.Random(seed)
    for _ in range(_MOST_MOVES):
        layout = bytearray(board.layout)
        layout[cell], layout[free[int(rng.random() * len(free))]] = 0, 1
        if bbbv[0] <= (moved := Board(board.width, board.height, bytes(layout))).bbbv <= bbbv[1]:
            return moved
    return deal(board.width, board.height, board.mines, seed=seed, first_click=board.xy(cell), bbbv=bbbv)


def check_deal(width: int, height: int, mines: int, bbbv: tuple[int, int] | None = None) -> None:
    """Refuse a board that cannot be dealt."""
    check_size(width, height)
    if not 0 <= mines < width * height:
        cause = nmessage(
            "a {width}x{height} board cannot have {n} mine",
            "a {width}x{height} board cannot have {n} mines",
            mines,
            width=width,
            height=height,
        )
        raise UsageError(cause, message("use a number from 0 to {most}", most=width * height - 1))
    check_range(bbbv)
    if bbbv and bbbv[0] > width * height - mines:
        cause = message("this board cannot have a 3BV of {least} or more", least=bbbv[0])
        raise UsageError(cause, _usual_range(width, height, mines))


def check_range(bbbv: tuple[int, int] | None) -> None:
    """Refuse a 3BV range that suits no size of board."""
    if bbbv and not max(bbbv[0], 1) <= min(bbbv[1], MAX_SIDE**2):
        cause = message("no board has a 3BV from {least} to {most}", least=bbbv[0], most=bbbv[1])
        backwards = bbbv[0] > bbbv[1] > 0
        remedy = message("give the smaller number first") if backwards else message("remove the 3BV range")
        raise UsageError(cause, remedy)


def _layout(size: int, mines: int, safe: int | None, rng: random.Random) -> bytes:
    # A shuffle built on random() alone, the one method whose stream Python promises to keep.
    cells = list(range(size))
    for place in range(min(mines + 1, size)):
        other = place + int(rng.random() * (size - place))
        cells[place], cells[other] = cells[other], cells[place]
    layout = bytearray(size)
    for cell in cells[:mines]:
        layout[cells[mines] if cell == safe else cell] = 1
    return bytes(layout)
