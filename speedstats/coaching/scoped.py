"""What should I practise?"""

from typing import Any

from speedstats.coaching.advice import Coaching
from speedstats.coaching.coach import coach
from speedstats.coaching.profile import profile
from speedstats.coaching.profile_result import Profile
from speedstats.library import queries
from speedstats.ui.scope import Scope
from speedstats.workers import OnProgress


def advice_for(
    scope: Scope, *, games: int = 200, top: int = 5, progress: OnProgress | None = None
) -> Coaching:
    """From the latest replays of the chosen level, or else of the main one."""
    level = scope.filters.level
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


def profile_for(
    scope: Scope,
    *,
    games: int = 200,
    goal_s: float | None = None,
    rival: str | None = None,
    split: str | None = None,
    progress: OnProgress | None = None,
) -> Profile:
    """The filters choose the player's own games, and not a rival's."""
    level, runs = scope.filters.level, scope.own_runs()
    return profile(
        scope.library,
        level,
        runs=runs,
        games=games,
        goal_s=goal_s,
        rival=rival,
        split=split,
        progress=progress,
    )
