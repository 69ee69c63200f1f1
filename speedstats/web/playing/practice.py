"""The drill page, and each visit to it. It has no recorder: a drill is never a game."""

import random
from dataclasses import dataclass
from importlib.resources import files

from markupsafe import Markup

from speedstats.coaching import drills
from speedstats.coaching.drills_one_five import new_exercise
from speedstats.errors import UsageError, quoted
from speedstats.game import EventType
from speedstats.library import Library
from speedstats.library.queries import Filters
from speedstats.web.bundle import app_page
from speedstats.web.playing import live, server
from speedstats.web.playing.games import MOUSE_DATA
from speedstats.web.playing.messages import Message, MessageError, Mouse, NextRound
from speedstats.web.playing.rounds import Answer, OneFiveRound, PositionRound, tally

_TRAINER = "one-five"
_LACKING = {"losses": "avoidable loss", "hesitations": "long pause at a pattern"}


@dataclass(frozen=True)
class Practice:
    positions: list[drills.Drill]
    count: int
    """The trainer's rounds."""
    rng: random.Random
    notice: str = ""

    def page(self) -> str:
        look = (files("speedstats.web") / "static" / "play.css").read_text(encoding="utf-8")
        data = MOUSE_DATA | {"positions": len(self.positions), "count": self.count}
        return app_page("drill", data, play_style=Markup(look), notice=self.notice)

    def replay(self, number: int) -> None:
        """A drill leaves no replay."""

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

    async def handle(self, message: Message) -> None:
        if isinstance(message, NextRound):
            await self._next(message)
        elif not isinstance(message, Mouse) or message.game != self._number or not self._number:
            raise MessageError("it is for a drill that is not being played")
        elif self._round:
            await self._play(self._round, message)

    def leave(self) -> None:
        """Nothing is kept."""

    async def _next(self, request: NextRound) -> None:
        practice = self._practice
        if not (request.trainer or practice.positions):
            raise MessageError("there are no positions to drill")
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
        shown = {"view": game.view(), "mines": game.board.mines, "marks": self._round.marks}
        progress = {"task": self._round.task, "round": len(self._answers) + 1, "of": self._total}
        await self._send({"op": "round", "game": self._number, **shown, **progress})

    async def _play(self, playing: PositionRound | OneFiveRound, message: Mouse) -> None:
        self._last_ms = live.check_order(message.events, self._last_ms)
        answer = None
        for t_ms, event_type, x, y in message.events:
            if self._shown_ms is None:  # the page's first event is a move, stamped as it drew the position
                self._shown_ms = t_ms
            if answer := playing.step(
                t_ms - self._shown_ms, event_type, live.cell_at(playing.game.board, x, y)
            ):
                break
        if any(event[1] != EventType.MOVE for event in message.events):
            await self._send({"op": "view", "view": playing.game.view()})
        if answer:
            self._round = None
            self._answers.append(answer)
            last = len(self._answers) == self._total
            await self._send({"op": "answer", "answer": answer, "tally": tally(self._answers), "last": last})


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
    if kind not in (None, *drills.KINDS, _TRAINER):
        raise UsageError(f"{quoted(kind)} is no kind of drill", "use losses, hesitations or one-five")
    if not isinstance(count, int) or count < 1:
        raise UsageError(f"{quoted(count)} is not a number of rounds", "give 1 or more")
    chosen = Filters.of(filters)
    rng, positions, notice = random.Random(None if seed is None else str(seed)), [], ""
    if kind != _TRAINER:
        library = Library() if library is None else library
        rows = drills.replay_rows(library, chosen)
        if not (positions := drills.choose(library, rows, kind, count, rng)):
            notice = f"{_why_none(kind, bool(rows), any(filters.values()))} The 1.5-click trainer needs none."
            server.complain(notice)
    server.serve(Practice(positions, count, rng, notice), port, browser=browser)


def _why_none(kind: str | None, has_replays: bool, filtered: bool) -> str:
    if has_replays:
        lacking = _LACKING[kind] if kind else " and no ".join(_LACKING.values())
        return f"Your latest replays have no {lacking}, so there are no positions to drill."
    if filtered:
        return "No stored replay matches the filters, so there are no positions to drill."
    return "There are no stored replays to take positions from: import or play some games."
