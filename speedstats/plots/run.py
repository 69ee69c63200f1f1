"""Plots of one run: its pace, and its path over the board."""

import itertools

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from speedstats.analysis import analyze, tables
from speedstats.analysis.figures import Played
from speedstats.analysis.pauses import find_pauses
from speedstats.game.playback import pointer_places
from speedstats.language import _, ngettext, pgettext
from speedstats.plots import look
from speedstats.plots.board import board_height, draw_board
from speedstats.views.dots import Floats, spread_out
from speedstats.wording import run as wording
from speedstats.wording.numbers import number, percent

_MOST_PATH_POINTS, _PATH_SHADES = 50_000, 48


def plot_run(game: Played) -> Figure:
    """One run's pace, above its path over the board."""
    game = analyze(game)
    above, below = look.panels(2.8, board_height(game.width, game.height))
    plot_pace(game, ax=above)
    return plot_path(game, ax=below)


def plot_pace(game: Played, *, ax: Axes | None = None) -> Figure:
    """Solved 3BV over time, with the 1.5 clicks and the pauses.

    A pause is a wait for the next effective click of four times the run's usual one, and at least 0.5 s.
    """
    game, ax = analyze(game), look.panel(ax)
    totals = tables.running_totals(game.replay)
    times, solved = np.maximum(totals["t_ms"], 0) / 1000, np.array(totals["bbbv_solved"])
    steps = np.r_[0, times, game.time_s], np.r_[0, solved, solved[-1]]
    ax.step(*steps, where="post", color=look.BLUE, linewidth=1.8, label=_("3BV solved"), zorder=3)
    ax.plot([0, game.time_s], [0, solved[-1]], "--", color=look.MUTED, linewidth=0.9, label=_("Even pace"))

    pauses = find_pauses(game.replay)
    if pauses.spans_ms:
        ax.broken_barh(
            [(start / 1000, (end - start) / 1000) for start, end in pauses.spans_ms],
            (0, 1),
            transform=ax.get_xaxis_transform(),
            facecolor=look.ORANGE,
            alpha=0.22,
            label=wording.pauses(pauses),
        )
    if game.one_five_clicks:
        done = [click.one_five is not None for click in game.replay.clicks]
        label = _("1.5 clicks ({n})").format(n=number(game.one_five_clicks, 0))
        ax.plot(
            times[done],
            solved[done],
            "D",
            color=look.VERMILION,
            ms=4.5,
            mec="white",
            mew=0.5,
            label=label,
            zorder=4,
        )

    ax.set(xlim=(0, game.time_s * 1.01 or 1), ylim=(0, max(solved[-1], 1) * 1.05))
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    look.label_axes(ax, _("Time (s)"), _("3BV solved (of {bbbv})").format(bbbv=game.bbbv))
    figures = game.figures()
    speed = wording.speed(game.bbbv_per_s) if game.bbbv_per_s is not None else None
    return look.finish(ax, wording.headline(figures), (speed, wording.byline(figures)))


def plot_path(game: Played, *, ax: Axes | None = None) -> Figure:
    """The final board under the pointer's path, which darkens with time, and the wasted clicks."""
    game = analyze(game)
    ax = look.panel(ax, board_height(game.width, game.height))
    draw_board(ax, game.view(), strength=0.3)
    played, points = game.replay, pointer_places(game.run)
    path = points[played.first_event : played.last_event + 1]
    path = path[((path >= 0) & (path < (game.width, game.height))).all(axis=1)]
    _draw_path(ax, path[spread_out(len(path), _MOST_PATH_POINTS)])

    start, end = pgettext("of the mouse path", "Start"), pgettext("of the mouse path", "End")
    ax.plot(*path[0], "o", color=look.GREEN, ms=9, mec="white", label=start, clip_on=False)
    ax.plot(*path[-1], "s", color=look.INK, ms=8, mec="white", label=end, clip_on=False)
    wasted = points[[click.event for click in played.clicks if not click.effective]]
    if len(wasted):
        label = ngettext("{n} wasted click", "{n} wasted clicks", len(wasted)).format(
            n=number(len(wasted), 0)
        )
        ax.plot(*wasted.T, "X", color=look.VERMILION, ms=8, mec="white", mew=0.6, label=label, clip_on=False)
    notes = (
        ngettext("{n} click", "{n} clicks", game.clicks).format(n=number(game.clicks, 0)),
        _("efficiency {share}").format(share=percent(game.ioe)),
        _("no mouse moves were recorded") if game.path_px is None else wording.mouse_path(game.path_px),
        _("the line gets darker with time"),
    )
    return look.finish(
        ax, _("From click to click") if game.path_px is None else _("The path of the mouse"), notes
    )


def _draw_path(ax: Axes, path: Floats) -> None:
    # A few long lines join smoothly and keep an SVG small, as a segment per move would not.
    cuts = spread_out(len(path), _PATH_SHADES + 1)
    parts = [path[start : end + 1] for start, end in itertools.pairwise(cuts)]
    shades = look.BLUES(np.linspace(0.3, 1, len(parts)))
    lines = LineCollection(parts, colors=shades, linewidths=1.4, capstyle="round", joinstyle="round")
    ax.add_collection(lines, autolim=False)
