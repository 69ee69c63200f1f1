"""How few clicks clear these boards, and where did these games lose theirs?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from speedstats.analysis import Analysis, analyze_board
from speedstats.analysis.efficiency import LostClicks, least_clicks, lost_clicks
from speedstats.game import Board, EventType, Game, Replay, Run
from speedstats.planner import LeastClicks, LostClick
from speedstats.workers import Workers

_OF_THE_GAME = ("result", "time_s", "clicks", "ioe")


@dataclass(frozen=True)
class Asked:
    """A game or a bare board. It is kept small, as thousands may wait their turn."""

    figures: dict[str, Any]
    """Those of the game are None for a bare board."""
    source: Run | Board
    """The run if its clicks are to be judged, and else its board."""


@dataclass(frozen=True)
class ClickSummary:
    figures: dict[str, Any]
    least: LeastClicks
    judged: LostClicks | None

    @property
    def played(self) -> bool:
        return self.figures["result"] is not None

    @property
    def above_least(self) -> int | None:
        """The player's clicks less the least. Only a win has this."""
        return self.figures["clicks"] - self.least.least_clicks if self.figures["result"] == "won" else None

    def to_dict(self) -> dict[str, Any]:
        return {**self.figures, "above_least": self.above_least, **(self.judged or self.least).to_dict()}


def ask(found: Run | Board, *, moves: bool) -> Asked:
    """The quick part of the answer. A run that cannot be played fails here."""
    game = Analysis(found) if isinstance(found, Run) else None
    board = found.board if isinstance(found, Run) else found
    figures = analyze_board(board) | {key: getattr(game, key, None) for key in _OF_THE_GAME}
    return Asked(figures, _light(found if moves else board))


def _light(source: Run | Board) -> Run | Board:
    """A copy without what its board has cached, which is far larger than the board itself."""
    return replace(source) if isinstance(source, Board) else source.replace(board=replace(source.board))


def click_summaries(games: Sequence[Asked]) -> Iterator[ClickSummary]:
    """The answers in order, worked out on all cores."""
    with Workers() as workers:
        for _, summary in workers.map(_answer, games):
            yield summary


def _answer(asked: Asked) -> ClickSummary:
    source = _light(asked.source)
    if isinstance(source, Board):
        return ClickSummary(asked.figures, least_clicks(source), None)
    judged = lost_clicks(source)
    return ClickSummary(asked.figures, judged.least, judged)


def opened_by_better(played: Replay, lost: LostClick) -> dict[int, str]:
    """The cells that the better clicks open in place of the lost one, and what each then shows."""
    if not lost.better:
        return {}
    board = played.run.board
    game = Game(board)
    for click in played.clicks[: lost.index]:
        # A question mark makes no difference to what opens.
        if click.opened or (click.mark and (click.mark == "flag") != game.is_flagged(click.cell)):
            game.step(EventType[click.kind.upper()], click.cell)
    before = len(game.clicks)
    game.feed((EventType[step.type.upper()], step.y * board.width + step.x, 0) for step in lost.better)
    return {cell: game.shows(cell) for click in game.clicks[before:] for cell in click.opened}
