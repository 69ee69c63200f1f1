"""The sweep: decide each candidate in turn, in every way that may still be best, and trace the best back."""

from typing import NamedTuple

from speedstats.planner.chords import Candidates, Cells, Remaining, find_candidates, sweep_ranks
from speedstats.planner.pruning import Indices, prune
from speedstats.planner.steps import Step, make_steps
from speedstats.planner.table import START, Table, advance
from speedstats.planner.work import PER_CANDIDATE, PER_CELL, PER_STATE, PER_STEP, Work

_SMALL_TABLE = 64  # up to here, pruning costs more than it saves


class _Stage(NamedTuple):
    step: Step
    states_before: int
    table: Table
    kept: Indices | None
    """Where each state stood before the table was pruned, if it was."""


def best_chords(
    position: Remaining, work: Work, among: Cells | None = None, settled: Cells = frozenset()
) -> Cells:
    """The chords of a least plan, or a `TooHardError`.

    With `among`, only those cells are decided, and the `settled` chords elsewhere stay as they are.
    """
    candidates = _candidates(position, work, among, settled)
    order = sorted(candidates, key=sweep_ranks(candidates, position.board).__getitem__)
    return settled | _sweep(make_steps(candidates, order), [], work)


class GameSweeper:
    """Solves the positions of one game, and keeps the part of the last sweep that no click has touched."""

    def __init__(self, start: Remaining, work: Work) -> None:
        self._ranks = sweep_ranks(_candidates(start, work), start.board)
        self._trails: dict[bool, list[_Stage]] = {False: [], True: []}

    def best_chords(self, position: Remaining, work: Work, clicked: int) -> Cells:
        """The sweep starts at the end of the board that is further from the cell that was `clicked`."""
        candidates = _candidates(position, work)
        order = sorted(candidates, key=self._ranks.__getitem__)
        if backwards := bool(order) and self._ranks[clicked] < self._ranks[order[len(order) // 2]]:
            order.reverse()
        return _sweep(make_steps(candidates, order), self._trails[backwards], work)


def _candidates(
    position: Remaining, work: Work, among: Cells | None = None, settled: Cells = frozenset()
) -> Candidates:
    work.spend(PER_CELL * len(position.board.layout))
    cells = position.worth_chording if among is None else position.worth_chording & among
    work.spend(PER_CANDIDATE * len(cells))
    return find_candidates(position, cells, settled)


def _sweep(steps: list[Step], trail: list[_Stage], work: Work) -> Cells:
    """Bring the trail up to date with these steps. It stays as it is for as long as they are the same."""
    same = 0
    while same < min(len(steps), len(trail)) and steps[same] == trail[same].step:
        same += 1
    del trail[same:]
    table = trail[-1].table if trail else START
    for step in steps[same:]:
        count, kept = len(table.cost), None
        work.spend(PER_STEP + PER_STATE * count)
        table = advance(table, step)
        if 2 * count > _SMALL_TABLE:
            table, kept = prune(table, step.counters, work)
        trail.append(_Stage(step, count, table, kept))
    return _trace_back(trail, int(table.cost.argmin()))


def _trace_back(trail: list[_Stage], state: int) -> Cells:
    chords = []
    for step, states_before, _, kept in reversed(trail):
        chorded, state = divmod(state if kept is None else int(kept[state]), states_before)
        if chorded:
            chords.append(step.cell)
    return frozenset(chords)
