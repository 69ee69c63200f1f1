"""Exact mine probabilities: the regions' counts and the mine total, in whole numbers until the end."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import dataclass
from math import prod
from operator import mul

from speedstats.errors import GameError
from speedstats.language import message
from speedstats.solver import regions
from speedstats.solver.knowledge import CHAIN, MINE_COUNT, Clue, Knowledge, Reason
from speedstats.solver.regions import Region, Work

Counted = dict[frozenset[Clue], Region]
"""Regions counted before. A move changes one or two, and the rest are looked up."""

# A chance is shown as 0 or 1 only if it is certain, however near it comes.
_NEAR_0, _NEAR_1 = 5e-324, 1 - 2**-53


@dataclass(frozen=True)
class Odds:
    frontier: dict[int, float]
    """The chance of a mine in each uncertain cell beside a number."""
    elsewhere: float | None
    """The chance in each other uncertain cell, if there is one."""
    by_count: frozenset[int]
    """The frontier cells that are certain only because of the mine total."""

    def at(self, known: Knowledge, cell: int) -> float:
        if cell in known.uncertain:
            return self.frontier.get(cell, self.elsewhere or 0.0)
        return float(cell in known.mined)


def share(part: int, whole: int) -> float:
    return min(max(part / whole, _NEAR_0), _NEAR_1) if 0 < part < whole else float(part > 0)


def odds(known: Knowledge, counted: Counted, work: Work | None = None) -> Odds:
    """Every layout that fits the numbers and the mine total is equally likely."""
    work = work or Work()
    work.spend(15 * len(known.clues))
    parts = [_region(known, clues, counted, work) for clues in regions.split(known.clues)]
    others = len(known.uncertain) - sum(len(cells) for part in parts for cells, _ in part.groups)
    spare = known.mines - len(known.mined) - sum(part.least for part in parts)
    span = sum(len(part.layouts) - 1 for part in parts) + 1
    work.spend(sum(len(part.layouts) for part in parts) * span * (10_000 + span**2) // 20_000)
    # tails[i][t]: in proportion, the layouts of regions i onwards and the other cells, with t mines used.
    tails = [_binomials(others, spare, span)]
    for part in reversed(parts):
        tail, size = tails[-1], len(part.layouts)
        tails.append([sum(map(mul, part.layouts, tail[t : t + size])) for t in range(len(tail) - size + 1)])
    (layouts,) = tails.pop()
    if not layouts:
        raise _wrong_total(known, spare, span - 1 + others)
    frontier: dict[int, float] = {}
    by_count, before = set(), [1]
    for part, tail in zip(parts, reversed(tails), strict=True):
        weights = [sum(map(mul, before, tail[k:])) for k in range(len(part.layouts))]
        for cells, mines in part.groups:
            chance = share(sum(map(mul, mines, weights)), layouts * len(cells))
            frontier |= dict.fromkeys(cells, chance)
            if chance in (0, 1) and 0 < sum(mines) < sum(part.layouts) * len(cells):
                by_count.update(cells)
        before = _product(before, part.layouts)
    outside = sum(
        ways * rest * (spare - t)
        for t, (ways, rest) in enumerate(zip(before, tails[0] if tails else [layouts], strict=True))
    )
    return Odds(frontier, share(outside, layouts * others) if others else None, frozenset(by_count))


def _region(known: Knowledge, clues: dict[int, Clue], counted: Counted, work: Work) -> Region:
    key = frozenset(clues.values())
    if key not in counted:
        if (region := regions.count(clues, work)) is None:
            raise known.contradiction(_first_misfit(clues, work))
        counted[key] = region
    return counted[key]


def _first_misfit(clues: dict[int, Clue], work: Work) -> int:
    """The first number that does not fit with those before it. Each start of a region is connected."""
    items = list(clues.items())
    return items[
        bisect_left(range(len(items)), True, key=lambda n: not regions.count(dict(items[: n + 1]), work))
    ][0]


def _binomials(cells: int, mines: int, span: int) -> list[int]:
    """In proportion, the ways to put mines, mines - 1, ... in these cells.

    The ways themselves have thousands of digits on a large board, and only their ratios matter.
    """
    most, fewest = min(mines, cells), max(mines - span + 1, 0)
    ways = [0] * span
    if fewest <= most:
        ways[mines - most] = prod(range(cells - most + 1, cells - fewest + 1))
        for count in range(most, fewest, -1):
            ways[mines - count + 1] = ways[mines - count] * count // (cells - count + 1)
    return ways


def _product(a: list[int], b: list[int]) -> list[int]:
    product = [0] * (len(a) + len(b) - 1)
    for i, x in enumerate(a):
        for j, y in enumerate(b, i):
            product[j] += x * y
    return product


def _wrong_total(known: Knowledge, spare: int, reach: int) -> GameError:
    least = known.mines - spare
    values = {"mines": known.mines, "least": least, "most": least + reach}
    if not reach:
        cause = message("the mine total cannot be {mines}, because the numbers allow only {least}", **values)
    elif 0 <= spare <= reach:
        cause = message(
            "the mine total cannot be {mines}, although {least} and {most} are possible", **values
        )
    else:
        cause = message(
            "the mine total cannot be {mines}, because the numbers allow {least} to {most}", **values
        )
    at = min(known.clues or known.numbers, default=None)
    place = (
        None
        if at is None
        else message("cell ({x}, {y}) and the rest", x=at % known.width, y=at // known.width)
    )
    return GameError(cause, message("count all the mines, the flagged ones too"), place=place)


def settle(known: Knowledge, counted: Counted, work: Work | None = None) -> Odds:
    """Count, and add to the knowledge all that proves certain."""
    found = odds(known, counted, work)
    chances = found.frontier
    if found.elsewhere in (0, 1):
        chances = dict.fromkeys(known.uncertain, found.elsewhere or 0.0) | chances
    certain = [cell for cell, chance in chances.items() if chance in (0, 1)]
    local = [cell for cell in certain if cell in found.frontier and cell not in found.by_count]
    for cells, pattern in ((local, CHAIN), (certain, MINE_COUNT)):
        known.prove([c for c in cells if not chances[c]], [c for c in cells if chances[c]], Reason(pattern))
    return found


def any_mine(known: Knowledge, found: Odds, cells: Collection[int], counted: Counted, work: Work) -> float:
    """The chance that at least one of these cells is a mine: each in turn, if those before are safe."""
    if not known.mined.isdisjoint(cells):
        return 1.0
    risk, doubtful = 0.0, sorted(known.uncertain.intersection(cells))
    supposed = known.copy() if len(doubtful) > 1 else known
    for index, cell in enumerate(doubtful):
        if index:
            supposed.prove([doubtful[index - 1]], (), Reason(CHAIN))
            found = odds(supposed, counted, work)
        if (chance := found.at(supposed, cell)) == 1:
            return 1.0
        risk += (1 - risk) * chance
    return min(risk, _NEAR_1)
