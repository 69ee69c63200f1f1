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
    estimate: bool = False
    """The table has no player there: a rank's time, or a round time's rank, is read off a line."""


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
        self._ranking = ranking
        times, stated = ranking.times[key], ranking.ranks if ranking.sparse and key == ranking.main else None
        counted = ~np.isnan(times) & ~yours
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
            # How many unlisted players stand ahead of each row; a row with no rank follows the one before.
            self.ranks = self.ranks + np.fmax.accumulate(np.fmax(ranks - self.ranks, 0))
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
            self._neighbour(ahead, int(self._is_behind(ahead, time_s, levels or {}))),
            self._rank_goal(time_s, rank - 1),
            self._time_goal(time_s),
            self._rank_goal(time_s, round_rank),
        )

    def _levels(self, index: int) -> dict[str, float]:
        return {key: float(self._ranking.times[key][self._rows[index]]) for key in self._tie_keys}

    def _is_behind(self, index: int, time_s: float, levels: Mapping[str, float]) -> bool:
        """Whether that row loses to this time, and does not just tie with it."""
        if index >= len(self._rows):
            return False
        ours = [levels.get(key, math.inf) for key in self._tie_keys]
        return [float(self.times[index]), *self._levels(index).values()] > [round(time_s, 3), *ours]

    def _neighbour(self, index: int, pushed: int) -> Neighbour | None:
        if not 0 <= index < len(self._rows):
            return None
        name, time_s = self._ranking.names[self._rows[index]] or None, float(self.times[index])
        first_of_tie = self.ahead_of(time_s, self._levels(index))
        return Neighbour(int(self.ranks[first_of_tie]) + pushed, name, time_s)

    def _rank_goal(self, time_s: float, rank: int | None) -> Goal | None:
        if not rank or not len(self.ranks) or rank < self.ranks[0]:
            return None
        estimate = rank not in self.ranks
        goal = min(round(float(np.interp(rank, self.ranks, self.times)), 2 if estimate else 3), time_s)
        return Goal(goal, round(time_s - goal, 2 if estimate else 3), rank, estimate)

    def _time_goal(self, time_s: float) -> Goal | None:
        step = 1 if time_s < 20 else 5 if time_s < 60 else 10
        if not (goal := time_s // step * step):
            return None
        rank, best, worst = self.rank_of(goal - 0.001)
        if best != worst and not self.ahead_of(goal - 0.001):  # ahead of every row, there is no line to read
            return None
        return Goal(goal, round(time_s - goal, 3), rank, best != worst)

    def nearest(self, time_s: float, count: int) -> NDArray[np.intp]:
        """The table's rows that are ranked around this time."""
        ahead = self.ahead_of(time_s)
        return self._rows[max(ahead - count // 2, 0) : ahead + count // 2]
