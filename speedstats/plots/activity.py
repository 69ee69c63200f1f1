"""When the games were played."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure

from speedstats.career import selection
from speedstats.language import _, ngettext
from speedstats.plots import captions, look
from speedstats.wording.bests import nothing_to_show
from speedstats.wording.numbers import day, number

_WEEKS, _ROWS_A_YEAR, _MOST_YEARS = 54, 8, 10


def plot_calendar(runs: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """A square for each day, darker with more games of any level or result, in the last ten years played."""
    games, title = selection.own(runs), _("Games a day")
    dates = selection.believable_dates(games)
    if not len(dates):
        why = _("None of these games has a date. Import replays, or a history with dates.")
        return look.nothing(look.panel(ax), title, why if len(games) else nothing_to_show())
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
    ax.set_xticks((np.arange(12) + 0.5) * 53 / 12, [str(month) for month in range(1, 13)])
    ax.set_yticks(np.arange(len(years)) * _ROWS_A_YEAR + 3.5, [str(year) for year in years])
    look.label_axes(ax, _("Month. Each column is a week, with Monday at the top."), "")
    look.colour_key(ax, mesh, _("Games"), whole=True, capped=per_day.max() > most)
    notes = (
        ngettext("{games} game", "{games} games", len(dates)).format(games=number(len(dates), 0)),
        ngettext("{days} day of play", "{days} days of play", len(per_day)).format(
            days=number(len(per_day), 0)
        ),
        _("most: {games} on {day}").format(
            games=number(per_day.max(), 0), day=day(per_day.index[per_day.argmax()])
        ),
        _("the last {shown} of {all} years").format(shown=len(years), all=len(played))
        if played != years
        else None,
        captions.undated(len(games) - len(dates)),
    )
    return look.finish(ax, title, notes)
