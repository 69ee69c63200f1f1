"""From what the player asks for to the board that they will play."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from speedstats.errors import UsageError
from speedstats.formats import read_board
from speedstats.game import Board, GameMode, deal
from speedstats.game.dealing import with_safe_cell
from speedstats.language import message
from speedstats.metrics.efficient_boards import deal_efficient
from speedstats.solver import deal_no_guess
from speedstats.web.playing.messages import NewGame
from speedstats.web.playing.ways import EFFICIENCY


@dataclass(frozen=True)
class Deal:
    board: Board
    """As it lies before the first click."""
    for_first_click: Callable[[int], Board]
    game_mode: GameMode
    extra: dict[str, Any] = field(default_factory=dict)
    slow: bool = False
    """Whether `for_first_click` can be a search, which takes time and may fail."""


def known(board: Board) -> Deal:
    """A known board is played as it is, with no mine moved."""
    return Deal(board, lambda _: board, "known_board")


def prepare(request: NewGame, given: Board | None, last: Board | None) -> Deal:
    """All the work of dealing that can be done before the clock can start."""
    if request.board in ("text", "file"):
        return known(read_board(request.file or request.text.encode(errors="replace")))
    if request.board != "dealt":
        if board := given if request.board == "given" else last:
            return known(board)
        raise UsageError(message("there is no board to play again"), message("start a new game"))
    bbbv, seed = request.bbbv, _seed(request.seed)
    extra = {
        key: value for key, value in (("seed", request.seed), ("bbbv_range", bbbv and list(bbbv))) if value
    }
    if request.way != EFFICIENCY:
        return (_no_guess if request.no_guess else _random)(request, seed, extra)
    dealer = _efficient if request.efficiency else _no_guess if request.no_guess else _random
    return replace(dealer(request, seed, extra), game_mode="known_board" if request.seed else "efficiency")


def _random(request: NewGame, seed: int | str, extra: dict[str, Any]) -> Deal:
    size, bbbv = request.size, request.bbbv
    # A least 3BV only makes a game harder; a greatest picks easy boards, which no ranking would take.
    capped = bbbv is not None and bbbv[1] < size[0] * size[1] - size[2]
    mode: GameMode = "known_board" if request.seed else "other" if capped else "standard"
    board = deal(*size, seed=seed, bbbv=bbbv)
    if bbbv:
        return Deal(
            board, lambda cell: with_safe_cell(board, cell, seed=seed, bbbv=bbbv), mode, extra, slow=True
        )
    return Deal(board, lambda cell: deal(*size, seed=seed, first_click=board.xy(cell)), mode, extra)


def _no_guess(request: NewGame, seed: int | str, extra: dict[str, Any]) -> Deal:
    width, height, _ = request.size

    def dealt(x: int, y: int) -> Board:
        return deal_no_guess(*request.size, seed=seed, first_click=(x, y), bbbv=request.bbbv)

    # A trial, so that a size with no such board is refused before the player has clicked.
    board = dealt(width // 2, height // 2)
    mode: GameMode = "known_board" if request.seed else "no_guess"
    return Deal(board, lambda cell: dealt(*board.xy(cell)), mode, extra | {"no_guess": True}, slow=True)


def _efficient(request: NewGame, seed: int | str, extra: dict[str, Any]) -> Deal:
    if request.no_guess:
        raise UsageError(
            message("a no-guess board cannot also be chosen for its efficiency"),
            message("choose one of the two"),
        )
    dealt = partial(deal_efficient, *request.size, percent=request.efficiency, seed=seed, bbbv=request.bbbv)
    board = dealt()
    return Deal(
        board,
        lambda cell: dealt(first_click=board.xy(cell)) if board.layout[cell] else board,
        "efficiency",
        extra | {"least_efficiency_percent": request.efficiency},
        slow=True,
    )


def _seed(text: str) -> int | str:
    """A typed 7 is the number 7, so that it deals the board that `deal(seed=7)` does."""
    return int(text) if text.isascii() and text.isdigit() else text or secrets.randbits(128)
