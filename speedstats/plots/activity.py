"""When the games were played."""

import calendar

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from speedstats.analysis.summary import counted
from speedstats.career import selection
from speedstats.plots import captions, look

_TITLE = "Games a day"
_WEEKS, _ROWS_A_YEAR, _MOST_YEARS = 54, 8, 10


def plot_calendar(runs: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """A square for each day, darker with more games of any level or result, in the last ten years played."""
    stamps = selection.own(runs)["started_at"]
    dates = stamps[stamps.notna() & ~selection.stray_dates(stamps)]
    if not len(dates):
        why = "None of these games has a date. Import replays or a history that does."
        return look.nothing(look.panel(ax), _TITLE, why if len(stamps) else captions.NO_GAMES)
    per_day = dates.dt.normalize().value_counts().sort_index()
    played = sorted(set(dates.dt.year.unique().tolist()))
    years = played[-_MOST_YEARS:]
    rows = len(years) * _ROWS_A_YEAR - 1
    ax = look.panel(ax, look.PANEL_WIDTH * rows / _WEEKS)
    grid = np.full((rows, _WEEKS), np.nan)
    for index, year in enumerate(years):
        days = pd.date_range(f"{year:04}-01-01", f"{year:04}-12-31", unit="us")
        week, weekday = np.divmod(np.arange(len(days)) + days[0].weekday(), 7)
        grid[index * _ROWS_A_YEAR + weekday, week] = per_day.reindex(days, fill_value=0)
    # One marathon day would otherwise leave all the rest pale.
    most = max(float(np.quantile(grid[grid > 0], 0.95)), 2)
    colours = look.BLUES.with_extremes(under=look.FAINT)
    mesh = ax.pcolormesh(grid, cmap=colours, norm=Normalize(1, most), edgecolors="white", linewidth=0.8)
    look.bare(ax)
    ax.set(xlim=(0, _WEEKS), ylim=(rows, 0))
    ax.set_aspect("equal", anchor="NW")
    ax.set_xticks((np.arange(12) + 0.5) * 53 / 12, calendar.month_abbr[1:])
    ax.set_yticks(np.arange(len(years)) * _ROWS_A_YEAR + 3.5, [str(year) for year in years])
    look.label_axes(ax, "A column is a week, from Monday down", "")
    look.colour_key(ax, mesh, "Games", whole=True, capped=per_day.max() > most)
    notes = (
        f"{counted(len(dates), 'game')} on {counted(len(per_day), 'day')}",
        f"most: {per_day.max():,} on {per_day.idxmax():%Y-%m-%d}",
        f"the last {len(years)} of {len(played)} years" if played != years else None,
        captions.undated(len(stamps) - len(dates)),
    )
    return look.finish(ax, _TITLE, notes)
