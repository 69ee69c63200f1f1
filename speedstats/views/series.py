"""The numbers behind each career picture, with each dot's game id."""

from speedstats.career.series import (
    best_grid,
    calendar,
    distributions,
    one_five_series,
    progress_series,
    time_and_bbbv,
)

__all__ = ["best_grid", "calendar", "distributions", "one_five_series", "progress_series", "time_and_bbbv"]
