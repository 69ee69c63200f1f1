"""When the games were played."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from speedstats.language import _
from speedstats.plots import look
from speedstats.views import series
from speedstats.wording.bests import nothing_to_show
from speedstats.wording.captions import calendar_notes, no_dates
from speedstats.wording.scope import only

_WEEKS, _ROWS_A_YEAR = 54, 8


def plot_calendar(runs: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """A square for each day, darker with more games of any level or result, in the last ten years played."""
    found, title = series.calendar(runs), _("Games a day")
    if found.busiest is None:
        return look.nothing(look.panel(ax), title, no_dates() if found.left_out else nothing_to_show())
    years, record = found.years, found.days[found.busiest]
    rows = len(years) * _ROWS_A_YEAR - 1
    ax = look.panel(ax, look.PANEL_WIDTH * rows / _WEEKS)
    grid = np.full((rows, _WEEKS), np.nan)
    for index, year in enumerate(years):
        days = pd.date_range(f"{year:04}-01-01", f"{year:04}-12-31", unit="us")
        week, weekday = np.divmod(np.arange(len(days)) + days[0].weekday(), 7)
        grid[index * _ROWS_A_YEAR + weekday, week] = [found.days.get(one, 0) for one in days.date]
    # One marathon day would otherwise leave all the rest pale.
    most = max(float(np.quantile(grid[grid > 0], 0.95)), 2)
    colours = look.BLUES.with_extremes(under=look.FAINT)
    mesh = ax.pcolormesh(grid, cmap=colours, norm=Normalize(1, most), edgecolors="white", linewidth=0.8)
    look.bare(ax)
    ax.set(xlim=(0, _WEEKS), ylim=(rows, 0))
    ax.set_aspect("equal", anchor="NW")
    ax.set_xticks((np.arange(12) + 0.5) * 53 / 12, [str(month) for month in range(1, 13)])
    ax.set_yticks(np.arange(len(years)) * _ROWS_A_YEAR + 3.5, [str(year) for year in years])
    look.label_axes(ax, _("Month. Each column is a week, with Monday at the top."), "")
    look.colour_key(ax, mesh, _("Games"), whole=True, capped=record > most)
    return look.finish(ax, title, (only(found.covers), *calendar_notes(found)))
