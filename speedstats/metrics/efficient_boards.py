"""Dealing boards on which a high efficiency is possible."""

from heapq import nlargest
from itertools import islice

from speedstats.errors import GameError
from speedstats.game import Board
from speedstats.game.dealing import random_boards
from speedstats.language import message
from speedstats.metrics.zini import zini_pair

_MOST_CELLS = 1_500_000  # about 3,000 expert boards, or four seconds
_SURE_FINDS = 10  # an efficiency that so many boards allowed will be found again


def deal_efficient(
    width: int,
    height: int,
    mines: int,
    *,
    percent: int,
    seed: int | str,
    first_click: tuple[int, int] | None = None,
    bbbv: tuple[int, int] | None = None,
) -> Board:
    """A random board that allows this efficiency or more.

    ZiNi's clicks prove that it does, and are found some fifty times as fast as the least.
    """
    allowed = []
    boards = random_boards(width, height, mines, seed=seed, first_click=first_click, bbbv=bbbv)
    for board in islice(boards, _MOST_CELLS // (width * height)):
        allowed.append(100 * board.bbbv // min(zini_pair(board)))
        if allowed[-1] >= percent:
            return board
    raise GameError(
        message("we found no board that allows {percent}% efficiency", percent=percent),
        message("try {percent}% or less", percent=nlargest(_SURE_FINDS, allowed)[-1]),
    )
