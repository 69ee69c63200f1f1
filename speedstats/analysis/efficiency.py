"""The least clicks for a board, and where a run lost its own."""

from dataclasses import asdict, dataclass, field
from typing import Any

from speedstats.analysis.figures import Analysis, Played, analyze
from speedstats.formats.reading import read_board
from speedstats.formats.rows import is_row, run_of
from speedstats.game import Board, Run
from speedstats.planner import WORK_LIMIT, LeastClicks, LostClick, find_least_clicks, find_lost_clicks


@dataclass(frozen=True)
class LostClicks:
    """A run judged in hindsight, with the mines known."""

    least: LeastClicks
    lost: tuple[LostClick, ...] = field(repr=False)
    """In the order played. The click that hit a mine is not judged."""
    unjudged: int
    """The clicks that the work limit left out."""

    @property
    def total(self) -> int:
        """For a win with every click judged, the player's clicks less the least."""
        return sum(click.clicks for click in self.lost)

    def to_dict(self) -> dict[str, Any]:
        lost = [asdict(click) | {"better": [*map(asdict, click.better)]} for click in self.lost]
        return self.least.to_dict() | {"lost_clicks": self.total, "unjudged": self.unjudged, "lost": lost}


def least_clicks(source: Played | Board, *, work_limit: int = WORK_LIMIT) -> LeastClicks:
    """The fewest clicks that clear the board of a run, a board file or a link, with a plan that does it.

    >>> least_clicks(Board.from_rows(["...", ".*.", "..."]))
    LeastClicks(board=<Board 3x3, 1 mines>, least_clicks=5, proven=True)
    """
    if is_row(source):
        source = run_of(source)
    if isinstance(source, Run | Analysis):
        source = source.board
    return find_least_clicks(source if isinstance(source, Board) else read_board(source), work_limit)


def lost_clicks(source: Played, *, work_limit: int = WORK_LIMIT) -> LostClicks:
    """Each click of a run that lost something, and what would have been better there."""
    game = analyze(source)
    least = find_least_clicks(game.board, work_limit)
    return LostClicks(least, *find_lost_clicks(game.replay, least, work_limit))
