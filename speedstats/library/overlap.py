"""Which rows two tables share, when the rows have no time of day.

Two such rows agree by chance too often to tell. They are one game only where the tables overlap as a whole.
"""

from collections import Counter
from collections.abc import Sequence
from datetime import date
from math import exp, log, prod

from speedstats.library.matching import Matcher, agree
from speedstats.library.schema import Row

Pairs = list[tuple[int, int]]

_SPREAD = 0.3  # most of a player's times on a level lie within this share of each other
_BOARDS = 5  # and among games of one time, about one in so many has a given 3BV
_MOST_CHANCE_AT_THE_ENDS = 1e-4
_MOST_CHANCE = 0.01
_ROWS_FOR_A_COUNT = 50  # with fewer, counting a table's equal rows says less than the estimate


def shared_rows(new: Sequence[Row], old: Sequence[Row], *, same_name: bool, same_file: bool) -> Pairs:
    """The places in each table of the rows that are one game."""
    ends = _at_the_ends(new, old)
    if len(ends) == min(len(new), len(old)):
        return ends
    pairs = _agreeing(new, old)
    is_corrected = same_name and 2 * sum(map(agree, new, old)) >= min(len(new), len(old))
    if same_file or is_corrected or _is_mostly_inside(new, old, len(pairs)):
        return pairs
    return ends if prod(_chance(new[place]) for place, _ in ends) < _MOST_CHANCE_AT_THE_ENDS else []


def _chance(row: Row) -> float:
    """An estimate of how often another game of this player on this level gives the same row."""
    step = 1 if row["time_s"] % 1 == 0 else 0.01
    return float(step / max(_SPREAD * row["time_s"], 2 * step) / (_BOARDS if row["bbbv"] else 1))


def _at_the_ends(new: Sequence[Row], old: Sequence[Row]) -> Pairs:
    """One table begins or ends with all of the other, or begins with the rows that the other ends with."""
    shifts = [0, len(old) - len(new), len(old) - _lead(new, old), _lead(old, new) - len(new)]
    ways = (
        [(n, n + shift) for n in range(max(-shift, 0), min(len(new), len(old) - shift))] for shift in shifts
    )
    sound = (pairs for pairs in ways if all(agree(new[a], old[b]) for a, b in pairs))
    return max(sound, key=len, default=[])


def _lead(first: Sequence[Row], second: Sequence[Row]) -> int:
    """How many rows the first begins with that the second ends with, by Knuth, Morris and Pratt's table."""
    rows = [*first[: len(second)], None, *second[-len(first) :]]
    matched = [0]
    for row in rows[1:]:
        length = matched[-1]
        while not (fits := bool(row and (other := rows[length]) and agree(row, other))) and length:
            length = matched[length - 1]
        matched.append(length + fits)
    return matched[-1]


def _agreeing(new: Sequence[Row], old: Sequence[Row]) -> Pairs:
    matcher, pairs = Matcher(row | {"id": str(place)} for place, row in enumerate(old)), []
    for place, row in enumerate(new):
        if other := next(matcher.near(row), None):
            matcher.take(other["id"])
            pairs.append((place, int(other["id"])))
    return pairs


def _day(row: Row) -> tuple[str, date | None]:
    return row["level"], row["started_at"] and row["started_at"].date()


def _is_mostly_inside(new: Sequence[Row], old: Sequence[Row], shared: int) -> bool:
    """Whether, on the levels and days of both, the larger has more of the smaller than chance explains."""
    if shared == len(new) == len(old):
        return True
    days = set(map(_day, new)) & set(map(_day, old))
    few, many = sorted(([row for row in rows if _day(row) in days] for rows in (new, old)), key=len)
    if not few or 2 * shared <= len(few):
        return False
    on_day = Counter(map(_day, many))
    estimate = sum(1 - (1 - _chance(row)) ** on_day[_day(row)] for row in few) / len(few)
    alike = Counter((_day(row), row["time_s"], row["bbbv"]) for row in many)
    twins = sum(count for count in alike.values() if count > 1)
    by_chance = (twins + _ROWS_FOR_A_COUNT * estimate) / (len(many) + _ROWS_FOR_A_COUNT)
    if (share := min(shared / len(few), 1)) <= by_chance:
        return False
    # Chernoff's bound on the chance of so many.
    parts = ((share, by_chance), (1 - share, 1 - by_chance))
    return exp(-len(few) * sum(a * log(a / b) for a, b in parts if a)) < _MOST_CHANCE
