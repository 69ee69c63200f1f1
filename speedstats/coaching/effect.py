"""Did it work? One figure in the wins before a choice and since, with chance ruled out."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from typing import Generic, Literal, NamedTuple, TypeVar

import numpy as np

from speedstats.career.intervals import Estimate, Z, t_quantile
from speedstats.career.selection import Floats

T = TypeVar("T")

LEAST_WINS, MOST_WINS = 10, 100
_SURE_ERRORS = 2.3  # not 1.65, because the player looks again after every win

Verdict = Literal["better", "worse", "no_change_yet", "too_few_games"]


class Win(NamedTuple):
    """A figure in one win, as a fraction."""

    amount: float
    out_of: float
    day: date


class Periods(NamedTuple, Generic[T]):
    """Wins, oldest first."""

    earlier: Sequence[T]
    """Played before the choice, which did not look at them."""
    choosing: Sequence[T]
    later: Sequence[T]


@dataclass(frozen=True)
class Effect:
    verdict: Verdict
    before: float | None
    since: float | None
    wins_before: int
    wins_since: int
    topped_up: int
    """How many of the wins "before" are the first after the choice, for want of earlier ones."""
    change: Estimate | None = None
    """Since less before. Its interval is wider than a 95% one, and must leave out 0 for a verdict."""
    not_new: bool = False
    """It is not as before, but that was already so in the games that chose it."""


def effect(periods: Periods[Win]) -> Effect:
    """A figure that was chosen as the worst was unlucky too, so the choosing games are never the baseline.

    They must be beaten as well, though, or a gain from before the choice would pass for its effect.
    """
    earlier, choosing, later = ([win for win in wins if win.out_of] for wins in periods)
    first = later[: max(LEAST_WINS - len(earlier), 0)]
    before, since = [*earlier, *first], later[len(first) :]
    shown = _figure(before), _figure(since), len(before), len(since), len(first)
    if len(since) < LEAST_WINS:
        return Effect("too_few_games", *shown)
    groups = [_Group.of(wins) for wins in (since, before, choosing) if len(wins) >= LEAST_WINS]
    changes = _changes(groups)
    ways: list[Verdict] = [
        "better" if one.high < 0 else "worse" if one.low > 0 else "no_change_yet" for one in changes
    ]
    verdict = ways[0] if len(set(ways)) == 1 else "no_change_yet"
    return Effect(verdict, *shown, changes[0], verdict != ways[0])


def _figure(wins: Sequence[Win]) -> float | None:
    return sum(win.amount for win in wins) / sum(win.out_of for win in wins) if wins else None


class _Group(NamedTuple):
    figure: float
    residuals: Floats
    """How far each win pulls the figure, times the number of wins."""
    day_sizes: Floats
    day_sums: Floats

    @classmethod
    def of(cls, wins: Sequence[Win]) -> "_Group":
        amount, out_of = np.array([win[:2] for win in wins], np.float64).T
        figure = float(amount.sum() / out_of.sum())
        residuals = (amount - figure * out_of) / out_of.mean()
        days = np.unique([win.day.toordinal() for win in wins], return_inverse=True)[1]
        return cls(
            figure,
            residuals,
            np.bincount(days).astype(np.float64),
            np.bincount(days, residuals).astype(np.float64),
        )


def _changes(groups: Sequence[_Group]) -> list[Estimate]:
    """The first group less each of the others. Wins vary, and so do whole days: an analysis of variance."""
    wins, days = sum(len(g.residuals) for g in groups), sum(len(g.day_sizes) for g in groups)
    total = sum(float(g.residuals @ g.residuals) for g in groups)
    between = sum(float((g.day_sums**2 / g.day_sizes).sum()) for g in groups)
    crowding = [float(g.day_sizes @ g.day_sizes) / len(g.residuals) for g in groups]
    of_win, of_day = total / (wins - len(groups)), 0.0
    if len(groups) < days <= wins - LEAST_WINS:
        within = (total - between) / (wins - days)
        if (excess := between - (days - len(groups)) * within) > 0:
            of_win, of_day = within, excess / (wins - sum(crowding))
    noise = [(of_win + of_day * crowd) / len(g.residuals) for g, crowd in zip(groups, crowding, strict=True)]
    errors = _SURE_ERRORS * t_quantile(wins - len(groups)) / Z
    estimates = []
    for group, its_noise in zip(groups[1:], noise[1:], strict=True):
        change, reach = groups[0].figure - group.figure, errors * max(noise[0] + its_noise, 0) ** 0.5
        estimates.append(Estimate(change, change - reach, change + reach))
    return estimates
