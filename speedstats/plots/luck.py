"""Plots that set times beside the 3BV of their boards."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from speedstats.career import best_per_bbbv, selection
from speedstats.language import _
from speedstats.plots import captions, dots, look
from speedstats.wording.numbers import number, seconds

_MOST_RECENT = 100
_ACROSS, _ROW_INCHES, _MOST_LETTERED_ROWS = 10, 0.3, 30


def plot_time_vs_bbbv(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False, ax: Axes | None = None
) -> Figure:
    """Each win's time against its board's 3BV, with lines of equal 3BV/s and the latest wins picked out."""
    ax, wins = look.panel(ax, 4), captions.counted_wins(runs, level, all_wins)
    title = captions.titled(_("Time and 3BV"), wins, level)
    games = wins.dropna(subset=["bbbv", "time_s"]).sort_values(
        "started_at", kind="stable", na_position="first"
    )
    if not len(games):
        return look.nothing(ax, title, captions.why_empty(runs, level, wins, captions.lacking("3BV")))
    x, y = selection.values(games, "bbbv"), selection.values(games, "time_s")
    recent = min(_MOST_RECENT, int(games["started_at"].count()) // 4) if len(games) >= 20 else 0
    earlier = len(games) - recent
    thinned = dots.scatter(ax, x[:earlier], y[:earlier], look.SKY, _("Earlier wins") if recent else _("Win"))
    if recent:
        style = dots.dot_style(recent)
        style["alpha"] = 0.85
        ax.plot(x[earlier:], y[earlier:], color=look.BLUE, label=_("Last {n} wins").format(n=recent), **style)
    best = int(y.argmin())
    label = _("Best: {time} s on 3BV {bbbv}").format(time=seconds(y[best]), bbbv=number(x[best], 0))
    ax.plot(x[best], y[best], "*", color=look.VERMILION, ms=13, mec="white", mew=0.5, label=label)
    beyond = dots.scale(ax, x, y, y[best])
    margin = max(0.04 * float(np.ptp(x)), 1)
    ax.set_xlim(max(x.min() - margin, 0), x.max() + margin)
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=(1, 2, 5, 10)))
    ax.grid(False)
    _equal_speeds(ax, x[y > 0] / y[y > 0])
    look.label_axes(ax, "3BV", _("Time (s)"))
    return look.finish(
        ax, title, (captions.win_count(len(games)), thinned, beyond, _("grey lines show 3BV/s"))
    )


def _equal_speeds(ax: Axes, speeds: dots.Floats) -> None:
    if not len(speeds):
        return
    (left, right), (low, high) = ax.get_xlim(), ax.get_ylim()
    slow, fast = np.quantile(speeds, (0.01, 0.999))
    for speed in MaxNLocator(7, steps=(1, 2, 2.5, 5, 10)).tick_values(0.9 * slow, 1.1 * fast):
        if speed <= 0 or right / speed <= low or left / speed >= high:
            continue
        ax.plot([left, right], [left / speed, right / speed], color=look.RULE, linewidth=0.8, zorder=1)
        if right / speed <= high:
            look.write(ax, f"{speed:g}", (right, right / speed), (3, 0), va="center", fontsize=8.5)
        else:
            look.write(ax, f"{speed:g}", (high * speed, high), (3, -3), va="top", fontsize=8.5)


def plot_best_grid(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False, ax: Axes | None = None
) -> Figure:
    """The best time at each 3BV, ten to a row, and darker for a higher 3BV/s."""
    wins = captions.counted_wins(runs, level, all_wins)
    title = captions.titled(_("Best time for each 3BV"), wins, level)
    best = best_per_bbbv(wins, level, all_wins=all_wins)
    if not len(best):
        return look.nothing(
            look.panel(ax), title, captions.why_empty(runs, level, wins, captions.lacking("3BV"))
        )
    tens, units = np.divmod(best["bbbv"].to_numpy(np.int64), _ACROSS)
    rows = np.arange(tens[0], tens[-1] + 1)
    if len(rows) > _MOST_LETTERED_ROWS:
        rows = np.unique(tens)
    row = np.searchsorted(rows, tens)
    ax = look.panel(ax, _ROW_INCHES * float(np.clip(len(rows), 3, _MOST_LETTERED_ROWS)))
    times, speeds = selection.values(best, "time_s"), np.nan_to_num(selection.values(best, "bbbv_per_s"))
    grid = np.full((len(rows), _ACROSS), np.nan)
    grid[row, units] = speeds
    shade = Normalize(*dots.limits(speeds))
    colours = look.BLUES.with_extremes(bad=look.FAINT)
    mesh = ax.pcolormesh(grid, cmap=colours, norm=shade, edgecolors="white", linewidth=1)
    if len(rows) <= _MOST_LETTERED_ROWS:
        for x, y, time_s, speed in zip(units + 0.5, row + 0.5, times, speeds, strict=True):
            colour = "white" if shade(speed) > 0.52 else look.INK
            weight = "bold" if time_s == times.min() else "normal"
            ax.text(x, y, seconds(time_s), ha="center", va="center", size=8.5, color=colour, weight=weight)
    fastest = int(times.argmin())
    ax.bar(units[fastest] + 0.5, 1, 1, row[fastest], fill=False, ec=look.VERMILION, lw=2, clip_on=False)
    look.bare(ax)
    ax.set(xlim=(0, _ACROSS), ylim=(len(rows), 0))
    named = dots.spread_out(len(rows), _MOST_LETTERED_ROWS)
    ax.set_xticks(np.arange(_ACROSS) + 0.5, [f"+{unit}" for unit in range(_ACROSS)])
    ax.set_yticks(named + 0.5, [str(ten * _ACROSS) for ten in rows[named]])
    look.label_axes(ax, _("Last digit of the 3BV"), "3BV")
    look.colour_key(ax, mesh, "3BV/s")
    notes = captions.win_count(len(wins)), _("your best time has a red frame")
    return look.finish(ax, title, notes)
