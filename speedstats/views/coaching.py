"""What to practise."""

from typing import Any

from speedstats.coaching.advice import Coaching
from speedstats.coaching.coach import coach
from speedstats.library.importing import OnProgress
from speedstats.views.scope import Scope


def advice_for(
    scope: Scope, *, games: int = 200, top: int = 5, progress: OnProgress | None = None
) -> Coaching:
    """From the latest replays of the chosen level, or else of the main one."""
    level = scope.filters.get("level")
    return coach(scope.library, level, runs=scope.own_runs(), games=games, top=top, progress=progress)


def advice_records(coaching: Coaching) -> list[dict[str, Any]]:
    return [
        {"rank": rank, "level": coaching.level} | one.to_dict() for rank, one in enumerate(coaching.advice, 1)
    ]
