"""Times against 3BV, as matplotlib figures."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from speedstats.career import series
from speedstats.career.captions import (
    lacking,
    win_count,
)
from speedstats.career.plot_parts import dot_style, finish, nothing, scale, scatter
from speedstats.career.series import GRID_ACROSS
from speedstats.language import _
from speedstats.ui import lettering, plots
from speedstats.ui.dots import Floats, limits, spread_out
from speedstats.ui.numbers import number, seconds

_ROW_INCHES, _MOST_LETTERED_ROWS = 0.34, 30
_CELL_PT = 9.5


def plot_time_vs_bbbv(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False, ax: Axes | None = None
) -> Figure:
    """Each win's time against its board's 3BV, with lines of equal 3BV/s and the latest wins picked out."""
    ax, found = plots.panel(ax, 4), series.time_and_bbbv(runs, level, all_wins=all_wins)
    title, subject, best, recent = _("Time and 3BV"), found.subject, found.best, found.recent
    if best is None:
        return nothing(ax, title, subject, lacking("3BV"))
    x, y = found.bbbv, found.dots.values
    earlier = len(y) - recent
    fewer = scatter(ax, x[:earlier], y[:earlier], plots.SKY, _("Earlier wins") if recent else _("Win"))
    if recent:
        style = dot_style(recent)
        style["alpha"] = 0.85
        ax.plot(
            x[earlier:], y[earlier:], color=plots.BLUE, label=_("Last {n} wins").format(n=recent), **style
        )
    label = _("Best: {time} s on 3BV {bbbv}")
    if subject.filters.partial:
        label = _("Best of these: {time} s on 3BV {bbbv}")
    label = label.format(time=seconds(y[best]), bbbv=number(x[best], 0))
    ax.plot(x[best], y[best], "*", color=plots.VERMILION, ms=13, mec="white", mew=0.5, label=label)
    beyond = scale(ax, x, y, y[best])
    margin = max(0.04 * float(np.ptp(x)), 1)
    ax.set_xlim(max(x.min() - margin, 0), x.max() + margin)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=(1, 2, 5, 10)))
    ax.grid(False)
    _equal_speeds(ax, x[y > 0] / y[y > 0])
    plots.label_axes(ax, "3BV", _("Time (s)"))
    notes = win_count(len(y)), fewer, beyond, _("grey lines show 3BV/s")
    return finish(ax, title, subject, notes)


def _equal_speeds(ax: Axes, speeds: Floats) -> None:
    if not len(speeds):
        return
    (left, right), (low, high) = ax.get_xlim(), ax.get_ylim()
    slow, fast = np.quantile(speeds, (0.01, 0.999))
    for speed in MaxNLocator(7, steps=(1, 2, 2.5, 5, 10)).tick_values(0.9 * slow, 1.1 * fast):
        if speed <= 0 or right / speed <= low or left / speed >= high:
            continue
        ax.plot([left, right], [left / speed, right / speed], color=plots.RULE, linewidth=0.8, zorder=1)
        if right / speed <= high:
            plots.write(ax, f"{speed:g}", (right, right / speed), (3, 0), va="center", fontsize=8.5)
        else:
            plots.write(ax, f"{speed:g}", (high * speed, high), (3, -3), va="top", fontsize=8.5)


def plot_best_grid(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False, ax: Axes | None = None
) -> Figure:
    """The best time at each 3BV, ten to a row, and bluer for a higher 3BV/s."""
    found, title = series.best_grid(runs, level, all_wins=all_wins), _("Best time for each 3BV")
    if found.fastest is None:
        return nothing(plots.panel(ax), title, found.subject, lacking("3BV"))
    tens, units = np.divmod([cell.bbbv for cell in found.cells], GRID_ACROSS)
    rows = np.arange(tens[0], tens[-1] + 1)
    if len(rows) > _MOST_LETTERED_ROWS:
        rows = np.unique(tens)
    row = np.searchsorted(rows, tens)
    ax = plots.panel(ax, _ROW_INCHES * float(np.clip(len(rows), 3, _MOST_LETTERED_ROWS)))
    speeds = np.array([cell.bbbv_per_s or 0 for cell in found.cells])
    grid = np.full((len(rows), GRID_ACROSS), np.nan)
    grid[row, units] = speeds
    shade = Normalize(*limits(speeds))
    colours = plots.PALE_BLUES.with_extremes(bad="white")
    mesh = ax.pcolormesh(grid, cmap=colours, norm=shade, edgecolors="white", linewidth=1)
    if len(rows) <= _MOST_LETTERED_ROWS:
        # However large the career, each cell keeps its shape and each time fits its cell.
        ax.set_aspect(_ROW_INCHES * GRID_ACROSS / plots.PANEL_WIDTH, anchor="NW")
        ax.set(xlim=(0, GRID_ACROSS), ylim=(len(rows), 0))
        times = [number(cell.time_s, 2 if cell.time_s < 100 else 1) for cell in found.cells]
        room = 0.84 * ax.get_position().width * ax.figure.bbox.width / ax.figure.dpi * 72 / GRID_ACROSS
        size = min(_CELL_PT, room / max(lettering.width(time, 1) for time in times))
        for x, y, time in zip(units + 0.5, row + 0.5, times, strict=True):
            ax.text(x, y, time, ha="center", va="center_baseline", size=size, color=plots.INK)
    fastest = found.cells.index(found.fastest)
    ax.bar(units[fastest] + 0.5, 1, 1, row[fastest], fill=False, ec=plots.VERMILION, lw=2, clip_on=False)
    plots.bare(ax)
    ax.set(xlim=(0, GRID_ACROSS), ylim=(len(rows), 0))
    named = spread_out(len(rows), _MOST_LETTERED_ROWS)
    ax.set_xticks(np.arange(GRID_ACROSS) + 0.5, [f"+{unit}" for unit in range(GRID_ACROSS)])
    ax.set_yticks(named + 0.5, [str(ten * GRID_ACROSS) for ten in rows[named]])
    plots.label_axes(ax, _("Last digit of the 3BV"), "3BV")
    plots.colour_key(ax, mesh, "3BV/s")
    notes = win_count(found.subject.wins), _("the fastest has a red frame")
    return finish(ax, title, found.subject, notes)
