"""Which rows two tables share, when the rows have no time of day.

Two such rows agree by chance too often to tell. They are one game only where the tables overlap as a whole.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from datetime import date
from math import exp, lgamma, log

from speedstats.library.matching import Matcher, agree, hundredths_near, hundredths_of
from speedstats.library.schema import Row

Pairs = list[tuple[int, int]]

_SPREAD = 0.3  # most of a player's times on a level lie within this share of each other
_BOARDS = 5  # and among games of one time, about one in so many has a given 3BV
_MOST_CHANCE_AT_THE_ENDS = 1e-4
_MOST_CHANCE = 0.01
_MOST_CHANCE_UNDER_ONE_NAME = 0.05
_COMPARED = ("level", "result", "time_s", "bbbv", "started_at", "stamp_step_s", "owner", "player", "spelling")
_ROWS_FOR_A_COUNT = 50  # with fewer, counting a table's equal rows says less than the estimate


class Sketch:
    """Enough of a table to tell quickly that it overlaps no other: a player may keep one for each sitting."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._times, self._near = list(map(hundredths_of, rows)), hundredths_near(rows)
        self._days = Counter(map(_day, rows))

    def may_overlap(self, other: "Sketch") -> bool:
        if self._near.intersection(other._times[:1]) or other._near.intersection(self._times[:1]):
            return True
        days = self._days.keys() & other._days.keys()
        few = min(sum(table._days[day] for day in days) for table in (self, other))
        return 0 < few <= 2 * sum(time in other._near for time in self._times)


def shared_rows(new: Sequence[Row], old: Sequence[Row], *, same_name: bool, same_file: bool) -> Pairs:
    """The places in each table of the rows that are one game."""
    ends = _at_the_ends(new, old)
    if len(ends) == min(len(new), len(old)):
        return ends
    pairs = _agreeing(new, old)
    if same_file or (same_name and _is_corrected(new, old)) or _is_mostly_inside(new, old, len(pairs)):
        return pairs
    return ends if _log_chance(new[place] for place, _ in ends) < log(_MOST_CHANCE_AT_THE_ENDS) else []


def _is_corrected(new: Sequence[Row], old: Sequence[Row]) -> bool:
    """Whether half of the rows are as they were, in their places, and chance does not explain that."""
    lines = min(len(new), len(old))
    kept = [row for row, other in zip(new, old, strict=False) if agree(row, other)]
    log_ways = lgamma(lines + 1) - lgamma(len(kept) + 1) - lgamma(lines - len(kept) + 1)
    return 2 * len(kept) >= lines and log_ways + _log_chance(kept) < log(_MOST_CHANCE_UNDER_ONE_NAME)


def _log_chance(rows: Iterable[Row]) -> float:
    return sum(log(_chance(row)) for row in rows)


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
    """One to one. Equal rows are compared once, as a table in whole seconds has thousands of them."""
    free = {str(places[0]): places for places in _equal_rows(old)}
    matcher, pairs = Matcher(old[places[0]] | {"id": id} for id, places in free.items()), []
    for places in _equal_rows(new):
        for other in matcher.near(new[places[0]]):
            while places and free[other["id"]]:
                pairs.append((places.popleft(), free[other["id"]].popleft()))
            if not places:
                break
    return sorted(pairs)


def _equal_rows(rows: Sequence[Row]) -> Iterable[deque[int]]:
    places: defaultdict[tuple[object, ...], deque[int]] = defaultdict(deque)
    for place, row in enumerate(rows):
        figures = (*map(row.get, _COMPARED), bool(row["game_key"]), bool(row["site_id"]))
        places[figures].append(place)
    return places.values()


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
