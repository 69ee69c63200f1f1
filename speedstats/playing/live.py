"""The game that is being played, and the board that is dealt for it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import partial
from time import perf_counter
from typing import Any

from speedstats._version import __version__
from speedstats.errors import SpeedstatsError, UsageError
from speedstats.formats import read_board
from speedstats.formats.boards import is_link
from speedstats.game import Board, Events, EventType, Game, GameMode, Run, deal
from speedstats.game.dealing import with_safe_cell
from speedstats.game.engine import OFF_BOARD
from speedstats.language import message
from speedstats.metrics.efficient_boards import deal_efficient
from speedstats.playing.messages import CELL_SIZE, MessageError, MouseEvent, NewGame
from speedstats.playing.ways import EFFICIENCY, USUAL, Count, way_of
from speedstats.solver import deal_no_guess

_LINK = "?b=1&m=g0840h0102g0140g0"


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
    dealt = _fresh(request) if request.board == "dealt" else known(_named_board(request, given, last))
    if request.way != EFFICIENCY:
        return dealt
    # On any board: the mode is what has a game named and placed by its clicks, and not by its time.
    was_known = {"known_board": True} if dealt.game_mode == "known_board" else {}
    return replace(dealt, game_mode="efficiency", extra=dealt.extra | was_known)


def _named_board(request: NewGame, given: Board | None, last: Board | None) -> Board:
    if request.board == "file":
        return read_board(request.file)
    if request.board == "text":
        return _linked_board(request.text)
    if board := given if request.board == "given" else last:
        return board
    raise UsageError(message("there is no board to play again"), message("start a new game"))


def _linked_board(text: str) -> Board:
    try:
        return read_board(text.encode(errors="replace"))
    except SpeedstatsError:
        if is_link(text):
            raise
        remedy = message(
            "paste a link with the size after b= and the mines after m=, as in {link}", link=_LINK
        )
        raise UsageError(message("this is not a board link"), remedy) from None


def _fresh(request: NewGame) -> Deal:
    bbbv, seed = request.bbbv, _seed(request.seed)
    extra = {
        key: value for key, value in (("seed", request.seed), ("bbbv_range", bbbv and list(bbbv))) if value
    }
    if request.way == EFFICIENCY and request.efficiency:
        return _efficient(request, seed, extra)
    return (_no_guess if request.no_guess else _random)(request, seed, extra)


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
        "known_board" if request.seed else "efficiency",
        extra | {"least_efficiency_percent": request.efficiency},
        slow=True,
    )


def _seed(text: str) -> int | str:
    """A typed 7 is the number 7, so that it deals the board that `deal(seed=7)` does."""
    return int(text) if text.isascii() and text.isdigit() else text or secrets.randbits(128)


# Well inside what a JSON run may hold. Past the first, only buttons are kept.
_MOST_MOVES, _MOST_EVENTS = 800_000, 1_000_000

Changes = list[tuple[int, str]]
"""Cells, and what each shows now."""


def cell_at(board: Board, x: int, y: int) -> int:
    column, row = x // CELL_SIZE, y // CELL_SIZE
    return row * board.width + column if 0 <= column < board.width and 0 <= row < board.height else OFF_BOARD


def changes_since(game: Game, click_count: int) -> Changes:
    clicks = game.clicks[click_count:]
    return [
        (cell, game.shows(cell))
        for click in clicks
        for cell in ((click.cell,) if click.mark else click.opened)
    ]


def check_order(events: list[MouseEvent], last_ms: int) -> int:
    """The time of the last event. Nothing of a message is used unless all of it is in order."""
    for t_ms, *_ in events:
        if t_ms < last_ms:
            raise MessageError(message("its times run backwards"))
        last_ms = t_ms
    return last_ms


class LiveGame:
    def __init__(self, deal: Deal, request: NewGame) -> None:
        self.deal = deal
        self._request = request
        self.game = self._game_on(deal.board)
        self.count = Count(way_of(request.way))
        self.timed = request.way != EFFICIENCY
        self.start_ms: int | None = None
        """When the game's clock started, on the browser's: at the first click, plus any wait for a board."""
        self._first_ms = 0
        self._started_at: datetime | None = None
        self._events: list[MouseEvent] = []
        self._last_ms = 0

    def _game_on(self, board: Board) -> Game:
        return Game(board, question_marks=self._request.question_marks, left_chord=self._request.left_chord)

    def feed(self, events: list[MouseEvent]) -> Changes:
        self._last_ms = check_order(events, self._last_ms)
        before = len(self.game.clicks)
        for event in events:
            t_ms, event_type, x, y = event
            if self.game.result != "unfinished":
                break
            if len(self._events) >= _MOST_EVENTS:
                raise MessageError(message("this game is too long to save"))
            if event_type != EventType.MOVE or len(self._events) < _MOST_MOVES:
                self._events.append(event)
            self.game.step(event_type, cell_at(self.game.board, x, y))
            if self.start_ms is None and self.game.clicks and self.game.clicks[-1].opened:
                self._start(t_ms)
            self.count.follow(self.game, event)
        return changes_since(self.game, before)

    def _start(self, t_ms: int) -> None:
        """Only now is the first cell known, so the game so far is played again on the board for it."""
        asked = perf_counter()
        self.game = self._game_on(self.deal.for_first_click(self.game.clicks[-1].cell))
        waited_ms = round(1000 * (perf_counter() - asked)) if self.deal.slow else 0
        for _, event_type, x, y in self._events:
            self.game.step(event_type, cell_at(self.game.board, x, y))
        self._first_ms, self.start_ms = t_ms, t_ms + waited_ms
        self._started_at = datetime.now().astimezone()

    def to_run(self, player: str | None) -> Run | None:
        """The game as a run, or None if no cell was opened."""
        if self.start_ms is None or self._started_at is None:
            return None
        first, start = self._first_ms, self.start_ms  # the clock stands at 0 between the two
        return Run(
            self.game.board,
            Events.of((t - min(max(t, first), start), kind, x, y) for t, kind, x, y in self._events),
            cell_size=CELL_SIZE,
            question_marks=self._request.question_marks,
            left_chord=self._request.left_chord,
            game_mode=self.deal.game_mode,
            player=player,
            program=f"speedstats {__version__}",
            started_at=self._started_at.replace(tzinfo=None),
            utc_offset_min=round((self._started_at.utcoffset() or timedelta()).total_seconds() / 60),
            extra=self.deal.extra | ({} if self._request.way == USUAL else {"way": self._request.way}),
        )
