"""What the coach's habits cost beyond what they cost players of the same speed."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from speedstats.career.intervals import Estimate
from speedstats.career.selection import Floats
from speedstats.coaching.advice import Compared, Strength
from speedstats.coaching.habits import figure_for
from speedstats.coaching.sample import LEAST_SHARE_OF_TIME, Cost, Sample, interval
from speedstats.coaching.yardstick import Field, Yardstick


class Peers:
    """Players of a sample's speed, who play each style as often as it does."""

    def __init__(self, sample: Sample, yardstick: Yardstick) -> None:
        self.sample = sample
        self._log_bbbv = np.log([max(np.mean([row["bbbv"] for row in sample.rows]), 1)])
        pace = math.log(max(sample.board_s, 1e-3)) - self._log_bbbv
        # An early loss shows no style yet, so a game counts by the share of its board that was cleared.
        cleared: Counter[str] = Counter()
        for row in sample.rows:
            cleared[row["play_style"]] += row["bbbv_solved"]
        self._fields: list[tuple[float, Field, Floats]] = []
        for style, bbbv in cleared.most_common():
            if bbbv and (field := yardstick.field(sample.rows[0]["level"], style)):
                self._fields.append((bbbv / cleared.total(), field, field.usual_pace(pace, self._log_bbbv)))
        self.compared: Compared | None = None
        if sum(share for share, *_ in self._fields) > 0.5:
            _, field, pace = self._fields[0]
            self.compared = Compared(field.players, yardstick.credit, field.outside(pace[0]))

    def beside(self, cost: Cost) -> tuple[float, Estimate] | tuple[None, None]:
        """The seconds that they lose to this habit, and the sample's excess over that."""
        name, sample = figure_for(cost.topic, cost.pattern), self.sample
        if not self.compared:
            return None, None
        theirs_s = error_s = 0.0
        for share, field, pace in self._fields:
            values, error = field.read(field.costs[name], pace, self._log_bbbv)
            theirs_s += share * sample.board_s * max(float(values[0]), 0)
            error_s += share * sample.board_s * error
        excess_s = max(float(cost.draws[0]), 0) - theirs_s
        return theirs_s, interval(excess_s, math.hypot(cost.draws[1:].std(), error_s), sample.size)

    def strength(self, costs: Iterable[Cost]) -> Strength | None:
        """The habit on which the sample gains most, of those that its games can show."""
        least_s = LEAST_SHARE_OF_TIME * self.sample.board_s
        found = [
            Strength(cost.topic, cost.pattern, excess)
            for cost in costs
            if cost.shown
            and (excess := self.beside(cost)[1])
            and excess.value <= -least_s
            and excess.high < 0
        ]
        return min(found, key=lambda one: one.excess_s.value, default=None)
