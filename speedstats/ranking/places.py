"""Where one time, or one sum, would stand in a ranking."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from speedstats.ranking.table import Floats, Ranking

_ROUND_RANKS = (1, 3, 5, 10, 20, 25, 50, 100, 200, 250, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000)


@dataclass(frozen=True)
class Neighbour:
    rank: int
    name: str | None
    time_s: float


@dataclass(frozen=True)
class Goal:
    """Under `time_s`, which is `gap_s` away, the rank would be `rank`."""

    time_s: float
    gap_s: float
    rank: int


@dataclass(frozen=True)
class Place:
    time_s: float
    rank: int
    of: int
    """The table's players and you."""
    percentile: float | None
    """The share of the others who stand behind, from 0 to 100."""
    estimate: bool
    rank_range: tuple[int, int]
    """The best and the worst rank that the table allows."""
    above: Neighbour | None
    below: Neighbour | None
    next_place: Goal | None
    round_time: Goal | None
    round_rank: Goal | None


class Field:
    """The players that have one score, in order, less the rows that are the user's own."""

    def __init__(self, ranking: Ranking, key: str, yours: NDArray[np.bool_]) -> None:
        self._ranking, self._key = ranking, key
        times, stated = ranking.times[key], ranking.ranks if ranking.sparse and key == ranking.main else None
        counted = ~np.isnan(times) & ~yours & (True if stated is None else ~np.isnan(stated))
        # Equal sums go to the better Expert time, then the better Intermediate.
        self._tie_keys = [k for k in ("expert", "intermediate") if key == "total" and k in ranking.times]
        order = np.lexsort([ranking.times[k] for k in (*reversed(self._tie_keys), key)])
        self._rows = order[counted[order]]
        self.times: Floats = times[self._rows]
        self.ranks: Floats = np.arange(1.0, len(self._rows) + 1)
        self.size = len(self._rows)
        if stated is not None and self.size:
            own = np.sort(stated[yours & ~np.isnan(stated)])
            ranks = stated[self._rows] - np.searchsorted(own, stated[self._rows])
            self.ranks = np.maximum(np.maximum.accumulate(ranks), self.ranks)
            self.size = max(int(np.nanmax(stated)) - len(own), int(self.ranks[-1]))

    def ahead_of(self, time_s: float, levels: Mapping[str, float] | None = None) -> int:
        """How many rows stand ahead of this time. Rows that no rule tells from it do not."""
        first, end = (int(np.searchsorted(self.times, round(time_s, 3), side)) for side in ("left", "right"))
        tied = self._rows[first:end]
        for key in self._tie_keys if levels else ():
            theirs, ours = self._ranking.times[key][tied], (levels or {}).get(key, math.nan)
            first += int((theirs < ours).sum())
            tied = tied[theirs == ours]
        return first

    def rank_of(self, time_s: float, ahead: int | None = None) -> tuple[int, int, int]:
        """The rank, and the best and worst it can be. Between stated ranks it follows a straight line."""
        ahead = self.ahead_of(time_s) if ahead is None else ahead
        best = int(self.ranks[ahead - 1]) + 1 if ahead else 1
        worst = int(self.ranks[ahead]) if ahead < len(self.ranks) else self.size + 1
        if not 0 < ahead < len(self.ranks) or best >= worst:
            return max(best, worst), best, max(best, worst)
        between = float(np.interp(time_s, self.times[ahead - 1 : ahead + 1], (best - 1, worst)))
        return min(max(math.ceil(between), best), worst), best, worst

    def place(self, time_s: float, levels: Mapping[str, float] | None = None) -> Place:
        ahead = self.ahead_of(time_s, levels)
        rank, best, worst = self.rank_of(time_s, ahead)
        round_rank = max((number for number in _ROUND_RANKS if number < rank), default=None)
        return Place(
            time_s,
            rank,
            self.size + 1,
            100 * (self.size + 1 - rank) / self.size if self.size else None,
            best != worst,
            (best, worst),
            self._neighbour(ahead - 1, 0),
            self._neighbour(ahead, int(ahead < len(self.times) and self.times[ahead] > time_s)),
            self._rank_goal(time_s, rank - 1),
            self._time_goal(time_s),
            self._rank_goal(time_s, round_rank),
        )

    def _neighbour(self, index: int, pushed: int) -> Neighbour | None:
        if not 0 <= index < len(self._rows):
            return None
        name = self._ranking.names[self._rows[index]] or None
        return Neighbour(int(self.ranks[index]) + pushed, name, float(self.times[index]))

    def _rank_goal(self, time_s: float, rank: int | None) -> Goal | None:
        if not rank or rank < self.ranks[0]:
            return None
        goal = min(round(float(np.interp(rank, self.ranks, self.times)), 3), time_s)
        return Goal(goal, round(time_s - goal, 3), rank)

    def _time_goal(self, time_s: float) -> Goal | None:
        step = 1 if time_s < 20 else 5 if time_s < 60 else 10
        goal = time_s // step * step
        return Goal(goal, round(time_s - goal, 3), self.rank_of(goal - 0.001)[0]) if goal else None

    def nearest(self, time_s: float, count: int) -> NDArray[np.intp]:
        """The table's rows that are ranked around this time."""
        ahead = self.ahead_of(time_s)
        return self._rows[max(ahead - count // 2, 0) : ahead + count // 2]
