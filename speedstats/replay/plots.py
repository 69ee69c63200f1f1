"""The plots of one game, and of one against another."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, ListedColormap
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath
from matplotlib.ticker import MaxNLocator, PercentFormatter

from speedstats.analysis import analyze, tables
from speedstats.analysis.comparison import Comparison
from speedstats.analysis.figures import Played
from speedstats.analysis.headings import Difference
from speedstats.analysis.pauses import find_pauses
from speedstats.errors import UsageError
from speedstats.game.drawing import BLAST, CLOSED, FLAG, NUMBER_COLOURS, OPEN, QUESTION
from speedstats.game.engine import pointer_places
from speedstats.language import _, message, ngettext, pgettext
from speedstats.replay import account_text, race_text, text
from speedstats.replay.summary import lead
from speedstats.replay.text import result_name, with_seconds
from speedstats.ui import plots
from speedstats.ui.dots import Floats, spread_out
from speedstats.ui.numbers import number, percent, seconds, side_by_side

_TILES = ListedColormap(["#f4f6f9", "#c5cdd9", plots.ORANGE])  # open, closed, the mine that was hit
_MOST_LETTERED = 80  # cells along a side; beyond that a number is a speck


def board_height(width: int, height: int) -> float:
    """The inches of a panel that suits a board."""
    return min(max(plots.PANEL_WIDTH * height / width, 1.0), 4.6)


def draw_board(ax: Axes, view: Sequence[str], *, strength: float = 1) -> None:
    """Draw a view. A `strength` below 1 fades its numbers and flags, for what is drawn over them."""
    cells = np.array([list(row) for row in view])
    height, width = cells.shape
    lettered = max(width, height) <= _MOST_LETTERED
    tiles = np.isin(cells, (CLOSED, FLAG, QUESTION)) + 2 * (cells == BLAST)
    edges = "white" if lettered else "none"
    ax.pcolormesh(
        tiles, cmap=_TILES, vmin=0, vmax=2, edgecolors=edges, linewidth=0.6, rasterized=not lettered
    )
    for char in sorted(set("".join(view)) - {CLOSED, OPEN[0]}) if lettered else ():
        shape = _shape(char)
        copies = [Path(np.add(shape.vertices, (x, y)), shape.codes) for y, x in np.argwhere(cells == char)]
        colour = NUMBER_COLOURS.get(char, plots.INK)
        alpha = 1 if char == BLAST else strength
        ax.add_artist(PathPatch(Path.make_compound_path(*copies), fc=colour, lw=0, alpha=alpha, zorder=1.5))
    plots.bare(ax)
    ax.set(xlim=(0, width), ylim=(height, 0), xticks=[], yticks=[])
    ax.set_aspect("equal", anchor="NW")


def _shape(char: str) -> Path:
    """Outlines and not text, so that they keep their place in the cell at any size."""
    if char in (BLAST, OPEN[-1]):
        return Path.circle((0.5, 0.5), 0.27)
    if char == FLAG:
        corners = [(0.32, 0.8), (0.32, 0.2), (0.76, 0.39), (0.41, 0.56), (0.41, 0.8), (0.32, 0.8)]
        return Path(corners, closed=True)
    glyph = TextPath((0, 0), char, size=0.66, prop=FontProperties(family=["DejaVu Sans"], weight="bold"))
    box = glyph.get_extents()
    middle = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
    return Path(np.subtract(glyph.vertices, middle) * (1, -1) + 0.5, glyph.codes)


_MOST_PATH_POINTS, _PATH_SHADES = 50_000, 48


def plot_run(game: Played) -> Figure:
    """One run's pace, above its path over the board."""
    game = analyze(game)
    above, below = plots.panels(2.8, board_height(game.width, game.height))
    plot_pace(game, ax=above)
    return plot_path(game, ax=below)


def plot_pace(game: Played, *, ax: Axes | None = None) -> Figure:
    """Solved 3BV over time, with the 1.5 clicks and the pauses.

    A pause is a wait for the next effective click of four times the run's usual one, and at least 0.5 s.
    """
    game, ax = analyze(game), plots.panel(ax)
    totals = tables.running_totals(game.replay)
    times, solved = np.maximum(totals["t_ms"], 0) / 1000, np.array(totals["bbbv_solved"])
    steps = np.r_[0, times, game.time_s], np.r_[0, solved, solved[-1]]
    ax.step(*steps, where="post", color=plots.BLUE, linewidth=1.8, label=_("3BV solved"), zorder=3)
    ax.plot([0, game.time_s], [0, solved[-1]], "--", color=plots.MUTED, linewidth=0.9, label=_("Even pace"))

    pauses = find_pauses(game.replay)
    if pauses.spans_ms:
        ax.broken_barh(
            [(start / 1000, (end - start) / 1000) for start, end in pauses.spans_ms],
            (0, 1),
            transform=ax.get_xaxis_transform(),
            facecolor=plots.ORANGE,
            alpha=0.22,
            label=text.pauses(pauses),
        )
    if game.one_five_clicks:
        done = [click.one_five is not None for click in game.replay.clicks]
        label = _("1.5 clicks ({n})").format(n=number(game.one_five_clicks, 0))
        ax.plot(
            times[done],
            solved[done],
            "D",
            color=plots.VERMILION,
            ms=4.5,
            mec="white",
            mew=0.5,
            label=label,
            zorder=4,
        )

    ax.set(xlim=(0, game.time_s * 1.01 or 1), ylim=(0, max(solved[-1], 1) * 1.05))
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    plots.label_axes(ax, _("Time (s)"), _("3BV solved (of {bbbv})").format(bbbv=game.bbbv))
    figures = game.figures()
    speed = text.speed(game.bbbv_per_s) if game.bbbv_per_s is not None else None
    return plots.finish(ax, text.headline(figures), (speed, text.byline(figures)))


def plot_path(game: Played, *, ax: Axes | None = None) -> Figure:
    """The final board under the pointer's path, which darkens with time, and the wasted clicks."""
    game = analyze(game)
    ax = plots.panel(ax, board_height(game.width, game.height))
    draw_board(ax, game.view(), strength=0.3)
    played, points = game.replay, pointer_places(game.run)
    path = points[played.first_event : played.last_event + 1]
    path = path[((path >= 0) & (path < (game.width, game.height))).all(axis=1)]
    _draw_path(ax, path[spread_out(len(path), _MOST_PATH_POINTS)])

    start, end = pgettext("of the mouse path", "Start"), pgettext("of the mouse path", "End")
    ax.plot(*path[0], "o", color=plots.GREEN, ms=9, mec="white", label=start, clip_on=False)
    ax.plot(*path[-1], "s", color=plots.INK, ms=8, mec="white", label=end, clip_on=False)
    wasted = points[[click.event for click in played.clicks if not click.effective]]
    if len(wasted):
        label = ngettext("{n} wasted click", "{n} wasted clicks", len(wasted)).format(
            n=number(len(wasted), 0)
        )
        ax.plot(*wasted.T, "X", color=plots.VERMILION, ms=8, mec="white", mew=0.6, label=label, clip_on=False)
    notes = (
        ngettext("{n} click", "{n} clicks", game.clicks).format(n=number(game.clicks, 0)),
        _("efficiency {share}").format(share=percent(game.ioe)),
        _("no mouse moves were recorded") if game.path_px is None else text.mouse_path(game.path_px),
        _("the line gets darker with time"),
    )
    return plots.finish(
        ax, _("From click to click") if game.path_px is None else _("The path of the mouse"), notes
    )


def _draw_path(ax: Axes, path: Floats) -> None:
    # A few long lines join smoothly and keep an SVG small, as a segment per move would not.
    cuts = spread_out(len(path), _PATH_SHADES + 1)
    parts = [path[start : end + 1] for start, end in itertools.pairwise(cuts)]
    shades = plots.BLUES(np.linspace(0.3, 1, len(parts)))
    lines = LineCollection(parts, colors=shades, linewidths=1.4, capstyle="round", joinstyle="round")
    ax.add_collection(lines, autolim=False)


Labels = tuple[str, str]

_LOST, _GAINED = plots.VERMILION, plots.BLUE
GAPS = LinearSegmentedColormap.from_list("gaps", [_GAINED, "#f4f6f9", _LOST], 255)
_LEAST_SCALE_S = 0.1
_LONGEST_LABEL = 48


def plot_comparison(comparison: Comparison, *, labels: Labels = ("", "")) -> Figure:
    """The race, the three parts of the gap and, on the same board, the map of where the time went."""
    a = _checked(comparison).a
    axes = plots.panels(2.8, 1.2, *[board_height(a.width, a.height)] * comparison.same_board)
    _plot_split(comparison, plots.panel(axes[1]))
    if comparison.same_board:
        plot_time_map(comparison, ax=axes[2])
    return plot_race(comparison, labels=labels, ax=axes[0])


def _checked(comparison: Comparison) -> Comparison:
    if not isinstance(comparison, Comparison):
        raise UsageError(
            message("{kind} is not a comparison", kind=type(comparison).__name__),
            message("give what `compare` returns"),
        )
    return comparison


def _signed(gap_s: float) -> str:
    return race_text.signed_seconds(gap_s).replace("-", "−")


def _short(label: str) -> str:
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"


def plot_race(comparison: Comparison, *, labels: Labels = ("", ""), ax: Axes | None = None) -> Figure:
    """How far A was behind B at each share of the 3BV solved. Where the line rises, A is losing time."""
    shares, behind = _checked(comparison).race()
    ax = plots.panel(ax)
    if len(shares) < 2:
        return plots.nothing(ax, _("The race"), _("There is no race, because one game solved no 3BV."))
    for side, colour, label in ((behind >= 0, _LOST, _("A behind")), (behind <= 0, _GAINED, _("A ahead"))):
        if behind[side].any():
            ax.fill_between(
                shares, behind, where=side, interpolate=True, color=colour, alpha=0.3, lw=0, label=label
            )
    ax.axhline(0, color=plots.MUTED, lw=0.9)
    ax.plot(shares, behind, color=plots.INK, lw=1.5)
    low, high = min(behind.min(), 0), max(behind.max(), 0)
    margin = max(0.08 * (high - low), _LEAST_SCALE_S)
    ax.set(xlim=(0, 1), ylim=(low - margin, high + margin))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    plots.label_axes(ax, _("3BV solved"), _("How far A is behind B (s)"))

    notes = (
        f"{letter}: "
        + side_by_side(
            filter(None, (_short(label), result_name(game.result), with_seconds(seconds(game.time_s))))
        )
        for letter, label, game in zip("AB", labels, (comparison.a, comparison.b), strict=True)
    )
    return plots.finish(ax, race_text.lead(lead(comparison)), notes)


def _plot_split(comparison: Comparison, ax: Axes) -> Figure:
    title = _("Where the gap of {gap} comes from").format(gap=_signed(comparison.gap_s))
    if not (factors := comparison.factors):
        return plots.nothing(ax, title, _("We cannot tell, because one game solved no 3BV."))
    draw_gaps(ax, factors)
    plots.label_axes(ax, _("Time that A gained (−) or lost (+), in seconds"), "")
    return plots.finish(ax, title)


def draw_gaps(ax: Axes, factors: Sequence[Difference]) -> None:
    """A bar for each factor's seconds. Its name stands across the axis from it."""
    gaps = account_text.shown_gaps(factors)
    bars = ax.barh(range(len(gaps)), gaps, 0.62, color=[_LOST if gap > 0 else _GAINED for gap in gaps])
    labels = [account_text.signed(gap).replace("-", "−") for gap in gaps]
    for row, (one, bar, label) in enumerate(zip(factors, bars, labels, strict=True)):
        side, (near, far) = (1, ("left", "right")) if bar.get_width() >= 0 else (-1, ("right", "left"))
        style: dict[str, Any] = {"va": "center", "color": plots.INK, "fontsize": 10}
        plots.write(ax, label, (bar.get_width(), row), (5 * side, 0), ha=near, fontweight="bold", **style)
        plots.write(ax, account_text.name(one.heading), (0, row), (-6 * side, 0), ha=far, **style)
    ax.axvline(0, color=plots.MUTED, lw=0.9)
    ax.grid(False)
    reach = 1.4 * max(*map(abs, gaps), _LEAST_SCALE_S)
    ax.set(xlim=(-reach, reach), ylim=(len(gaps) - 0.4, -0.6), yticks=[])


def plot_time_map(comparison: Comparison, *, ax: Axes | None = None) -> Figure:
    """For two runs on one board: the cells at which A lost and gained time."""
    a, gaps = _checked(comparison).a, comparison.time_map()
    title = _("Where the time went")
    if gaps is None:
        return plots.nothing(plots.panel(ax), title, _("This map needs two games on the same board."))
    ax = plots.panel(ax, board_height(a.width, a.height))
    further = max(a, comparison.b, key=lambda game: game.bbbv_solved)
    draw_board(ax, further.view(), strength=0.22)
    reach = max(float(np.nanmax(np.abs(gaps), initial=0)), _LEAST_SCALE_S)
    cells = ax.pcolormesh(gaps, cmap=GAPS, vmin=-reach, vmax=reach, zorder=1.2)
    plots.colour_key(ax, cells, _("Gap (s)"))
    notes = (
        _("orange where A lost time, blue where it gained"),
        _("the cells that one click opens share its time"),
    )
    return plots.finish(ax, title, notes)
