"""The order of the sweep: bands across the board, chosen so that little is half decided at any time."""

from itertools import chain

import numpy as np
from numpy.typing import NDArray

from speedstats.planner.candidates import Candidates

Ints = NDArray[np.intp]

_WIDEST_BAND = 6
# Each way to cut the board into equal bands, swept down or up. Between them they hold every possible band.
_WIDTH, _SHIFT, _WAY = np.array(
    [(width, shift, way) for width in range(1, _WIDEST_BAND + 1) for shift in range(width) for way in (1, -1)]
).T[:, :, None]
# The table grows by about this factor with each thing that is half decided.
_STATES = np.cumprod(np.full(200, 1.35))


def sweep_order(candidates: Candidates, board_width: int) -> list[int]:
    """The candidates, in the order in which to decide them."""
    if not candidates:
        return []
    cells = np.array(list(candidates))
    y, x = np.divmod(cells, board_width)
    x, y = x - x.min(), y - y.min()
    ties = _ties(candidates)
    # Bands that run along a much longer side never win.
    ways = [(along, across) for along, across in ((x, y), (y, x)) if 3 * along.max() >= 2 * across.max()]
    _, order = min((_best_bands(along, across, *ties) for along, across in ways), key=lambda found: found[0])
    return [*cells[order].tolist()]


def _ties(candidates: Candidates) -> tuple[Ints, Ints]:
    """The candidates that each mine, lone number, opening and link ties together, as one list and its cuts.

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


def _best_bands(along: Ints, across: Ints, members: Ints, cuts: Ints) -> tuple[float, Ints]:
    """The cheapest run of bands, as its estimated states and its order.

    What a band costs does not depend on how the rest is cut, so this is a shortest path over the cuts.
    """
    length = int(along.max()) + 1
    band = (along + _SHIFT) // _WIDTH
    orders = np.argsort((band * 512 + across * _WAY) * 256 + along, axis=1)
    rows = np.arange(len(orders))[:, None]
    states = _STATES.take(_frontier_widths(orders, members, cuts), mode="clip")
    costs = np.bincount(
        (rows * (length + 1) + band[rows, orders]).ravel(), states.ravel(), len(orders) * (length + 1)
    )

    bands = []
    for cutting, (width, shift) in enumerate(zip(_WIDTH[:, 0].tolist(), _SHIFT[:, 0].tolist(), strict=True)):
        for number, start in enumerate(range(-shift, length, width)):
            bands.append((max(start, 0), min(start + width, length), cutting, number))
    band_costs = costs.reshape(-1, length + 1).tolist()
    best: list[tuple[float, tuple[tuple[int, int], ...]]] = [(0, ()), *[(np.inf, ())] * length]
    for start, end, cutting, number in sorted(bands):
        if (cost := best[start][0] + band_costs[cutting][number]) < best[end][0]:
            best[end] = cost, (*best[start][1], (cutting, number))
    cost, path = best[length]
    return cost, np.concatenate([orders[row][band[row, orders[row]] == number] for row, number in path])


def _frontier_widths(orders: Ints, members: Ints, cuts: Ints) -> Ints:
    """For each order and each of its steps, how many ties are half decided after it."""
    count, steps = orders.shape
    when = np.empty(orders.size, np.int32).reshape(steps, count)
    when[orders, np.arange(count)[:, None]] = np.arange(orders.size).reshape(count, steps)
    times = when[members]
    first, last = np.minimum.reduceat(times, cuts), np.maximum.reduceat(times, cuts)
    last[:steps] = when  # the reach to a candidate ends when that one is decided
    change = np.bincount(first.ravel(), minlength=when.size) - np.bincount(last.ravel(), minlength=when.size)
    return change.cumsum().reshape(count, steps)
