"""Plots of one run against another. Vermilion is always time that A lost, and blue time that it gained."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from speedstats.analysis.comparison import Comparison
from speedstats.errors import UsageError
from speedstats.language import _, message
from speedstats.plots import look
from speedstats.plots.board import board_height, draw_board
from speedstats.views.one_game import lead
from speedstats.wording import comparison as wording
from speedstats.wording.numbers import number, percent, seconds, side_by_side
from speedstats.wording.run import result_name, with_seconds

Labels = tuple[str, str]

_LOST, _GAINED = look.VERMILION, look.BLUE
_GAPS = LinearSegmentedColormap.from_list("gaps", [_GAINED, "#f4f6f9", _LOST], 255)
_LEAST_SCALE_S = 0.1
_LONGEST_LABEL = 48


def plot_comparison(comparison: Comparison, *, labels: Labels = ("", "")) -> Figure:
    """The race, the three parts of the gap and, on the same board, the map of where the time went."""
    a = _checked(comparison).a
    axes = look.panels(2.8, 1.2, *[board_height(a.width, a.height)] * comparison.same_board)
    _plot_split(comparison, look.panel(axes[1]))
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
    return wording.signed_seconds(gap_s).replace("-", "−")


def _short(label: str) -> str:
    half = _LONGEST_LABEL // 2
    return label if len(label) <= _LONGEST_LABEL else f"{label[: half - 1]}…{label[-half:]}"


def plot_race(comparison: Comparison, *, labels: Labels = ("", ""), ax: Axes | None = None) -> Figure:
    """How far A was behind B at each share of the 3BV solved. Where the line rises, A is losing time."""
    shares, behind = _checked(comparison).race()
    ax = look.panel(ax)
    if len(shares) < 2:
        return look.nothing(ax, _("The race"), _("There is no race, because one game solved no 3BV."))
    for side, colour, label in ((behind >= 0, _LOST, _("A behind")), (behind <= 0, _GAINED, _("A ahead"))):
        if behind[side].any():
            ax.fill_between(
                shares, behind, where=side, interpolate=True, color=colour, alpha=0.3, lw=0, label=label
            )
    ax.axhline(0, color=look.MUTED, lw=0.9)
    ax.plot(shares, behind, color=look.INK, lw=1.5)
    low, high = min(behind.min(), 0), max(behind.max(), 0)
    margin = max(0.08 * (high - low), _LEAST_SCALE_S)
    ax.set(xlim=(0, 1), ylim=(low - margin, high + margin))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    look.label_axes(ax, _("3BV solved"), _("How far A is behind B (s)"))

    notes = (
        f"{letter}: "
        + side_by_side(
            filter(None, (_short(label), result_name(game.result), with_seconds(seconds(game.time_s))))
        )
        for letter, label, game in zip("AB", labels, (comparison.a, comparison.b), strict=True)
    )
    return look.finish(ax, wording.lead(lead(comparison)), notes)


def _plot_split(comparison: Comparison, ax: Axes) -> Figure:
    a, b, split = comparison.a, comparison.b, comparison.split
    title = _("Where the gap of {gap} comes from").format(gap=_signed(comparison.gap_s))
    if split is None:
        return look.nothing(ax, title, _("We cannot tell, because one game took no time or solved no 3BV."))
    parts = split.board_s, split.click_speed_s, split.efficiency_s
    colours = [_LOST if part > 0 else _GAINED for part in parts]
    bars = ax.barh((_("Board"), _("Click\nspeed"), _("Efficiency")), parts, 0.6, color=colours)
    ax.bar_label(bars, [_signed(part) for part in parts], padding=5, color=look.INK, fontsize=9)
    ax.axvline(0, color=look.MUTED, lw=0.9)
    ax.grid(False)
    reach = 1.4 * max(*map(abs, parts), _LEAST_SCALE_S)
    ax.set(xlim=(-reach, reach), ylim=(2.6, -0.6))
    look.label_axes(ax, _("Time that A gained (−) or lost (+), in seconds"), "")
    notes = (
        _("{a} against {b} 3BV solved").format(a=a.bbbv_solved, b=b.bbbv_solved),
        _("{a} against {b} clicks/s").format(a=number(a.clicks_per_s), b=number(b.clicks_per_s)),
        _("efficiency {a} against {b}").format(a=percent(a.ioe), b=percent(b.ioe)),
    )
    return look.finish(ax, title, notes)


def plot_time_map(comparison: Comparison, *, ax: Axes | None = None) -> Figure:
    """For two runs on one board: the cells at which A lost and gained time."""
    a, gaps = _checked(comparison).a, comparison.time_map()
    title = _("Where the time went")
    if gaps is None:
        return look.nothing(look.panel(ax), title, _("This map needs two games on the same board."))
    ax = look.panel(ax, board_height(a.width, a.height))
    further = max(a, comparison.b, key=lambda game: game.bbbv_solved)
    draw_board(ax, further.view(), strength=0.22)
    reach = max(float(np.nanmax(np.abs(gaps), initial=0)), _LEAST_SCALE_S)
    cells = ax.pcolormesh(gaps, cmap=_GAPS, vmin=-reach, vmax=reach, zorder=1.2)
    look.colour_key(ax, cells, _("Gap (s)"))
    notes = (
        _("orange where A lost time, blue where it gained"),
        _("the cells that one click opens share its time"),
    )
    return look.finish(ax, title, notes)
