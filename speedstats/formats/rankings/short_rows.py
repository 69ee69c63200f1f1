"""Rows that have lost a cell, so that the cells after it have moved left."""

from collections.abc import Sequence

from speedstats.formats.rankings.model import UNKNOWN

ROUNDING_S = 0.035
# Expert takes some three times as long as Intermediate, and the total a third longer than Expert.
_MOST_TOTAL_PER_EXPERT = 1.7


def add_up(times: Sequence[float]) -> bool:
    """Whether these are three times and their sum."""
    return len(times) == 4 and all(times) and abs(sum(times[:3]) - times[3]) <= ROUNDING_S


def from_three(first: float, second: float, third: float) -> list[float] | None:
    """The four scores, if these three end in Expert and the total. The lost one is NaN.

    >>> from_three(2.0, 50.0, 67.0), from_three(15.0, 50.0, 67.0), from_three(2.0, 15.0, 50.0)
    ([2.0, nan, 50.0, 67.0], [nan, 15.0, 50.0, 67.0], None)
    """
    lost = third - second - first
    if lost <= 0 or third > _MOST_TOTAL_PER_EXPERT * second:
        return None
    return [first, UNKNOWN, second, third] if first < lost else [UNKNOWN, first, second, third]
