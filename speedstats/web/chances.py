"""Exact mine probabilities after each move, as the changes that the viewer's overlay looks up."""

from speedstats.game import MINE, Replay
from speedstats.game.drawing import whole_percent
from speedstats.solver import patterns
from speedstats.solver.knowledge import Knowledge
from speedstats.solver.odds import Counted, settle
from speedstats.solver.regions import MOST_WORK, MOST_WORK_A_RUN, TooHardError, Work
from speedstats.web.frames import Frames, deltas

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
