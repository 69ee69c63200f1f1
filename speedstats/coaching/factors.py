"""One player's figures beside others', and the seconds that each factor accounts for."""

import math
from collections.abc import Mapping

import numpy as np

from speedstats.career.intervals import Estimate, is_sure
from speedstats.career.selection import Floats
from speedstats.coaching.habits import FACTORS, MORE_IS_BETTER
from speedstats.coaching.measures import NAMES, UNDER, Measures, possible, unscaled
from speedstats.coaching.profile_result import FactorCost, Habit
from speedstats.coaching.sample import interval
from speedstats.coaching.yardstick import Field

Theirs = Mapping[str, tuple[Floats, float]]
"""Each figure's draws on boards like the player's, and the standard error that the draws leave out."""

_LEAST_OCCASIONS = 10
_FOR_A_GAME = frozenset({"flags", "wasted_clicks", "path"})  # fitted per 3BV, and told as players count them
_NEITHER_WAY = frozenset({"flags"})


def of_field(field: Field, pace: Floats, log_bbbv: Floats) -> Theirs:
    read = {name: field.read(line, pace, log_bbbv) for name, line in field.figures.items()}
    return {name: (possible(name, draws), error) for name, (draws, error) in read.items()}


def of_player(other: Measures, log_bbbv: Floats, field: Field | None) -> Theirs:
    """With no field, nothing says what a board's 3BV does to a figure, so each stays as it is."""
    boards = {name: line.board for name, line in field.figures.items()} if field else {}

    def on_these_boards(name: str) -> tuple[Floats, float]:
        draws = possible(name, other.draws(name) + boards.get(name, 0) * (log_bbbv[0] - other.log_bbbv))
        return np.full_like(log_bbbv, draws[0]), _error(draws, other.size)

    return {name: on_these_boards(name) for name in NAMES if other.occasions(name) >= _LEAST_OCCASIONS}


def time_of(theirs: Theirs, mine: Measures) -> float:
    return math.exp(sum(theirs[name][0][0] for name in FACTORS) + mine.log_bbbv[0])


def factor_costs(mine: Measures, theirs: Theirs, spreads: Mapping[str, float]) -> list[FactorCost]:
    """The costliest first. The costs add up to the difference of the two usual times."""
    # Their logarithmic mean turns differences of logarithms into seconds with nothing left over.
    apart = math.log(time_of(theirs, mine) / mine.game_s)
    scale_s = mine.game_s * (math.expm1(apart) / apart if apart else 1)

    def difference(name: str, scale: float = 1) -> Estimate:
        draws, error = theirs[name]
        gaps = scale * (mine.draws(name) - draws)
        return interval(float(gaps[0]), math.hypot(_error(gaps, mine.size), scale * error), mine.size)

    def both(name: str) -> tuple[float, float]:
        times = math.exp(mine.log_bbbv[0]) if name in _FOR_A_GAME else 1
        return times * unscaled(name, mine.draws(name)[0]), times * unscaled(name, theirs[name][0][0])

    def habit(name: str) -> Habit:
        gap, worse = difference(name), -1 if name in MORE_IS_BETTER else 1
        behind = worse * gap.value / spreads[name] if spreads.get(name) and name not in _NEITHER_WAY else None
        return Habit(name, *both(name), behind, is_sure(gap))

    def habits(names: tuple[str, ...]) -> list[Habit]:
        known = [habit(name) for name in names if name in theirs and mine.occasions(name) >= _LEAST_OCCASIONS]
        used = [one for one in known if one.yours or one.theirs]
        return sorted(used, key=lambda one: math.inf if one.behind is None else -one.behind)

    found = [
        FactorCost(name, difference(name, scale_s), *both(name), habits(UNDER[name])) for name in FACTORS
    ]
    return sorted(found, key=lambda one: -one.cost_s.value)


def _error(draws: Floats, games: int) -> float:
    return float(draws[1:].std()) * math.sqrt(games / (games - 1))  # a bootstrap of few games is too narrow
