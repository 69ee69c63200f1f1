"""The sweep: decide each candidate in turn, in every way that may still be best, and trace the best back."""

from speedstats.planner.candidates import find_candidates
from speedstats.planner.ordering import sweep_order
from speedstats.planner.position import Cells, Position
from speedstats.planner.pruning import prune
from speedstats.planner.steps import Step, make_steps
from speedstats.planner.table import START, advance
from speedstats.planner.work import PER_CANDIDATE, PER_CELL, PER_STATE, PER_STEP, Work

_SMALL_TABLE = 64


def best_chords(
    position: Position, work: Work, among: Cells | None = None, settled: Cells = frozenset()
) -> Cells:
    """The chords of a least plan, or a `TooHardError`.

    With `among`, only those cells are decided, and the `settled` chords elsewhere stay as they are.
    """
    work.spend(PER_CELL * len(position.board.layout))
    cells = position.worth_chording if among is None else position.worth_chording & among
    work.spend(PER_CANDIDATE * len(cells))
    candidates = find_candidates(position, cells, settled)
    return settled | _sweep(make_steps(candidates, sweep_order(candidates, position.board.width)), work)


def _sweep(steps: list[Step], work: Work) -> Cells:
    table, trail = START, []
    for step in steps:
        count, kept = len(table.cost), None
        work.spend(PER_STEP + PER_STATE * count)
        table = advance(table, step)
        if 2 * count > _SMALL_TABLE:
            table, kept = prune(table, step.counters, work)
        trail.append((step.cell, count, kept))

    state, chords = int(table.cost.argmin()), []
    for cell, count, kept in reversed(trail):
        chorded, state = divmod(state if kept is None else int(kept[state]), count)
        if chorded:
            chords.append(cell)
    return frozenset(chords)
