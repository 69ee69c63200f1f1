"""Am I getting better?"""

from typing import Literal

import pandas as pd

from speedstats.career import overview, selection
from speedstats.career.overview import Progress, StyleForm
from speedstats.career.skill import LEAST_GAMES, UNCLEAR, Trend
from speedstats.ui.scope import Scope

Topic = Literal["trend", "form", "speed", "next_record", "one_five", "sittings", "win_rate", "dates"]

_LEAST_SHARE = 0.1  # of the recent wins, for a style that is still played


def by_level(
    scope: Scope, runs: pd.DataFrame, *, all_wins: bool = False, split_at: str | None = None
) -> list[Progress]:
    """For each level among `runs`, which are the scope's own."""
    seated, levels = _on_any_level(scope, runs), selection.levels_played(runs)
    return [overview.progress(seated, level, all_wins=all_wins, split_at=split_at) for level in levels]


def on_level(scope: Scope, runs: pd.DataFrame, level: str, *, all_wins: bool = False) -> Progress:
    return overview.progress(_on_any_level(scope, runs), level, all_wins=all_wins)


def _on_any_level(scope: Scope, runs: pd.DataFrame) -> pd.DataFrame:
    """A sitting begins with its first game on any level."""
    return Scope(scope.library, scope.filters.within_a_level).own_runs() if scope.filters.level else runs


def topics(progress: Progress) -> list[Topic]:
    """What the games can speak to, the most telling first."""
    known: dict[Topic, object] = {
        "trend": progress.quartiles_s,
        "form": True,
        "speed": progress.split,
        "next_record": progress.record_chance or (progress.chosen_by_time and progress.wins),
        "one_five": progress.one_five,
        "sittings": progress.sitting_effects.warm_up or progress.sitting_effects.fatigue,
        "win_rate": True,
        "dates": progress.undated or progress.left_out,
    }
    return [topic for topic, found in known.items() if found]


def current_styles(progress: Progress) -> list[StyleForm]:
    """The main style, and any other that is played often enough to have a form."""
    others = progress.styles[1:]
    return [*progress.styles[:1], *(s for s in others if s.share >= _LEAST_SHARE and s.wins >= LEAST_GAMES)]


def trends(form: Progress | StyleForm) -> list[Trend]:
    """The recent trend, and the whole career's where that is longer. One with a verdict comes first."""
    recent, whole = form.trend, form.career_trend
    both = [recent, whole] if whole.change and whole.games > recent.games else [recent]
    return sorted(both, key=lambda trend: trend.verdict == UNCLEAR)


def has_turned(form: StyleForm) -> bool:
    """Whether the recent trend runs against the whole career's."""
    return {trend.verdict for trend in trends(form)} == {"improving", "slowing"}
