"""The sum of a player's best games."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nsmallest
from operator import attrgetter
from typing import Literal

from speedstats.contests.games import SentGame
from speedstats.contests.rules import LevelRule, Rules

WhyUnused = Literal["not_won", "other_level", "low_bbbv"]


@dataclass(frozen=True)
class LevelScore:
    rule: LevelRule
    games: list[SentGame]
    """The best, fastest first."""

    @property
    def missing(self) -> int:
        return self.rule.best - len(self.games)

    def counts_as(self, game: SentGame) -> float:
        return min(game.time_s, self.rule.most_s)

    @property
    def sum_s(self) -> float:
        return round(sum(map(self.counts_as, self.games)) + self.missing * self.rule.most_s, 3)

    @property
    def to_beat(self) -> SentGame | None:
        """The game that a better one would push out. With none, any win under `most_s` lowers the sum."""
        return None if self.missing or self.games[-1].time_s >= self.rule.most_s else self.games[-1]


@dataclass(frozen=True)
class Score:
    levels: dict[str, LevelScore]
    window: tuple[datetime, datetime] | None = None
    """The best hours, under rules that count only so many."""

    @property
    def total_s(self) -> float:
        return round(sum(level.sum_s for level in self.levels.values()), 3)


def why_unused(game: SentGame, rules: Rules) -> WhyUnused | None:
    if game.result != "won":
        return "not_won"
    if game.level not in rules.levels:
        return "other_level"
    return "low_bbbv" if (game.bbbv or 0) < rules.levels[game.level].least_bbbv else None


def score(games: Iterable[SentGame], rules: Rules) -> Score:
    wins = [game for game in games if not why_unused(game, rules)]
    if not rules.within_hours:
        return Score(_levels(wins, rules))
    return min(_windows(wins, rules, timedelta(hours=rules.within_hours)), key=_merit)


def _merit(found: Score) -> tuple[float, int]:
    return found.total_s, sum(level.missing for level in found.levels.values())


def _levels(wins: Sequence[SentGame], rules: Rules) -> dict[str, LevelScore]:
    return {
        level: LevelScore(
            rule, nsmallest(rule.best, (w for w in wins if w.level == level), attrgetter("time_s"))
        )
        for level, rule in rules.levels.items()
    }


def _windows(wins: Sequence[SentGame], rules: Rules, length: timedelta) -> Iterable[Score]:
    """The best hours begin as some game does. A game must start and end within them.

    One with no date is here only because the organiser admitted it, and counts in any hours.
    """
    undated = [win for win in wins if not win.dates]
    dated = sorted(((*dates, win) for win in wins if (dates := win.dates)), key=lambda row: row[0])
    starts = [start for start, _, _ in dated]
    for first, opening in enumerate(starts):
        closing = opening + length
        inside = [win for _, end, win in dated[first : bisect_right(starts, closing)] if end <= closing]
        yield Score(_levels(inside + undated, rules), (opening, closing))
    if not dated:
        yield Score(_levels(undated, rules))
