"""What the engine made of a run, as columns that a page can draw with no rule of the game.

Times are whole milliseconds on the game's clock. A column in a `deltas` table holds each value's
difference from the one before, which is short as text.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from speedstats.analysis import Analysis, tables
from speedstats.analysis.comparison import Comparison
from speedstats.analysis.judging import screen
from speedstats.game import MINE, Replay
from speedstats.game.drawing import whole_percent
from speedstats.game.engine import pointer_places
from speedstats.solver import patterns
from speedstats.solver.knowledge import Knowledge
from speedstats.solver.odds import Counted, settle
from speedstats.solver.regions import MOST_WORK, MOST_WORK_A_RUN, TooHardError, Work

Frames = dict[str, Any]

STEPS_PER_CELL = 16

_LEAD_IN_MS = 250


def deltas(columns: Mapping[str, ArrayLike]) -> dict[str, list[int]]:
    return {
        name: np.diff(np.asarray(values, np.int64), prepend=0).tolist() for name, values in columns.items()
    }


def frames(game: Analysis) -> Frames:
    """The board, the pointer and the buttons from the first event to the last."""
    played = game.replay
    first_ms = int(played.clock_ms([played.first_event])[0])
    return {
        "width": game.width,
        "height": game.height,
        "mines": [cell for cell, number in enumerate(game.board.numbers) if number == MINE],
        "start_ms": min(first_ms, 0) - _LEAD_IN_MS,
        "steps_per_cell": STEPS_PER_CELL,
        "pointer": deltas(_pointer(played)),
        **pace(game),
        **_engine_states(played),
    }


def pace(game: Analysis) -> Frames:
    """Each click with the totals after it, which is all that a pace line needs."""
    clicks = game.replay.clicks
    totals = tables.running_totals(game.replay) | {"cell": [click.cell for click in clicks]}
    if game.one_five_clicks is None:
        del totals["one_five_clicks"]
    return {"bbbv": game.bbbv, "result": game.result, "end_ms": game.replay.time_ms, "clicks": deltas(totals)}


def ghost_frames(game: Analysis, ghost: Analysis) -> Frames:
    """A second run, and how far the first is behind it at any time."""
    both = Comparison(game, ghost)
    gaps = both.live_gaps()
    return {
        "same_board": both.same_board,
        "gaps": {
            "t_ms": [gap.t_ms for gap in gaps],
            "behind_ms": [gap.behind_ms for gap in gaps],
            "drift": [gap.drift for gap in gaps],
        },
        **(frames(ghost) if both.same_board else pace(ghost)),
    }


def _pointer(played: Replay) -> dict[str, NDArray[Any]]:
    run, count = played.run, played.last_event + 1
    points = pointer_places(run)[:count]
    # Rounding down keeps each point in its cell, and a cell's width outside is as good as any.
    steps = np.floor(points.clip(-1, (run.board.width + 1, run.board.height + 1)) * STEPS_PER_CELL)
    moved = np.r_[True, (steps[1:] != steps[:-1]).any(axis=1)]
    return {"t_ms": played.clock_ms(slice(count))[moved], "x": steps[moved, 0], "y": steps[moved, 1]}


def _engine_states(played: Replay) -> Frames:
    """The buttons after each press and release, and each cell's new look after each click."""
    seen = screen(played)
    clicks, cells, looks = zip(*seen.changes, strict=True)
    return {
        "buttons": deltas({"t_ms": seen.t_ms, "held": seen.held, "pressed": seen.pressed}),
        "changes": deltas({"click": clicks, "cell": cells}),
        "looks": "".join(looks),
    }


UNKNOWN = -1
"""In place of `elsewhere`, for a position that was not counted."""

_MOST_CHANGES = 200_000


def chance_frames(played: Replay) -> Frames:
    """Chances in whole percent, where 0 and 100 are certainties.

    A step is a position: the number of clicks made, and the chance in the cells that no change has
    named yet. A loss keeps the position before its fatal click.
    """
    board = played.run.board
    known = Knowledge(board.width, board.height, board.mines)
    counted: Counted = {}
    steps = [(0, whole_percent(board.mines / len(board.layout)))]
    changes: list[tuple[int, int, int]] = []
    shown: dict[int, int] = {}
    work_left = MOST_WORK_A_RUN
    for made, click in enumerate(played.clicks, 1):
        numbers = [(cell, board.numbers[cell]) for cell in click.opened]
        if not numbers or any(number == MINE for _, number in numbers):
            continue
        if work_left <= 0 or len(changes) > _MOST_CHANGES:
            steps.append((made, UNKNOWN))
            break
        known.reveal(numbers)
        work = Work(allowed := min(MOST_WORK, work_left))
        try:
            now, elsewhere = _percents(known, counted, work)
        except TooHardError:
            now, elsewhere = {}, UNKNOWN
        work_left -= allowed - work.left
        changes += [(made, cell, percent) for cell, percent in now.items() if shown.get(cell) != percent]
        shown |= now
        steps.append((made, elsewhere))
    return {
        "steps": deltas({"clicks": [made for made, _ in steps], "elsewhere": [step[1] for step in steps]}),
        "changes": deltas({"clicks": [c[0] for c in changes], "cell": [c[1] for c in changes]}),
        "percents": [percent for _, _, percent in changes],
    }


def _percents(known: Knowledge, counted: Counted, work: Work) -> tuple[dict[int, int], int]:
    """The chance in each closed cell that is certain or beside a number, and in all the others."""
    work.spend(20 + (len(known.numbers) + len(known.mined) + len(known.safe)) // 3)
    patterns.deduce(known)
    found = settle(known, counted, work)
    frontier = {cell: whole_percent(chance) for cell, chance in found.frontier.items()}
    certain = dict.fromkeys(known.safe, 0) | dict.fromkeys(known.mined, 100)
    return frontier | certain, whole_percent(found.elsewhere or 0)
