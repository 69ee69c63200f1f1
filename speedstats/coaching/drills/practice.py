"""The drill page, and each visit to it. Each round is stored, but never as a game."""

import asyncio
import random
import secrets
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any
from urllib.parse import urlencode

from speedstats.analysis.headings import PATTERNS
from speedstats.coaching.drills import choice
from speedstats.coaching.drills.due import DUE, Memory, Positions, memory_of, positions_for
from speedstats.coaching.drills.rounds import ONE_FIVE, TRAINERS, AnyRound, PositionRound, tally
from speedstats.coaching.drills.text import comes_back, introduction, not_saved
from speedstats.errors import SpeedstatsError, UsageError, one_of, quoted
from speedstats.language import message
from speedstats.library.practice import Sheet
from speedstats.playing import live, socket
from speedstats.playing.messages import (
    MOUSE_DATA,
    Answer,
    Judged,
    Message,
    MessageError,
    Mouse,
    NextRound,
    Round,
    View,
)
from speedstats.playing.text import problem
from speedstats.ui.scope import Scope
from speedstats.workers import OnProgress

KINDS = (DUE, *choice.KINDS, *TRAINERS, *PATTERNS)


@dataclass(frozen=True)
class Practice:
    found: Positions
    count: int
    """The trainer's rounds."""
    rng: random.Random
    asked: dict[str, Any] = field(default_factory=dict)
    """The kind, count, seed and filters that give this drill again."""
    scope: Scope | None = None
    """The games that it is from. Its rounds are stored in their library."""

    @property
    def positions(self) -> list[choice.Drill]:
        return self.found.drills

    @property
    def trainer(self) -> str:
        """The one that was asked for, or else the one that stands in where there is no position."""
        return str(self.asked["kind"]) if self.asked.get("kind") in TRAINERS else ONE_FIVE

    @property
    def address(self) -> str:
        """Of the page that gives this drill again."""
        fields: dict[str, object] = {}
        for key, value in self.asked.items():
            if isinstance(value, tuple | list):
                fields |= {f"{key}_least": value[0], f"{key}_most": value[1]}
            elif value is not None:
                fields[key] = value
        return f"/drill?{urlencode(fields)}"

    def page_data(self) -> dict[str, object]:
        about = introduction(self.asked.get("kind") if self.positions else self.trainer)
        once = bool(self.positions) and self.asked.get("kind") == DUE
        return MOUSE_DATA | {"positions": len(self.positions), "introduction": about, "once": once}

    def visit(self, send: socket.Send) -> "_Visit":
        return _Visit(self, send)


class _Visit:
    def __init__(self, practice: Practice, send: socket.Send) -> None:
        self._practice, self._send = practice, send
        self._number = self._total = self._last_ms = 0
        self._trainer: bool | None = None
        self._answers: list[Answer] = []
        self._round: AnyRound | None = None
        self._memory: Memory | None = None
        self._sheet = practice.scope and Sheet(practice.scope.library.disk)
        self._shown_ms: int | None = None

    async def handle(self, sent: Message) -> None:
        if isinstance(sent, NextRound):
            await self._next(sent)
        elif not isinstance(sent, Mouse) or sent.game != self._number or not self._number:
            raise MessageError(message("it is for a drill that is not being played"))
        elif self._round:
            await self._play(self._round, sent)

    def leave(self) -> None:
        """Each answered round is stored already."""

    async def _next(self, request: NextRound) -> None:
        practice = self._practice
        if not (request.trainer or practice.positions):
            raise MessageError(message("there are no positions to practise"))
        if self._memory is None and practice.scope:
            self._memory = await asyncio.to_thread(memory_of, practice.scope)
        if request.trainer != self._trainer or len(self._answers) == self._total:
            self._trainer, self._answers = request.trainer, []
            self._total = practice.count if request.trainer else len(practice.positions)
        self._round = (
            TRAINERS[practice.trainer](practice.rng)
            if request.trainer
            else PositionRound(practice.positions[len(self._answers)], left_chord=request.left_chord)
        )
        self._number, self._shown_ms, self._last_ms = self._number + 1, None, 0
        game = self._round.game
        shown = game.view(), game.board.mines, self._round.marks, self._round.task
        await self._send(Round(self._number, *shown, round=len(self._answers) + 1, of=self._total))

    async def _play(self, playing: AnyRound, sent: Mouse) -> None:
        self._last_ms = live.check_order(sent.events, self._last_ms)
        answer = None
        for t_ms, event_type, x, y in sent.events:
            if self._shown_ms is None:  # the page's first event is a move, stamped as it drew the position
                self._shown_ms = t_ms
            if answer := playing.step(
                t_ms - self._shown_ms, event_type, live.cell_at(playing.game.board, x, y)
            ):
                break
        if sent.has_a_button:
            await self._send(View(playing.game.view(), playing.marks, playing.remark))
        if answer:
            self._round = None
            await self._judged(answer, playing.drill if isinstance(playing, PositionRound) else None)

    async def _judged(self, answer: Answer, drill: choice.Drill | None) -> None:
        """An answer that is on the screen is on the disk, or else the page says why not."""
        memory, unsaved = self._memory or Memory([], frozenset()), ""
        played = memory.round_for(answer.lesson, answer.right, answer.ms, drill)
        self._memory = memory = memory.after(played)
        try:
            if self._sheet:
                await asyncio.shield(asyncio.to_thread(self._sheet.add, played))
        except SpeedstatsError as error:
            unsaved = not_saved(problem(error))
        self._answers.append(answer)
        answer = replace(
            answer, lines=answer.lines + comes_back(played, memory.card_of(played), date.today())
        )
        last = len(self._answers) == self._total
        await self._send(Judged(answer, tally(self._answers), last, memory.due().today, unsaved))


def prepare(
    scope: Scope, kind: str | None, count: int, seed: int | str | None, progress: OnProgress | None = None
) -> Practice:
    """Choose the positions, which takes a while if the games have not been reviewed yet."""
    if kind not in (None, *KINDS):
        cause = message("{kind} is not a kind of drill", kind=quoted(kind))
        raise UsageError(cause, one_of(KINDS))
    if not isinstance(count, int) or count < 1:
        cause = message("{count} is not a number of rounds", count=quoted(count))
        raise UsageError(cause, message("give 1 or more"))
    kind = kind or (usual_kind(scope) if seed is None else None)
    seed = new_seed() if seed is None else str(seed)
    rng, found = random.Random(seed), Positions([])
    if kind not in TRAINERS:
        found = positions_for(scope, kind, count, rng, progress)
    asked = {"kind": kind, "count": count, "seed": seed, **scope.filters.typed()}
    return Practice(found, count, rng, asked, scope)


def usual_kind(scope: Scope) -> str | None:
    """For a player who asks for nothing in particular."""
    return DUE if memory_of(scope).due().today else None


def new_seed() -> str:
    return secrets.token_hex(4)
