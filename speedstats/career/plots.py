"""A career over time as matplotlib figures, for Python, picture files and the report."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from speedstats.career import selection, series
from speedstats.career.bests_text import nothing_to_show
from speedstats.career.captions import (
    best_note,
    calendar_notes,
    figure_value,
    lacking,
    no_dates,
    period_axis,
    period_name,
    thinned,
    undated,
    win_count,
)
from speedstats.career.form import FORM_GAMES
from speedstats.career.plot_parts import dot_style, finish, nothing, scale, scatter
from speedstats.career.series import ROWS_A_YEAR, WEEKS, Distributions, Dots, ProgressSeries
from speedstats.language import _
from speedstats.metrics import Column
from speedstats.ui import plots
from speedstats.ui.dots import MOST_DOTS, Floats, broken, spread_out
from speedstats.ui.names import column_label, label_with_unit
from speedstats.ui.numbers import SHARES, number
from speedstats.ui.scope_text import only

_LEAST_IN_VIEW = 5  # wins; the middle of fewer may be off the scale
# Dates are written in digits, which read alike in every language.
_DATE_TICKS = {
    "formats": ["%Y", "%Y-%m", "%m-%d", "%H:%M", "%H:%M", "%H:%M:%S"],
    "zero_formats": ["", "%Y-%m", "%m-%d", "%m-%d", "%H:%M", "%H:%M:%S"],
    "offset_formats": ["", "", "%Y", "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d"],
}


def plot_levels(
    runs: pd.DataFrame, *, metric: str = "time_s", by: str = "date", all_wins: bool = False
) -> Figure:
    """`plot_progress` for each level played, one under another."""
    levels = selection.levels_played(selection.own(runs))
    if len(levels) < 2:
        return plot_progress(runs, next(iter(levels), None), metric=metric, by=by, all_wins=all_wins)
    axes = plots.panels(*[2.1] * len(levels))
    for level, ax in zip(levels, axes, strict=True):
        plot_progress(runs, level, metric=metric, by=by, all_wins=all_wins, ax=ax)
    return plots.figure_of(axes[0])


def plot_progress(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    metric: str = "time_s",
    by: str = "date",
    all_wins: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """A metric by `date` or by `game`: each win, the rolling median of each style, and the record."""
    ax, found = plots.panel(ax), series.progress_series(runs, level, metric=metric, by=by, all_wins=all_wins)
    column, subject, y = found.column, found.subject, found.dots.values
    title = column_label(column)
    if not len(y):
        return nothing(ax, title, subject, lacking(title))
    x = _places(ax, found.dots, found.by_date)
    fewer = _scatter(ax, x, found.dots)
    keep = _form_lines(ax, x, found)
    if found.best is not None:
        _best_steps(ax, x, found)
        keep.append(y[found.best_steps[-1]])
    beyond = scale(ax, x, y, *keep)
    _label_axes(ax, _("Date") if found.by_date else _("Win number"), column)
    no_dates = _("dates unknown") if by == "date" and not found.by_date else None
    notes = win_count(len(y)), fewer, best_note(found), beyond, undated(found.left_out), no_dates
    return finish(ax, title, subject, notes)


def plot_one_five(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    by: str = "date",
    all_wins: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """The 1.5 clicks in each flagging win, and those of them that open something."""
    ax, found = plots.panel(ax), series.one_five_series(runs, level, by=by, all_wins=all_wins)
    title, y = _("1.5 clicks"), found.dots.values
    if not len(y):
        lack = _("We need wins with flags to count 1.5 clicks. Import their replays.")
        return nothing(ax, title, found.subject, lack)
    x = _places(ax, found.dots, found.by_date)
    fewer = _scatter(ax, x, found.dots)
    if len(y) > 1:
        at, done, opening = broken(found.stretches, x, found.done, found.opening)
        average = _("Average of the last {n}").format(n=number(min(FORM_GAMES, len(y)), 0))
        ax.plot(at, done, color=plots.BLUE, lw=2, label=average)
        ax.plot(at, opening, "--", color=plots.VERMILION, lw=1.4, label=_("Those that open something"))
    beyond = scale(ax, x, y, 0, 1, found.done.max())
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    plots.label_axes(ax, _("Date") if found.by_date else _("Win number"), _("1.5 clicks per game"))
    saves = None
    if (ms := found.saved_ms) is not None:
        saves = _("{ms} ms faster than two clicks") if ms >= 0 else _("{ms} ms slower than two clicks")
        saves = saves.format(ms=number(abs(ms), 0))
    notes = win_count(len(y)), _("only games with flags"), fewer, beyond, saves
    return finish(ax, title, found.subject, notes)


def plot_distributions(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    metric: str = "time_s",
    all_wins: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """The spread of a metric in each day, week, month, quarter or year, whichever suits the career."""
    ax, found = plots.panel(ax), series.distributions(runs, level, metric=metric, all_wins=all_wins)
    figure, y, count = column_label(found.column), found.dots.values, len(found.periods)
    title = _("{figure}, period by period").format(figure=figure)
    if not len(y):
        return nothing(ax, title, found.subject, lacking(figure))
    styles = found.dots.styles
    width = 0.72 / len(styles)
    shifts = {style: width * (place - (len(styles) - 1) / 2) for place, style in enumerate(styles)}
    # Golden-ratio steps spread the dots evenly and the same way every time.
    x = found.period_of + 0.8 * width * ((0.5 + np.arange(len(y)) * 0.618034) % 1 - 0.5)
    for style, at in styles.items():
        x[at] += shifts[style]
    fewer = _scatter(ax, x, found.dots)
    for style in styles:
        _boxes(ax, found, style, shifts[style], 0.92 * width)
    main = [box for box in found.boxes if box.style == next(iter(styles))]
    beyond = scale(ax, x, y, *(box.median for box in main if box.wins >= _LEAST_IN_VIEW))
    margin = max(0.6, (5 - count) / 2)
    ax.set_xlim(-margin, count - 1 + margin)
    ax.set_xticks(
        np.arange(count), [period_name(period, found.kind) for period in found.periods], fontsize=8.5
    )
    _label_axes(ax, period_axis(found.kind, found.years), found.column)
    notes = win_count(len(y)), fewer, beyond, undated(found.left_out)
    return finish(ax, title, found.subject, notes)


def _boxes(ax: Axes, found: Distributions, style: str | None, shift: float, width: float) -> None:
    boxes = [(box.period + shift, box.q1, box.median, box.q3) for box in found.boxes if box.style == style]
    x, q1, median, q3 = np.array(boxes).T
    colour, first = _colours(found.dots, style)[1], style == next(iter(found.dots.styles))
    half, usual = (_("Middle half"), _("Usual")) if first else ("", "")
    ax.bar(x, q3 - q1, width, q1, color=colour, alpha=0.18, label=half, zorder=2.5)
    ax.hlines(median, x - width / 2, x + width / 2, color=colour, lw=2.2, label=usual, zorder=3)


def _label_axes(ax: Axes, x: str, column: Column) -> None:
    plots.label_axes(ax, x, label_with_unit(column))
    if column.name in SHARES:  # as the tables and sentences show it
        low, high = ax.get_ylim()
        ax.yaxis.set_major_locator(MaxNLocator(7, steps=(1, 2, 5, 10)))
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0 if high - low > 0.04 else None))


def along_dates(ax: Axes, dates: NDArray[np.datetime64]) -> Floats:
    """Make the horizontal axis one of dates. Returns each date's place on it."""
    x = np.asarray(date2num(dates))  # type: ignore[no-untyped-call]
    # The dates are wall-clock times, which no zone in rcParams may shift.
    locator = AutoDateLocator("UTC", minticks=3, maxticks=10)  # type: ignore[no-untyped-call]
    ax.xaxis.set_major_locator(locator)
    ax.xaxis.set_major_formatter(ConciseDateFormatter(locator, "UTC", **_DATE_TICKS))  # type: ignore[no-untyped-call]
    return _fitted(ax, x, 2)


def _places(ax: Axes, wins: Dots, by_date: bool) -> Floats:
    if by_date:
        return along_dates(ax, wins.dates)
    ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=(1, 2, 5, 10), min_n_ticks=1))
    ax.xaxis.set_major_formatter("{x:,.0f}")
    return _fitted(ax, wins.numbers.astype(np.float64), 0.9)


def _fitted(ax: Axes, x: Floats, around_one: float) -> Floats:
    margin = 0.02 * (x[-1] - x[0]) or around_one
    ax.set_xlim(x[0] - margin, x[-1] + margin)
    return x


def _colours(wins: Dots, style: str | None) -> tuple[str, str]:
    """Of a style's dots and of its line."""
    if style == "NF":
        return plots.MINT, plots.PINE
    return (plots.RULE, plots.MUTED) if style is None and len(wins.styles) > 1 else (plots.SKY, plots.BLUE)


def _scatter(ax: Axes, x: Floats, wins: Dots) -> str | None:
    if len(wins.styles) == 1:
        return scatter(ax, x, wins.values, plots.SKY, _("Win"))
    drawn = spread_out(len(wins), MOST_DOTS)
    for style, every in wins.styles.items():
        at, colour = np.intersect1d(every, drawn), _colours(wins, style)[0]
        label = style or _("Style unknown")
        ax.plot(x[at], wins.values[at], color=colour, label=label, **dot_style(len(drawn)))
    return thinned(len(wins))


def _form_lines(ax: Axes, x: Floats, found: ProgressSeries) -> list[float]:
    """Returns where the lines end."""
    lines = [line for line in found.form if np.isfinite(line.median).sum() > 1]
    for line in lines:
        at, q1, median, q3 = broken(line.stretches, x[line.at], line.q1, line.median, line.q3)
        colour = _colours(found.dots, line.style)[1]
        window = number(min(FORM_GAMES, len(line.at)), 0)
        # The dots' key tells the colours apart, and a second band would hide the first.
        usual = _("Usual (last {n} wins)").format(n=window) if line is lines[0] else ""
        ax.plot(at, median, color=colour, lw=1.8, label=usual, zorder=3)
        if usual:
            ax.fill_between(at, q1, q3, color=colour, alpha=0.18, lw=0, label=_("Middle half"), zorder=2.5)
    return [line.median[-1] for line in lines]


def _best_steps(ax: Axes, x: Floats, found: ProgressSeries) -> None:
    y = found.dots.values[found.best_steps]
    ax.step(
        np.r_[x[found.best_steps], x[-1]],
        np.r_[y, y[-1]],
        where="post",
        color=plots.VERMILION,
        linewidth=1.4,
        marker="o",
        markersize=3.5,
        markevery=slice(len(y)),
        label=_("Best of these so far") if found.subject.filters.partial else _("Record"),
        zorder=4,
    )
    style = {"xycoords": ax.get_yaxis_transform(), "va": "center", "fontweight": "bold"}
    plots.write(ax, figure_value(y[-1], found.column), (1, y[-1]), (1, 0), color=plots.VERMILION, **style)


def plot_calendar(runs: pd.DataFrame, *, ax: Axes | None = None) -> Figure:
    """A square for each day, darker with more games of any level or result, in the last ten years played."""
    found, title = series.calendar(runs), _("Games a day")
    if found.busiest is None:
        return plots.nothing(plots.panel(ax), title, no_dates() if found.left_out else nothing_to_show())
    years, record = found.years, found.days[found.busiest]
    rows = len(years) * ROWS_A_YEAR - 1
    ax = plots.panel(ax, plots.PANEL_WIDTH * rows / WEEKS)
    grid = np.full((rows, WEEKS), np.nan)
    for day, week, row in series.calendar_squares(years):
        grid[row, week] = found.days.get(day, 0)
    colours = plots.BLUES.with_extremes(under=plots.FAINT)
    mesh = ax.pcolormesh(
        grid, cmap=colours, norm=Normalize(1, found.darkest), edgecolors="white", linewidth=0.8
    )
    plots.bare(ax)
    ax.set(xlim=(0, WEEKS), ylim=(rows, 0))
    ax.set_aspect("equal", anchor="NW")
    ax.set_xticks((np.arange(12) + 0.5) * 53 / 12, [str(month) for month in range(1, 13)])
    ax.set_yticks(np.arange(len(years)) * ROWS_A_YEAR + 3.5, [str(year) for year in years])
    plots.label_axes(ax, _("Month. Each column is a week, with Monday at the top."), "")
    plots.colour_key(ax, mesh, _("Games"), whole=True, capped=record > found.darkest)
    return plots.finish(ax, title, (only(found.filters), *calendar_notes(found)))
