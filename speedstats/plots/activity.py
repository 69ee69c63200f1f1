"""When the games were played."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from speedstats.language import _, ngettext
from speedstats.plots import look
from speedstats.views import series
from speedstats.wording.bests import nothing_to_show
from speedstats.wording.captions import (
    undated,
)
from speedstats.wording.numbers import day, number
from speedstats.wording.scope import only

_WEEKS, _ROWS_A_YEAR = 54, 8


def plot_calendar(runs: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """A square for each day, darker with more games of any level or result, in the last ten years played."""
    found, title = series.calendar(runs), _("Games a day")
    if found.busiest is None:
        why = _("None of these games has a date. Import replays, or a history with dates.")
        return look.nothing(look.panel(ax), title, why if found.left_out else nothing_to_show())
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
    played = len(found.days)
    cut = _("the last {shown} of {all} years").format(shown=len(years), all=found.years_played)
    notes = (
        only(found.covers),
        ngettext("{games} game", "{games} games", found.games).format(games=number(found.games, 0)),
        ngettext("{days} day of play", "{days} days of play", played).format(days=number(played, 0)),
        _("most: {games} on {day}").format(games=number(record, 0), day=day(found.busiest)),
        cut if found.years_played > len(years) else None,
        undated(found.left_out),
    )
    return look.finish(ax, title, notes)
