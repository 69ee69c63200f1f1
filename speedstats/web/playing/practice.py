"""The drill page, and each visit to it. It has no recorder: a drill is never a game."""

import random
import secrets
from dataclasses import dataclass, field
from typing import Any

from speedstats.coaching import drills
from speedstats.coaching.drills_one_five import new_exercise
from speedstats.errors import UsageError, quoted
from speedstats.game import EventType
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.importing import OnProgress
from speedstats.library.queries import Filters
from speedstats.views.coaching import Positions, positions_for
from speedstats.views.scope import Scope
from speedstats.web.playing import live, server
from speedstats.web.playing.games import MOUSE_DATA
from speedstats.web.playing.messages import (
    Answer,
    Judged,
    Message,
    MessageError,
    Mouse,
    NextRound,
    Round,
    View,
)
from speedstats.web.playing.rounds import OneFiveRound, PositionRound, tally
from speedstats.wording.drills import commands, notice

TRAINER = "one-five"


@dataclass(frozen=True)
class Practice:
    found: Positions
    count: int
    """The trainer's rounds."""
    rng: random.Random
    asked: dict[str, Any] = field(default_factory=dict)
    """The kind, count, seed and filters that give this drill again."""

    @property
    def positions(self) -> list[drills.Drill]:
        return self.found.drills

    def page_data(self) -> dict[str, object]:
        return MOUSE_DATA | {"positions": len(self.positions), "count": self.count}

    def visit(self, send: server.Send) -> "_Visit":
        return _Visit(self, send)


class _Visit:
    def __init__(self, practice: Practice, send: server.Send) -> None:
        self._practice, self._send = practice, send
        self._number = self._total = self._last_ms = 0
        self._trainer: bool | None = None
        self._answers: list[Answer] = []
        self._round: PositionRound | OneFiveRound | None = None
        self._shown_ms: int | None = None

    async def handle(self, sent: Message) -> None:
        if isinstance(sent, NextRound):
            await self._next(sent)
        elif not isinstance(sent, Mouse) or sent.game != self._number or not self._number:
            raise MessageError(message("it is for a drill that is not being played"))
        elif self._round:
            await self._play(self._round, sent)

    def leave(self) -> None:
        """Nothing is kept."""

    async def _next(self, request: NextRound) -> None:
        practice = self._practice
        if not (request.trainer or practice.positions):
            raise MessageError(message("there are no positions to practise"))
        if request.trainer != self._trainer or len(self._answers) == self._total:
            self._trainer, self._answers = request.trainer, []
            self._total = practice.count if request.trainer else len(practice.positions)
        self._round = (
            OneFiveRound(new_exercise(practice.rng))
            if request.trainer
            else PositionRound(practice.positions[len(self._answers)], left_chord=request.left_chord)
        )
        self._number, self._shown_ms, self._last_ms = self._number + 1, None, 0
        game = self._round.game
        shown = game.view(), game.board.mines, self._round.marks, self._round.task
        await self._send(Round(self._number, *shown, round=len(self._answers) + 1, of=self._total))

    async def _play(self, playing: PositionRound | OneFiveRound, sent: Mouse) -> None:
        self._last_ms = live.check_order(sent.events, self._last_ms)
        answer = None
        for t_ms, event_type, x, y in sent.events:
            if self._shown_ms is None:  # the page's first event is a move, stamped as it drew the position
                self._shown_ms = t_ms
            if answer := playing.step(
                t_ms - self._shown_ms, event_type, live.cell_at(playing.game.board, x, y)
            ):
                break
        if any(event[1] != EventType.MOVE for event in sent.events):
            await self._send(View(playing.game.view()))
        if answer:
            self._round = None
            self._answers.append(answer)
            last = len(self._answers) == self._total
            await self._send(Judged(answer, tally(self._answers), last))


def drill(
    kind: str | None = None,
    *,
    count: int = 10,
    seed: int | str | None = None,
    library: Library | None = None,
    port: int = 0,
    browser: bool = True,
    **filters: str | None,
) -> None:
    """Practise in the browser until interrupted. It prints the page's address, and stores no game.

    `kind` is `losses`, `hesitations` or `one-five`; with none, the first two take turns. The
    filters are those of `Library.runs`.
    """
    scope = Scope(Library() if library is None else library, filters)
    serve(prepare(scope, kind, count, seed), scope.library, port, browser=browser)


def prepare(
    scope: Scope, kind: str | None, count: int, seed: int | str | None, progress: OnProgress | None = None
) -> Practice:
    """Choose the positions, which takes a while if the games have not been reviewed yet."""
    if kind not in (None, *drills.KINDS, TRAINER):
        cause = message("{kind} is not a kind of drill", kind=quoted(kind))
        raise UsageError(cause, message("use one of these: {kinds}", kinds="losses, hesitations, one-five"))
    if not isinstance(count, int) or count < 1:
        cause = message("{count} is not a number of rounds", count=quoted(count))
        raise UsageError(cause, message("give 1 or more"))
    Filters.of(scope.filters)  # a wrong filter is refused for the trainer too
    seed = new_seed() if seed is None else str(seed)
    rng, found = random.Random(seed), Positions([])
    if kind != TRAINER:
        found = positions_for(scope, kind, count, rng, progress)
    return Practice(found, count, rng, {"kind": kind, "count": count, "seed": seed, **scope.filters})


def new_seed() -> str:
    return secrets.token_hex(4)


def serve(practice: Practice, library: Library, port: int, *, browser: bool) -> None:
    if told := notice(practice.found):
        server.complain("\n".join([told, *commands(practice.found)]))
    server.serve(practice, library, port, browser=browser)
