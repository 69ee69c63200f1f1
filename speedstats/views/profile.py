"""How a player's play differs from that of others."""

from speedstats.coaching.profile import profile
from speedstats.coaching.profile_result import Profile
from speedstats.views.scope import Scope
from speedstats.workers import OnProgress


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
    level, runs = scope.filters.get("level"), scope.own_runs()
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
