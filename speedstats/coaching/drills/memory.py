"""What the stored rounds say: which positions come back when, and how each pattern has gone."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby
from statistics import median

from speedstats.library.practice import Round, Spot
from speedstats.solver.knowledge import PLAIN

INTERVALS = (0, 1, 3, 7, 21)
"""The days until a position comes back: after a miss, and after each good answer since."""
SLOW_TIMES, USUAL_OF, SLOW_AT_FIRST_MS = 1.5, 50, 4000
_LEAST_FOR_USUAL = 5
SINGLE_NUMBER = "single number"


@dataclass(frozen=True)
class Card:
    """A position that was missed or slow."""

    spot: Spot
    step: int
    """The good answers since, each given when it was due."""
    since: date
    turn: int
    """The orientation that it was last seen in."""

    @property
    def due(self) -> date | None:
        """None once it is learned."""
        return self.since + timedelta(INTERVALS[self.step]) if self.step < len(INTERVALS) else None

    def is_due(self, today: date) -> bool:
        return self.due is not None and self.due <= today


def cards(rounds: Iterable[Round]) -> dict[tuple[str, int], Card]:
    """By `key_of` their spot. A good answer that comes early moves nothing: it shows no lasting memory."""
    found: dict[tuple[str, int], Card] = {}
    for played in rounds:
        if played.spot is None:
            continue
        key, day = key_of(played.spot), played.at.date()
        if played.slow or not played.right:
            found[key] = Card(played.spot, 0, day, played.turn)
        elif card := found.get(key):
            step, since = (card.step + 1, day) if card.is_due(day) else (card.step, card.since)
            found[key] = Card(played.spot, step, since, played.turn)
    return found


def key_of(spot: Spot) -> tuple[str, int]:
    return spot.run_id, spot.event


def is_slow(ms: int, earlier: Iterable[Round]) -> bool:
    """Beside the player's own answers to positions. A game's time would not do: there the board is known."""
    times = [one.ms for one in earlier if one.spot and one.right and one.ms is not None][-USUAL_OF:]
    return ms > (SLOW_TIMES * median(times) if len(times) >= _LEAST_FOR_USUAL else SLOW_AT_FIRST_MS)


@dataclass(frozen=True)
class Stretch:
    """Some rounds of one pattern. Only right answers are timed."""

    rounds: int
    right: int
    usual_ms: float | None

    @property
    def accuracy(self) -> float:
        return self.right / self.rounds


@dataclass(frozen=True)
class History:
    lesson: str
    in_all: Stretch
    days: dict[date, Stretch]
    """Oldest first."""


def as_counted(lesson: str) -> str:
    """The solver has two rules for a single number. To a player they are one pattern."""
    return SINGLE_NUMBER if lesson in PLAIN else lesson


def histories(rounds: Iterable[Round]) -> list[History]:
    """Each pattern and trainer, the most practised first."""
    by_lesson: defaultdict[str, list[Round]] = defaultdict(list)
    for played in sorted(rounds, key=_day):
        by_lesson[as_counted(played.lesson)].append(played)
    found = [
        History(lesson, _stretch(own), {day: _stretch(list(some)) for day, some in groupby(own, _day)})
        for lesson, own in by_lesson.items()
    ]
    return sorted(found, key=lambda history: (-history.in_all.rounds, history.lesson))


def _day(played: Round) -> date:
    return played.at.date()


def _stretch(rounds: Sequence[Round]) -> Stretch:
    times = [one.ms for one in rounds if one.right and one.ms is not None]
    return Stretch(len(rounds), sum(one.right for one in rounds), median(times) if times else None)
