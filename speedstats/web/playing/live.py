"""A game being played: the page's events go to the engine, and what they change goes back."""

from datetime import datetime, timedelta
from time import perf_counter

from speedstats._version import __version__
from speedstats.game import Board, Events, EventType, Game, Run
from speedstats.game.engine import OFF_BOARD
from speedstats.language import message
from speedstats.web.playing.deals import Deal
from speedstats.web.playing.messages import CELL_SIZE, MessageError, MouseEvent, NewGame
from speedstats.web.playing.ways import EFFICIENCY, USUAL, Count, way_of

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
