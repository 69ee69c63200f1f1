"""Judging each move by what the player could see."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec import Struct

from speedstats.game import MINE, Board, Click, EventType, Game, Replay, drawing
from speedstats.game.engine import cells_under
from speedstats.solver import patterns
from speedstats.solver.knowledge import CHAIN, FULL, SATISFIED, Knowledge, Reason
from speedstats.solver.logic import play_on
from speedstats.solver.odds import Counted, Odds, any_mine, settle
from speedstats.solver.regions import MOST_WORK, MOST_WORK_A_RUN, TooHardError, Work

LEFT, RIGHT, MIDDLE = 1, 2, 4
NO_CELL, ONE_CELL, BLOCK = 0, 1, 2
WRONG_FLAG = "x"

_LEFT_PRESSES: dict[int, int] = {EventType.LEFT_DOWN: ONE_CELL, EventType.SHIFT_LEFT_DOWN: BLOCK}


@dataclass(frozen=True)
class Screen:
    t_ms: list[int]
    """Each press and release, on the game's clock."""
    held: list[int]
    """The buttons that are down after it."""
    pressed: list[int]
    """The cells under the pointer that then look pushed in."""
    changes: list[tuple[int, int, str]]
    """A click's number, a cell, and that cell's new look."""


def screen(played: Replay) -> Screen:
    run = played.run
    game = Game(run.board, question_marks=run.question_marks, left_chord=run.left_chord)
    events = run.events.type[: played.last_event + 1].nonzero()[0]
    held, pressed, left_press = [], [], NO_CELL
    changes: list[tuple[int, int, str]] = []
    for event_type, cell in zip(
        run.events.type[events].tolist(), cells_under(run, events).tolist(), strict=True
    ):
        before, both = len(game.clicks), game.left_down and game.right_down
        game.step(event_type, cell)
        for index, click in enumerate(game.clicks[before:], before):
            changed = [click.cell] if click.mark else sorted(click.opened)
            changes += [(index, other, game.shows(other)) for other in changed]
        left_press = _LEFT_PRESSES.get(event_type, NO_CELL if both or not game.left_down else left_press)
        held.append(LEFT * game.left_down | RIGHT * game.right_down | MIDDLE * game.middle_down)
        pressed.append(BLOCK if game.middle_down or (game.left_down and game.right_down) else left_press)
    if game.result in ("won", "lost"):
        changes += [(len(game.clicks) - 1, cell, look) for cell, look in revealed(game)]
    return Screen(played.clock_ms(events.tolist()).tolist(), held, pressed, changes)


def revealed(game: Game) -> list[tuple[int, str]]:
    """What the end of a game shows: every mine, and after a loss the wrong flags."""
    mine = drawing.FLAG if game.result == "won" else drawing.OPEN[MINE]
    return [
        (cell, mine if is_mine else WRONG_FLAG)
        for cell, is_mine in enumerate(game.board.layout)
        if not game.is_open(cell) and game.is_flagged(cell) != is_mine
    ]


_GLANCE_MS = 1500  # enough to see that an opening is a poor one, and to try elsewhere
_REACTION_MS = 250  # a click this soon was on its way before the opening could be read


def unread_clicks(played: Replay) -> Iterator[tuple[int, bool]]:
    """The first left clicks that may be at random: each one's position, and whether it touched a number.

    A flag or a chord ends them. So does a click beside the numbers once they cover half of the board, or
    once there was time to read an opening.
    """
    board = played.run.board
    touched: set[int] = set()
    found, last_ms = False, 0
    for index, (click, t_ms) in enumerate(zip(played.clicks, played.click_ms, strict=True)):
        if touched and click.effective and click.kind != "left":
            return
        if click.opened:
            beside = click.cell in touched
            if beside and 2 * len(touched) > len(board.layout):
                return
            if found and t_ms - last_ms > (_REACTION_MS if beside else _GLANCE_MS):
                return
            yield index, beside
            found = found or board.numbers[click.cell] == 0
            touched.update(click.opened, *(board.neighbours[cell] for cell in click.opened))
        last_ms = t_ms


Verdict = Literal["safe", "blunder", "forced_guess", "needless_guess", "early_guess"]


class Move(Struct, frozen=True):
    """A click that opened cells. Risks and verdict are None where the position was too hard to count."""

    t_ms: int
    x: int
    y: int
    risk: float | None
    least_risk: float | None
    verdict: Verdict | None
    kind: str
    click: int
    """Its position among the run's clicks."""
    pattern: str | None = None
    """What it took to see that the cells were safe, or for a blunder, that one was a mine."""
    safest: tuple[int, int] | None = None
    """For a move that was not safe, the nearest of the cells with the least risk."""
    opening_click: bool = False
    """Made at random, to find an opening. It is no mistake, whatever logic's verdict on it is."""

    @property
    def counts_as(self) -> Verdict | Literal["opening_click"] | None:
        """What the player is told, drilled and advised by."""
        return "opening_click" if self.opening_click else self.verdict


def aimed_at(board: Board, click: Click) -> list[int]:
    """The cells that a click opens itself, without the flood."""
    return (
        [click.cell]
        if click.kind == "left"
        else [c for c in click.opened[:8] if c in board.neighbours[click.cell]]
    )


def judge(played: Replay) -> Iterator[Move]:
    board = played.run.board
    judge, unread = _Judge(board), dict(unread_clicks(played))
    reading = False
    for index, click in enumerate(played.clicks):
        if not click.opened:
            continue
        if judge.seen.numbers:
            try:
                risk, least, verdict, pattern, safest = judge.move(click)
            except TooHardError:
                risk, least, verdict, pattern, safest = _UNJUDGED
            # A click at random may be safe by chance, but from then on one at the numbers counts as read.
            reading = reading or verdict == "safe"
            yield Move(
                played.click_ms[index],
                *board.xy(click.cell),
                risk,
                least,
                verdict,
                click.kind,
                index,
                pattern,
                safest,
                index in unread and verdict != "safe" and not (reading and unread[index]),
            )
        judge.seen.reveal(
            [(cell, board.numbers[cell]) for cell in click.opened if board.numbers[cell] != MINE]
        )


_Judgement = tuple[float | None, float | None, Verdict | None, str | None, tuple[int, int] | None]
_UNJUDGED: _Judgement = (None, None, None, None, None)


class _Judge:
    def __init__(self, board: Board) -> None:
        self._board = board
        self.seen = Knowledge(board.width, board.height, board.mines)
        """What single numbers prove, and what the player has shown to know. Most moves need no more."""
        self._ideal = self.seen.copy()
        """How far logic alone would have come. More open cells only take it further, so it is kept."""
        self._counted: Counted = {}
        self._work_left = MOST_WORK_A_RUN

    def move(self, click: Click) -> _Judgement:
        cells = aimed_at(self._board, click)
        if self.seen.safe.issuperset(cells):
            return 0.0, 0.0, "safe", _hardest(self.seen, cells).pattern, None
        work = Work(allowed := min(MOST_WORK, self._work_left))
        try:
            work.spend(len(self.seen.around) // 20 + 20 * len(self.seen.fresh))
            return self._hard_move(click, cells, work)
        finally:
            self._work_left -= allowed - work.left

    def _hard_move(self, click: Click, cells: list[int], work: Work) -> _Judgement:
        known = self.seen.copy()
        patterns.deduce(known, cells)
        found = None if known.safe.issuperset(cells) else settle(known, self._counted, work)
        if found is None or known.safe.issuperset(cells):
            reason = _hardest(known, cells)
            self._learn(known, reason)
            return 0.0, 0.0, "safe", reason.pattern, None
        risk = any_mine(known, found, cells, self._counted, work)
        work.spend(len(known.safe or known.uncertain) // 6)
        least, safest = self._safest(known, found, click.cell)
        if risk == 1:
            mines = known.mined.intersection(cells)
            return risk, least, "blunder", _hardest(known, mines).pattern if mines else CHAIN, safest
        if least:
            return risk, least, "forced_guess", None, safest
        self._ideal.reveal(self.seen.numbers.items())
        settled = play_on(self._ideal, self._board, self._counted, cells, work)
        return risk, least, "needless_guess" if settled else "early_guess", None, safest

    def _learn(self, known: Knowledge, reason: Reason) -> None:
        """A pattern is seen once. The other cells that it proves are plain from then on."""
        if reason.numbers:
            cells = {cell for cell in self.seen.uncertain - known.uncertain if known.reasons[cell] == reason}
            self.seen.prove_together(
                [
                    (cells & known.safe, (), Reason(SATISFIED, reason.numbers)),
                    ((), cells & known.mined, Reason(FULL, reason.numbers)),
                ]
            )

    def _safest(self, known: Knowledge, found: Odds, near: int) -> tuple[float, tuple[int, int]]:
        least, cells = 0.0, known.safe
        if not cells:
            chances = {cell: found.frontier[cell] for cell in known.uncertain.intersection(found.frontier)}
            others = known.uncertain.difference(chances)
            least = min([*chances.values(), (found.elsewhere or 1.0) if others else 1.0])
            cells = {cell for cell, chance in chances.items() if chance == least}
            cells |= others if found.elsewhere == least else set()
        x, y = self._board.xy(near)
        rows, columns = np.divmod(np.fromiter(cells, int), self._board.width)
        distances = (columns - x) ** 2 + (rows - y) ** 2
        nearest = distances == distances.min()
        return least, min(zip(columns[nearest].tolist(), rows[nearest].tolist(), strict=True))


def _hardest(known: Knowledge, cells: list[int] | set[int]) -> Reason:
    return max(
        (known.reasons[cell] for cell in cells),
        key=lambda reason: patterns.EASIEST_FIRST.index(reason.pattern),
    )
