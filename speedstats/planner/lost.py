"""The clicks of a game that lost something, and what would have been better. This is hindsight."""

from dataclasses import dataclass
from typing import Literal

from speedstats.game import Click, ClickKind, Replay
from speedstats.planner.chords import Cells, Remaining
from speedstats.planner.hindsight import best_after_each
from speedstats.planner.plan import LeastClicks, Move, PlannedClick, along, planned
from speedstats.planner.work import WORK_LIMIT, Work

Reason = Literal["no_change", "wrong_flag", "needless_flag", "flag_taken_off", "needless_left", "weak_chord"]

# A game takes many sweeps, so it gets more work. On an unproven board most would fail, so it gets less.
_GAME_FACTOR = 4


@dataclass(frozen=True, slots=True)
class LostClick:
    index: int
    """Its place among the game's counted clicks, from 0."""
    t_ms: int
    type: ClickKind
    x: int
    y: int
    clicks: int
    """What it lost: itself, plus the least clicks left after it, less those left before it."""
    reason: Reason
    better: tuple[PlannedClick, ...]
    """Clicks that could be played in its place, in order, and lose nothing.

    They open a cell that this click opened, or else the closed cell nearest to it. There are none for a click
    that changed nothing, which is best left out.
    """


def find_lost_clicks(
    played: Replay, least: LeastClicks, work_limit: int = WORK_LIMIT
) -> tuple[tuple[LostClick, ...], int]:
    """The lost clicks, and how many clicks the work limit left unjudged. A click on a mine is neither."""
    board = played.run.board
    clicks = played.clicks[:-1] if played.game.result == "lost" else played.clicks
    first = frozenset(click.y * board.width + click.x for click in least.plan if click.type == "chord")
    start, changes = Remaining.start(board), [click for click in clicks if click.effective]
    work = Work(work_limit * _GAME_FACTOR if least.proven else work_limit // _GAME_FACTOR)
    best = best_after_each(start, first if least.proven else None, changes, work)

    lost, unjudged, done = [], 0, 0
    for index, click in enumerate(clicks):
        loss, better = 1, []
        if click.effective:
            before, after = best.get(done), best.get(done + 1)
            loss = 1 + after.clicks - before.clicks if before and after else 0
            unjudged += not (before and after)
            if before and loss:
                better = _better(start.after(changes[:done]), before.chords, click)
            done += 1
        if loss:
            when_and_where = played.click_ms[index], click.kind, *board.xy(click.cell)
            lost.append(
                LostClick(index, *when_and_where, loss, _reason(start, click), planned(board, better))
            )
    return tuple(lost), unjudged


def _reason(start: Remaining, click: Click) -> Reason:
    if click.opened:
        return "needless_left" if click.kind == "left" else "weak_chord"
    if click.mark is None:
        return "no_change"
    if click.cell in start.closed:
        return "wrong_flag"
    return "needless_flag" if click.mark == "flag" else "flag_taken_off"


def _better(position: Remaining, chords: Cells, click: Click) -> list[Move]:
    """The part of a least plan that does this click's job, or the nearest job if it did none."""
    board = position.board
    x, y = board.xy(click.cell)

    def distance(cell: int) -> tuple[int, int]:
        return (cell % board.width - x) ** 2 + (cell // board.width - y) ** 2, cell

    wanted = sorted(click.opened, key=distance) or [min(position.closed, key=distance)]
    spreading = chords | position.zeros
    # The chords and zeros that open a wanted cell, those that open the most of them first.
    ends = sorted(
        spreading & position.beside(wanted).union(wanted),
        key=lambda cell: (-len(set(wanted).intersection(board.neighbours[cell])), distance(cell)),
    )
    path = _way_to(position, spreading, ends[0]) if ends else []
    clicks: list[Move] = [*along(position, path, set())] if path else [("left", wanted[0])]
    return [*(("right", cell) for cell in sorted(position.wrong_flags)), *clicks]


def _way_to(position: Remaining, spreading: Cells, end: int) -> list[int]:
    """The shortest way along a chain from an open cell. A chain with none may as well start at `end`."""
    ways = [[end]]
    seen = {end}
    for way in ways:
        if way[0] not in position.closed:
            return way
        for cell in position.board.neighbours[way[0]]:
            if cell in spreading and cell not in seen:
                seen.add(cell)
                ways.append([cell, *way])
    return [end]
