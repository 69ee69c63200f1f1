"""Which positions do I practise, what is due, and how have my drills gone?"""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date, datetime
from statistics import median
from typing import Any, Literal, Protocol

from msgspec.structs import replace

from speedstats.coaching.drills import choice as drills
from speedstats.coaching.drills.memory import Card, History, Stretch, cards, histories, is_slow, key_of
from speedstats.errors import SpeedstatsError
from speedstats.library import queries
from speedstats.library.commits import current
from speedstats.library.practice import Round, read_rounds
from speedstats.ui.scope import Scope
from speedstats.workers import OnProgress

DUE = "due"

WhyNoDrills = Literal[
    "no_replays",
    "filtered_out",
    "only_wins",
    "losses_filtered_out",
    "no_losses",
    "no_hesitations",
    "neither",
    "no_such_pause",
    "no_guesses",
    "none_due",
]


@dataclass(frozen=True)
class Due:
    today: int
    next_day: date | None
    """The first later day on which a position comes back."""
    on_next_day: int
    later: int
    learned: int


@dataclass(frozen=True)
class Memory:
    """The stored rounds. Only the positions of the chosen games come back, so a removed game's do not."""

    rounds: list[Round]
    games: frozenset[str]
    problems: Sequence[SpeedstatsError] = ()

    def _cards(self) -> list[Card]:
        return [card for card in cards(self.rounds).values() if card.spot.run_id in self.games]

    def due_cards(self, today: date) -> list[Card]:
        """The longest overdue first."""
        return sorted((card for card in self._cards() if card.is_due(today)), key=lambda c: c.due or today)

    def due(self, today: date | None = None) -> Due:
        today, every = today or date.today(), self._cards()
        later = Counter(card.due for card in every if card.due and card.due > today)
        now, first = sum(card.is_due(today) for card in every), min(later, default=None)
        return Due(now, first, later[first] if first else 0, later.total(), len(every) - now - later.total())

    def histories(self) -> list[History]:
        return histories(self.rounds)

    def round_for(self, lesson: str, right: bool, ms: int | None, drill: drills.Drill | None) -> Round:
        """The record of an answer that was just given."""
        now = datetime.now().astimezone()
        if drill is None or ms is None:
            return Round(now, lesson, right, ms)
        return Round(
            now, lesson, right, ms, right and is_slow(ms, self.rounds), drill.spot, drill.position.turn
        )

    def after(self, played: Round) -> "Memory":
        games = self.games | {played.spot.run_id} if played.spot else self.games
        return Memory([*self.rounds, played], games, self.problems)

    def card_of(self, played: Round) -> Card | None:
        return cards(self.rounds).get(key_of(played.spot)) if played.spot else None


def memory_of(scope: Scope) -> Memory:
    rounds, problems = read_rounds(scope.library.disk)
    games = frozenset(queries.with_replay(scope.table())["id"].to_pylist() if rounds else ())
    if any(one.spot and one.spot.run_id not in games for one in rounds):
        now_called = current(scope.library.disk).ledger.aliases
        rounds = [
            replace(one, spot=replace(one.spot, run_id=now_called[one.spot.run_id]))
            if one.spot and one.spot.run_id in now_called
            else one
            for one in rounds
        ]
    return Memory(rounds, games, problems)


def history_record(history: History) -> dict[str, Any]:
    def figures(stretch: Stretch) -> dict[str, Any]:
        return asdict(stretch) | {"accuracy": stretch.accuracy}

    days = [{"day": day} | figures(stretch) for day, stretch in history.days.items()]
    return {"pattern": history.lesson, **figures(history.in_all), "days": days}


@dataclass(frozen=True)
class Positions:
    drills: list[drills.Drill]
    why_none: WhyNoDrills | None = None
    only_wins: bool = False
    """Losses were asked for, alone or with pauses, and every replay in the library is a win."""


def positions_for(
    scope: Scope, kind: str | None, count: int, rng: random.Random, progress: OnProgress | None = None
) -> Positions:
    """Up to `count` positions: those that are due, or new ones from the player's own replays.

    With no kind, losses and pauses take turns.
    """
    if kind == DUE:
        due = memory_of(scope).due_cards(date.today())[:count]
        again = [drill for card in due if (drill := drills.again(scope.library, card, rng))]
        rng.shuffle(again)  # or their order would be a hint
        return Positions(again, None if again else "none_due")
    rows = queries.with_replay(scope.table()).to_pylist()
    results = set(queries.with_replay(Scope(scope.library).table())["result"].to_pylist())
    only_wins = results == {"won"} and kind in (None, "losses")
    if only_wins and kind == "losses":
        return Positions([], "only_wins", only_wins)
    if not rows:
        return Positions([], "filtered_out" if scope.filters else "no_replays")
    if chosen := drills.choose(scope.library, rows, kind, count, rng, progress):
        return Positions(chosen, only_wins=only_wins)
    if kind == "losses":
        hidden = "lost" in results and all(row["result"] != "lost" for row in rows)
        return Positions([], "losses_filtered_out" if hidden else "no_losses")
    if kind in (None, "hesitations"):
        return Positions([], "no_hesitations" if kind or only_wins else "neither", only_wins)
    return Positions([], "no_guesses" if kind == "guesses" else "no_such_pause")


class Answered(Protocol):
    @property
    def right(self) -> bool: ...
    @property
    def ms(self) -> int | None: ...
    @property
    def original_ms(self) -> int | None: ...


@dataclass(frozen=True)
class Score:
    """The rounds so far. Only right answers are timed."""

    right: int
    rounds: int
    usual_ms: float | None
    best_ms: int | None
    original_ms: float | None
    """What the same positions usually took in their games."""


def score_of(answers: Sequence[Answered]) -> Score:
    right = [answer for answer in answers if answer.right]
    times = [answer.ms for answer in right if answer.ms is not None]
    originals = [answer.original_ms for answer in right if answer.original_ms is not None]
    usual, original = (median(each) if each else None for each in (times, originals))
    return Score(len(right), len(answers), usual, min(times, default=None), original)
