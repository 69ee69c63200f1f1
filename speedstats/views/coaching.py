"""What to practise: the coach's advice, the positions to drill, and how a drill is going."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any, Literal, Protocol

from speedstats.coaching import drills
from speedstats.coaching.advice import Coaching
from speedstats.coaching.coach import coach
from speedstats.library import queries
from speedstats.library.importing import OnProgress
from speedstats.views.scope import Scope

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


def advice_for(
    scope: Scope, *, games: int = 200, top: int = 5, progress: OnProgress | None = None
) -> Coaching:
    """From the latest replays of the chosen level, or else of the main one."""
    level = scope.filters.get("level")
    return coach(scope.library, level, runs=scope.own_runs(), games=games, top=top, progress=progress)


def has_replays(scope: Scope) -> bool:
    """Whether there is anything to review."""
    return bool(queries.with_replay(scope.table()).num_rows)


def advice_records(coaching: Coaching) -> list[dict[str, Any]]:
    shared = {
        "strength": coaching.strength and coaching.strength.to_dict(),
        "outside": coaching.compared and coaching.compared.outside,
    }
    return [
        {"rank": rank, "level": coaching.level} | one.to_dict() | shared
        for rank, one in enumerate(coaching.advice, 1)
    ]


@dataclass(frozen=True)
class Positions:
    drills: list[drills.Drill]
    why_none: WhyNoDrills | None = None
    only_wins: bool = False
    """Losses were asked for, alone or with pauses, and every replay in the library is a win."""


def positions_for(
    scope: Scope, kind: str | None, count: int, rng: random.Random, progress: OnProgress | None = None
) -> Positions:
    """Up to `count` positions from the player's own replays. With no kind, the two take turns."""
    rows = queries.with_replay(scope.table()).to_pylist()
    results = set(queries.with_replay(Scope(scope.library).table())["result"].to_pylist())
    only_wins = results == {"won"} and kind != "hesitations"
    if only_wins and kind == "losses":
        return Positions([], "only_wins", only_wins)
    if not rows:
        return Positions([], "filtered_out" if any(scope.filters.values()) else "no_replays")
    if chosen := drills.choose(scope.library, rows, kind, count, rng, progress):
        return Positions(chosen, only_wins=only_wins)
    if kind != "losses":
        return Positions([], "no_hesitations" if kind or only_wins else "neither", only_wins)
    hidden = "lost" in results and all(row["result"] != "lost" for row in rows)
    return Positions([], "losses_filtered_out" if hidden else "no_losses")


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
