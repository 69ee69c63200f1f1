"""The map of where on the board a player is slow."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from speedstats.career import splits_text
from speedstats.career.bests_text import level_and_style
from speedstats.career.replays import library_of
from speedstats.career.splits import split_wins
from speedstats.career.splits_map import SlowMap, slow_map
from speedstats.language import _, ngettext, translated
from speedstats.library import Library
from speedstats.replay.plots import GAPS, board_height
from speedstats.ui import plots
from speedstats.ui.numbers import number
from speedstats.workers import OnProgress

_LEAST_SCALE, _PALEST = 0.3, 1.4  # small differences stay pale, and every colour light enough for text


def plot_slow_map(
    library: Library | None = None,
    level: str | None = None,
    *,
    style: str | None = None,
    runs: pd.DataFrame | None = None,
    all_wins: bool = False,
    progress: OnProgress | None = None,
    ax: Axes | None = None,
) -> Figure:
    """How much longer a useful click takes in each part of the board, in the wins that `splits` uses."""
    wins = split_wins(library := library_of(library), runs, level, style, all_wins=all_wins)
    if wins.empty:
        return plots.nothing(plots.panel(ax), _title(), translated(splits_text.no_wins()))
    return draw_map(slow_map(library, wins, progress), ax)


def _title() -> str:
    return _("Where on the board am I slow?")


def draw_map(found: SlowMap, ax: Axes | None = None) -> Figure:
    if np.isnan(found.slower).all():
        return plots.nothing(plots.panel(ax), _title(), _("This map needs more wins with a replay."))
    columns, rows = found.columns, found.rows
    ax = plots.panel(ax, board_height(columns[-1], rows[-1]))
    plots.bare(ax)
    reach = _PALEST * max(float(np.abs(found.slower[found.is_sure]).max(initial=0)), _LEAST_SCALE)
    ax.pcolormesh(
        columns,
        rows,
        np.where(found.is_sure, found.slower, 0),
        cmap=GAPS,
        vmin=-reach,
        vmax=reach,
        edgecolor="white",
    )
    ax.set(xticks=[], yticks=[], aspect="equal", anchor="W", ylim=(rows[-1], 0))
    for row, column in np.argwhere(~np.isnan(found.slower)):
        at = columns[column : column + 2].mean(), rows[row : row + 2].mean()
        text = number(100 * found.slower[row, column], 0, signed=True).replace("+0", "0")
        ink, weight = (plots.INK, "bold") if found.is_sure[row, column] else (plots.MUTED, "normal")
        plots.write(ax, text, at, ha="center", va="center", color=ink, fontweight=weight, fontsize=7.5)
    notes = (
        level_and_style(found.level, found.style),
        ngettext("{n:,} win", "{n:,} wins", found.wins).format(n=found.wins),
        _("% more time than your mean of {ms} ms for a useful click").format(ms=number(found.click_ms, 0)),
        _("orange is slow, blue is fast, grey may be chance"),
    )
    return plots.finish(ax, _title(), notes)
