"""The order of the sweep: bands across the board, chosen so that little is half decided at any time."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from speedstats.game import Board
from speedstats.game.limits import MAX_SIDE
from speedstats.planner.candidates import Candidates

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
        for cell in chain(candidate.mines, candidate.lone):
            shared.setdefault(cell, []).append(number)
        for opening in candidate.openings:
            openings.setdefault(opening, []).append(number)
    groups += chain(shared.values(), openings.values())
    return np.array([*chain(*groups)]), np.cumsum([0, *map(len, groups[:-1])])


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
