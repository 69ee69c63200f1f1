"""How is my career going, in pictures?"""

from dataclasses import dataclass

import pandas as pd

from speedstats.career import selection, series
from speedstats.career.overview import Progress
from speedstats.career.progress import on_level
from speedstats.ui.scope import Scope


@dataclass(frozen=True, eq=False)
class CareerPictures:
    """Of the main level among some games. A picture is None where it would show nothing."""

    progress: Progress
    times: series.ProgressSeries
    spread: series.Distributions | None
    bbbv: series.TimeAndBbbv | None
    best_grid: series.BestGrid | None
    one_five: series.OneFiveSeries | None
    calendar: series.Calendar
    """Of every level."""
    levels: list[str]
    """All that are among the games."""


def career_pictures(
    scope: Scope, runs: pd.DataFrame, *, metric: str, by: str, all_wins: bool
) -> CareerPictures:
    """`runs` are the scope's own, and there is at least one."""
    level = selection.main_level(runs)
    assert level
    progress = on_level(scope, runs, level, all_wins=all_wins)
    times = series.progress_series(runs, level, metric=metric, by=by, all_wins=all_wins)
    detailed = progress.wins >= series.LEAST_FOR_DETAIL
    has_spread, has_bbbv = detailed and len(times.dots), detailed and progress.fit
    uses_one_five = progress.one_five and progress.one_five.overall.per_game
    return CareerPictures(
        progress=progress,
        times=times,
        spread=series.distributions(runs, level, metric=metric, all_wins=all_wins) if has_spread else None,
        bbbv=series.time_and_bbbv(runs, level, all_wins=all_wins) if has_bbbv else None,
        best_grid=series.best_grid(runs, level, all_wins=all_wins) if has_bbbv else None,
        one_five=series.one_five_series(runs, level, by=by, all_wins=all_wins) if uses_one_five else None,
        calendar=series.calendar(runs),
        levels=selection.levels_played(runs),
    )
