"""The coach, for the games that a command or a page was asked about."""

from typing import Any

from speedstats.coaching.coach import coach
from speedstats.coaching.results import Coaching
from speedstats.library import queries
from speedstats.ui.scope import Scope
from speedstats.workers import OnProgress


def advice_for(scope: Scope, progress: OnProgress | None = None, **options: Any) -> Coaching:
    """The filters choose the player's own games, and not a rival's."""
    return coach(scope.library, scope.filters.level, runs=scope.own_runs(), progress=progress, **options)


def has_replays(scope: Scope) -> bool:
    """Whether there is anything to review."""
    return bool(queries.with_replay(scope.table()).num_rows)
