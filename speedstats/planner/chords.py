"""The chords that are worth considering on a board, and the order in which the sweep decides them."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from speedstats.game import Board, Click, grid
from speedstats.game.limits import MAX_SIDE

Cells = frozenset[int]


@dataclass(frozen=True)
class Remaining:
    board: Board
    closed: Cells
    """The safe cells that are still to open, flagged or not."""
    flags: Cells = frozenset()
    questions: Cells = frozenset()

    @classmethod
    def start(cls, board: Board) -> Remaining:
        return cls(board, frozenset(cell for cell, mine in enumerate(board.layout) if not mine))

    def after(self, clicks: Sequence[Click]) -> Remaining:
        """The position once the engine has counted these clicks."""
        marks = {click.cell: click.mark for click in clicks if click.mark}
        return Remaining(
            self.board,
            self.closed.difference(*[click.opened for click in clicks]),
            self.flags.difference(marks).union(cell for cell in marks if marks[cell] == "flag"),
            self.questions.difference(marks).union(cell for cell in marks if marks[cell] == "question"),
        )

    @property
    def wrong_flags(self) -> Cells:
        return self.flags & self.closed

    @cached_property
    def zeros(self) -> Cells:
        """The closed 0 cells."""
        return self.closed.intersection(itertools.chain(*self.board.opening_zeros))

    @cached_property
    def lone(self) -> Cells:
        """The closed numbers that no flood will open."""
        return self.closed - self.zeros - self.beside(self.zeros)

    @cached_property
    def worth_chording(self) -> Cells:
        """The safe cells on which a chord could open something."""
        layout = self.board.layout
        return frozenset(cell for cell in self.beside(self.closed) - self.zeros if not layout[cell])

    def beside(self, cells: Iterable[int]) -> set[int]:
        """Every cell that touches one of these."""
        return set(itertools.chain.from_iterable(map(self.board.neighbours.__getitem__, cells)))

    def clicks_to_flag(self, mine: int) -> int:
        """A question mark has to come off first."""
        return 0 if mine in self.flags else 2 if mine in self.questions else 1

    def chains(self, chords: Cells) -> list[list[int]]:
        """The groups of chords and closed zeros that touch. Any cell of a group opens the way to the rest."""
        marks = bytearray(len(self.board.layout))
        for cell in chords | self.zeros:
            marks[cell] = 1
        return grid.groups(marks, self.board.neighbours)

    def useful(self, chords: Cells) -> Cells:
        """Those of these chords that have a closed cell beside them."""
        around = self.board.neighbours
        return frozenset(cell for cell in chords if not self.closed.isdisjoint(around[cell]))

    def left_over(self, chords: Cells) -> Cells:
        """The lone numbers that these chords do not open."""
        return self.lone - chords - self.beside(chords)

    def cost(self, chords: Cells) -> int:
        """The clicks that finish the game if exactly these cells are chorded."""
        layout = self.board.layout
        flags = sum(self.clicks_to_flag(cell) for cell in self.beside(chords) if layout[cell])
        starts = sum(map(self.closed.issuperset, self.chains(chords)))
        return len(self.wrong_flags) + len(chords) + flags + starts + len(self.left_over(chords))


ALREADY_OPEN = -1
"""The one free opening on which every open cell hangs."""


class Candidate(NamedTuple):
    mines: set[int]
    """One for each right click that its chord needs."""
    lone: set[int]
    """The lone numbers that it opens, itself included."""
    openings: set[int]
    links: set[int]
    """The candidates that it touches, but for those with which it shares an opening."""


Candidates = dict[int, Candidate]


def find_candidates(position: Remaining, cells: Cells, settled: Cells) -> Candidates:
    """The candidates among these safe cells, given that the `settled` ones, elsewhere, are chorded."""
    candidates = _every_candidate(position, cells, settled)
    _drop_needless(candidates)
    return candidates


def _every_candidate(position: Remaining, chosen: Cells, settled: Cells) -> Candidates:
    closed, around, layout = position.closed, position.board.neighbours, position.board.layout
    lone = position.left_over(settled)
    unflagged = {cell for cell in position.beside(chosen) if layout[cell]}
    unflagged -= position.flags | position.beside(settled)
    questioned = unflagged & position.questions

    candidates = {}
    for cell in sorted(chosen):
        near = set(around[cell])
        mines, links = near & unflagged, near & chosen
        if questioned:
            mines.update([~mine for mine in mines & questioned])
        near.add(cell)
        candidates[cell] = Candidate(mines, near & lone, set() if cell in closed else {ALREADY_OPEN}, links)
    # A settled chord spreads as a 0 does, so its chain counts as an opening.
    for chain in position.chains(settled):
        opening = chain[0] if closed.issuperset(chain) else ALREADY_OPEN
        for cell in position.beside(chain) & chosen:
            candidates[cell].openings.add(opening)
    for _, _, openings, links in candidates.values():
        if openings:
            links -= {other for other in links if not openings.isdisjoint(candidates[other].openings)}
    return candidates


def _drop_needless(candidates: Candidates) -> None:
    """Drop one candidate at a time, as long as a least plan is sure to remain."""
    needed_by: dict[int, set[int]] = {}
    for cell, candidate in candidates.items():
        for mine in candidate.mines:
            needed_by.setdefault(mine, set()).add(cell)
    doubtful = set(candidates)
    while doubtful:
        this_round, doubtful = sorted(doubtful), set()
        for cell in this_round:
            doubtful.discard(cell)
            mines, _, _, links = candidate = candidates[cell]
            sharing = [needed_by[mine] for mine in mines]
            own_mines = [*map(len, sharing)].count(1)
            if _left_clicks_do_as_well(candidate, own_mines, candidates) or _another_does_as_well(
                cell, links.union(*sharing), candidates
            ):
                del candidates[cell]
                for other in links:
                    candidates[other].links.remove(cell)
                doubtful |= links
                for others in sharing:
                    others.remove(cell)
                    if len(others) == 1:
                        doubtful |= others


def _another_does_as_well(cell: int, rivals: set[int], candidates: Candidates) -> bool:
    """Whether a rival needs no other mine, opens as much, and links to as much."""
    mines, lone, openings, links = candidates[cell]
    for other in rivals:
        rival = candidates[other]
        if rival.mines <= mines and lone <= rival.lone and openings <= rival.openings and other != cell:
            unlinked = links - rival.links - {other}
            if not any(rival.openings.isdisjoint(candidates[link].openings) for link in unlinked):
                return True
    return False


def _left_clicks_do_as_well(candidate: Candidate, own_mines: int, candidates: Candidates) -> bool:
    """Whether leaving the chord out never costs more than it saves.

    It saves the chord, its own flags and the start of its chain. It costs a left click for each piece that
    the chain falls into, and one for each lone number that no piece opens.
    """

    def can_cost_more(clicks: int, lone: set[int], links: list[int]) -> bool:
        if len(lone) > clicks:
            return True
        if len(lone) + len(links) > clicks:
            for index, cell in enumerate(links):
                piece = candidates[cell]
                apart = [
                    other
                    for other in links[:index]
                    if other not in piece.links and piece.openings.isdisjoint(candidates[other].openings)
                ]
                if can_cost_more(clicks - 1, lone - piece.lone, apart):
                    return True
        return False

    return not can_cost_more(2 + own_mines - len(candidate.openings), candidate.lone, list(candidate.links))


Ints = NDArray[np.intp]

_WIDEST_BAND = 6
# Each way to cut the board into equal bands, swept down or up. Between them they hold every possible band.
_CUTTINGS = [
    (width, shift, way) for width in range(1, _WIDEST_BAND + 1) for shift in range(width) for way in (1, -1)
]
_WIDTH, _SHIFT, _WAY = np.array(_CUTTINGS).T[:, :, None]
# The table grows by about this factor with each thing that is half decided.
_STATES = np.cumprod(np.full(200, 1.35))


def sweep_ranks(candidates: Candidates, board: Board) -> list[int]:
    """A rank for every cell of the board. Candidates are decided from the lowest rank up."""
    if not candidates:
        return [*range(len(board.layout))]
    cells, ties = np.array(list(candidates)), _ties(candidates)
    y, x = np.divmod(np.arange(len(board.layout)), board.width)
    choices = []
    for along, across in ((x, y), (y, x)):
        if 3 * np.ptp(along[cells]) >= 2 * np.ptp(across[cells]):  # bands along a much longer side never win
            states, band, way = _best_bands(along[cells], across[cells], int(along[-1]) + 1, *ties)
            choices.append((states, _rank(band[along], across * way[along], along).tolist()))
    ranks: list[int] = min(choices)[1]
    return ranks


def _rank(band: Ints, across: Ints, along: Ints) -> Ints:
    return (band * 2 * MAX_SIDE + across) * MAX_SIDE + along


def _ties(candidates: Candidates) -> tuple[Ints, Ints]:
    """The candidates that each link, mine, lone number and opening ties together, as one list and its cuts.

    The links come first: for each candidate, itself and those that can reach it.
    """
    index = {cell: number for number, cell in enumerate(candidates)}
    shared: dict[int, list[int]] = {}
    openings: dict[int, list[int]] = {}
    groups = []
    for number, candidate in enumerate(candidates.values()):
        groups.append([number, *map(index.__getitem__, candidate.links)])
        for cell in itertools.chain(candidate.mines, candidate.lone):
            shared.setdefault(cell, []).append(number)
        for opening in candidate.openings:
            openings.setdefault(opening, []).append(number)
    groups += itertools.chain(shared.values(), openings.values())
    return np.array([*itertools.chain(*groups)]), np.cumsum([0, *map(len, groups[:-1])])


def _best_bands(along: Ints, across: Ints, lines: int, members: Ints, cuts: Ints) -> tuple[float, Ints, Ints]:
    """The cheapest bands: their estimated states, and for each line of the board its band and its way.

    What a band costs does not depend on how the rest is cut, so this is a shortest path over the cuts.
    """
    bands = (along + _SHIFT) // _WIDTH
    orders = np.argsort(_rank(bands, across * _WAY, along), axis=1)
    states = _STATES.take(_frontier_widths(orders, members, cuts), mode="clip")
    choices = []
    for (width, shift, way), band, order, each in zip(_CUTTINGS, bands, orders, states, strict=True):
        costs = np.bincount(band[order], each, lines + 1).tolist()
        for start, cost in zip(range(-shift, lines, width), costs, strict=False):
            choices.append((max(start, 0), min(start + width, lines), way, cost))

    best = [(0.0, 0, 0), *[(np.inf, 0, 0)] * lines]  # up to each line: the cost, and the last band
    for start, end, way, cost in sorted(choices):
        best[end] = min(best[end], (best[start][0] + cost, start, way))
    band_of, way_of = np.empty((2, lines), np.intp)
    end = lines
    while end:
        _, start, way = best[end]
        band_of[start:end], way_of[start:end], end = start, way, start
    return best[lines][0], band_of, way_of


def _frontier_widths(orders: Ints, members: Ints, cuts: Ints) -> Ints:
    """For each order and each of its steps, how many ties are half decided after it."""
    count, steps = orders.shape
    # The orders run one after another on one clock, so that one running total serves them all.
    when = np.empty((steps, count), np.int32)
    when[orders, np.arange(count)[:, None]] = np.arange(orders.size).reshape(count, steps)
    times = when[members]
    first, last = np.minimum.reduceat(times, cuts), np.maximum.reduceat(times, cuts)
    last[:steps] = when  # the reach to a candidate ends when that one is decided
    change = np.bincount(first.ravel(), minlength=when.size) - np.bincount(last.ravel(), minlength=when.size)
    return change.cumsum().reshape(count, steps)
