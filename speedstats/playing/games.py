"""The play page, and each visit to it: deal, play, sum up, store."""

import asyncio
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import cast

from speedstats.analysis import Analysis
from speedstats.analysis.judging import revealed
from speedstats.errors import GameError, SpeedstatsError, UsageError
from speedstats.game import LEVELS, Board
from speedstats.language import _, message
from speedstats.library.schema import Row
from speedstats.playing import live, messages, socket, text
from speedstats.playing.messages import MOUSE_DATA, Message, MessageError, Mouse, NewGame
from speedstats.playing.options import Options, size_of
from speedstats.playing.recorder import Recorder, Storing
from speedstats.playing.sitting import BoardKind, Sitting, sitting_so_far
from speedstats.playing.ways import WAYS, way_of
from speedstats.replay.text import headline, headline_by_clicks, lines
from speedstats.replay.viewer import viewer_html
from speedstats.ui.names import level_name
from speedstats.ui.numbers import sentences


@dataclass
class Games:
    recorder: Recorder
    options: Options = field(default_factory=Options)
    """Those of the latest `play` command."""
    sitting: Sitting = field(default_factory=Sitting)

    def page_data(
        self, level: str | None = None, way: str | None = None, *, with_options: bool = False
    ) -> dict[str, object]:
        """A `level` or a `way` in the address goes before all other settings."""
        asked = {"size": size_of(level), "board": "dealt"} if level else {}
        asked |= {"way": way} if way and way_of(way) else {}
        levels = [
            (level_name(key), [level.width, level.height, level.mines]) for key, level in LEVELS.items()
        ]
        return MOUSE_DATA | {
            "levels": levels,
            "ways": [(code, _(way.name)) for code, way in WAYS.items()],
            "chosen": (self.options.chosen if with_options else {}) | asked,
            "mostFileBytes": messages.MAX_MESSAGE_BYTES * 2 // 3,
        }

    def replay(self, number: int) -> str | None:
        game = self.sitting.replays.get(number)
        return viewer_html(game, hindsight=f"/replay/{number}/clicks") if game else None

    def visit(self, send: socket.Send) -> "_Visit":
        return _Visit(self, send)


class _Visit:
    def __init__(self, games: Games, send: socket.Send) -> None:
        self._games, self._send = games, send
        self._options = games.options  # a later command must not rename a player who is still playing
        self._number = 0
        self._live: live.LiveGame | None = None
        self._last_board: Board | None = None
        self._shown_board: Board | None = None
        """That of the result on the page, which an abandoned game does not replace."""
        self._storing: set[asyncio.Task[None]] = set()

    async def handle(self, sent: Message) -> None:
        if isinstance(sent, NewGame):
            await self._new_game(sent)
        elif not isinstance(sent, Mouse) or sent.game != self._number or not self._number:
            raise MessageError(message("it is for a game that is not being played"))
        elif self._live:
            await self._play(self._live, sent)

    def leave(self) -> None:
        self._record()

    async def _new_game(self, request: NewGame) -> None:
        self._record()
        again = self._shown_board or self._last_board
        try:
            way = way_of(request.way)
            given = Board.from_rows(self._options.board) if self._options.board else None
            deal = await asyncio.to_thread(live.prepare, request, given, again)
        except SpeedstatsError as error:
            await self._send(messages.Refused(text.problem(error)))
            return
        self._number += 1
        self._live, board = live.LiveGame(deal, request), deal.board
        note = sentences(way.note and _(way.note), text.mode_note(deal.game_mode))
        size = board.width, board.height, board.mines
        await self._send(messages.Dealt(self._number, size, note, self._live.timed))
        if way.find:
            await self._send(self._live.count.shown(self._live.game))
        await self._tell_sitting(deal)

    async def _play(self, playing: live.LiveGame, sent: Mouse) -> None:
        slips = playing.count.slips
        if playing.deal.slow and playing.start_ms is None:
            try:
                cells = await asyncio.to_thread(playing.feed, sent.events)
            except (GameError, UsageError) as error:
                self._live = None
                await self._send(messages.Undealt(text.undealt(error)))
                return
        else:
            cells = playing.feed(sent.events)
        if playing.count.slips != slips:
            await self._send(playing.count.shown(playing.game))
        if playing.game.result == "unfinished":
            if sent.has_a_button:
                await self._send(messages.Cells(cells, playing.start_ms, len(playing.game.clicks)))
            return
        if recorded := self._record():
            game, replay, storing = recorded
            # A game whose end is on the screen is on disk. If writing fails, the outcome says so.
            with suppress(SpeedstatsError):
                await asyncio.shield(asyncio.wrap_future(storing.written))
            self._shown_board = game.run.board
            await self._send(messages.Cells(cells + revealed(playing.game), None, len(playing.game.clicks)))
            figures, outcome = game.figures(), cast(messages.Outcome, game.to_dict())
            title = headline(figures) if playing.timed else headline_by_clicks(figures)
            await self._send(messages.End(replay, outcome, title, lines(figures), playing.timed))
            await self._tell_sitting(playing.deal)
            self._storing.add(task := asyncio.create_task(self._tell_stored(replay, storing.outcome)))
            task.add_done_callback(self._storing.discard)

    async def _tell_sitting(self, deal: live.Deal) -> None:
        if s := sitting_so_far(self._games.sitting.played, BoardKind.of(deal.board, deal.game_mode)):
            boards, timed = text.board_kind(s.kind), s.kind.game_mode != "efficiency"
            await self._send(
                messages.SoFar(
                    boards, s.games, s.wins, s.win_rate, s.best_s, s.ao5_s, s.times_s, timed, s.best_ioe
                )
            )

    def _record(self) -> tuple[Analysis, int, Storing] | None:
        """End the game in hand, however far it got."""
        run = self._live.to_run(self._options.player) if self._live else None
        self._live = None
        if run is None:
            return None
        storing = self._games.recorder.store(run, self._options.save)
        self._last_board, game = run.board, Analysis(run)
        return game, self._games.sitting.add(game), storing

    async def _tell_stored(self, replay: int, stored: "Future[Row]") -> None:
        # Shielded, or stopping the server would cancel the storing along with this.
        outcome = await asyncio.shield(asyncio.wrap_future(stored))
        if error := outcome.get("error"):
            outcome = {"error": text.problem(error)}
        await self._send(messages.Stored(replay, **outcome))
