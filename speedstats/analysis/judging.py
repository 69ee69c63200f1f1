"""Judging each move of a run on what the player could see: the open numbers and the mine total."""

from collections.abc import Iterator
from typing import Literal

import numpy as np
from msgspec import Struct

from speedstats.analysis.opening_clicks import unread_clicks
from speedstats.game import MINE, Board, Click, Replay
from speedstats.solver import patterns
from speedstats.solver.knowledge import CHAIN, FULL, SATISFIED, Knowledge, Reason
from speedstats.solver.logic import play_on
from speedstats.solver.odds import Counted, Odds, any_mine, settle
from speedstats.solver.regions import MOST_WORK, MOST_WORK_A_RUN, TooHardError, Work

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
