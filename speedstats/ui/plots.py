"""What all plots share: their look, and saving one. Nothing here uses pyplot or changes `rcParams`."""

import io
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Annotation
from matplotlib.ticker import MaxNLocator

from speedstats.errors import UsageError
from speedstats.files import replacing
from speedstats.language import message
from speedstats.ui.lettering import literal, width, wrapped

# Okabe and Ito's palette, whose colours stay apart under every common colour blindness.
BLUE, VERMILION, GREEN, ORANGE, SKY = "#0072b2", "#d55e00", "#009e73", "#e69f00", "#56b4e9"
MINT, PINE = "#5fc9a3", "#00694c"  # a light and a dark green
INK, MUTED, RULE, FAINT = "#1f2933", "#5f6b7a", "#b8c0cc", "#eceff3"
BLUES = LinearSegmentedColormap.from_list("speedstats", ["#cfe8f8", SKY, BLUE, "#00304d"])
PALE_BLUES = LinearSegmentedColormap.from_list("speedstats pale", ["#f2f9fe", "#bfe1f7", "#4aade6"])
"""For cells with text, which stays one colour and easy to read."""

WIDTH, HEIGHT = 9.0, 3.2
# Inches around a panel. A layout engine would find them by drawing everything twice.
_LEFT, _RIGHT, _ABOVE, _BELOW = 0.8, 0.65, 0.95, 0.68
PANEL_WIDTH = WIDTH - _LEFT - _RIGHT
_LINE_PT, _KEY_PT, _MOST_NOTE_LINES = 14, 30, 4


class Picture(Figure):
    """A figure that shows itself in Jupyter, whether or not pyplot was ever loaded."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def panels(*heights: float) -> list[Axes]:
    """A new figure's axes, one under another, each so many inches high."""
    top = total = sum(heights) + len(heights) * (_ABOVE + _BELOW)
    figure = Picture(figsize=(WIDTH, total), facecolor="white")
    axes = []
    for height in heights:
        top -= _ABOVE + height + _BELOW
        box = _LEFT / WIDTH, (top + _BELOW) / total, PANEL_WIDTH / WIDTH, height / total
        axes.append(figure.add_axes(box, facecolor="white"))
    return axes


def panel(ax: Axes | None, height: float = HEIGHT) -> Axes:
    """The caller's axes or a new figure's, in the shared style."""
    if ax is None:
        (ax,) = panels(height)
    elif not isinstance(ax, Axes):
        raise UsageError(
            message("ax is a {kind}", kind=type(ax).__name__),
            message("give one matplotlib Axes, or leave it out"),
        )
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(RULE)
    ax.tick_params(color=RULE, labelcolor=MUTED, labelsize=9)
    ax.tick_params(axis="y", length=0)
    ax.xaxis.get_offset_text().set(color=MUTED, fontsize=9)
    ax.grid(axis="y", color=FAINT, linewidth=0.9)
    ax.set_axisbelow(True)
    return ax


def bare(ax: Axes) -> None:
    """For a picture made of cells, which needs no frame or grid."""
    ax.grid(False)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)


def figure_of(ax: Axes) -> Figure:
    return ax.figure.figure  # the axes may be on a subfigure


def label_axes(ax: Axes, x: str, y: str) -> None:
    for axis, label in ((ax.xaxis, x), (ax.yaxis, y)):
        text, properties = literal(label)
        axis.set_label_text(text, color=MUTED, fontsize=9.5, **properties)


def write(
    ax: Axes, text: str, at: tuple[float, float], offset: tuple[float, float] = (0, 0), **style: Any
) -> Annotation:
    """Any text, a user's included, some points away from a place."""
    text, properties = literal(text)
    style = {"color": MUTED, "fontsize": 9, "annotation_clip": False, **style, **properties}
    return ax.annotate(text, at, xytext=offset, textcoords="offset points", **style)


def _points_across(ax: Axes) -> float:
    return max(100, ax.get_position(original=True).width * ax.figure.bbox.width / ax.figure.dpi * 72)


def _columns(labels: list[str], room: float) -> int:
    """The most columns of a legend that fit. matplotlib fills them one after another."""
    widths = np.array([width(label, 9) + _KEY_PT for label in labels])
    counts = range(len(labels), 1, -1)
    return next((n for n in counts if sum(map(max, np.array_split(widths, n))) <= room), 1)


def finish(ax: Axes, title: str, notes: Iterable[str | None] = ()) -> Figure:
    """Put the title, the notes and a legend of whatever has a label above the axes."""
    handles, labels = ax.get_legend_handles_labels()
    across, height = _points_across(ax), 7.0
    if handles:
        columns = _columns(labels, across)
        legend = ax.legend(
            handles,
            labels,
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=columns,
            frameon=False,
            fontsize=9,
            labelcolor=INK,
            borderpad=0.4,
            borderaxespad=0,
            handlelength=1.4,
            handletextpad=0.5,
            columnspacing=1.4,
        )
        for handle, label in zip(legend.legend_handles, legend.get_texts(), strict=True):
            text, properties = literal(label.get_text())
            label.set(text=text, **properties)
            if isinstance(handle, Line2D):  # the dots of a crowd are too faint to be a key
                handle.set(markersize=min(max(handle.get_markersize(), 5), 10), alpha=1)
        height += 3 + _LINE_PT * -(-len(labels) // columns)
    if lines := wrapped(" · ".join(filter(None, notes)), across, 9):
        if len(lines) > _MOST_NOTE_LINES:
            lines[_MOST_NOTE_LINES - 1 :] = [lines[_MOST_NOTE_LINES - 1] + "..."]
        for line in reversed(lines):
            write(ax, line, (0, 1), (0, height), xycoords="axes fraction")
            height += 12
        height += 3
    text, properties = literal(title)
    text = "\n".join(wrapped(text, across, 12, "bold"))
    properties.setdefault("fontweight", "bold")
    # Loc, y and pad are all given, which spares matplotlib from measuring the axes to place it.
    ax.set_title(text, loc="left", y=1, pad=height, color=INK, fontsize=12, **properties)
    return figure_of(ax)


def nothing(ax: Axes, title: str, sentence: str) -> Figure:
    """In place of a plot: why there is none, and what to do."""
    bare(ax)
    ax.set(xticks=[], yticks=[], facecolor=FAINT)
    text, style = literal(sentence)
    lines = "\n".join(wrapped(text, 0.85 * _points_across(ax), 11))
    ax.text(0.5, 0.5, lines, transform=ax.transAxes, ha="center", va="center", color=INK, size=11, **style)
    return finish(ax, title)


def colour_key(
    ax: Axes, shades: ScalarMappable, label: str, *, whole: bool = False, capped: bool = False
) -> None:
    """A slim scale of colours in the right margin. `capped` says that some values lie above it."""
    key = ax.inset_axes((1.012, 0, 0.014, 1))
    ticks = MaxNLocator(4, integer=whole, min_n_ticks=1)
    ax.figure.colorbar(shades, cax=key, ticks=ticks, extend="max" if capped else "neither")
    key.spines[:].set_visible(False)
    key.tick_params(length=0, labelcolor=MUTED, labelsize=8.5)
    write(ax, label, (1.012, 1), (0, 6), xycoords="axes fraction", fontsize=8.5)


DPI = 130
# With no date in it, the same picture is the same file.
_OPTIONS: dict[str, dict[str, Any]] = {
    "png": {"pil_kwargs": {"compress_level": 3}},
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}


def picture_format(path: str | os.PathLike[str]) -> str:
    """The format that a file's name asks for."""
    if not isinstance(path, str | os.PathLike):
        raise UsageError(
            message("{kind} is not a file name", kind=type(path).__name__), message("give a path")
        )
    format = Path(path).suffix.lower().removeprefix(".")
    if format not in _OPTIONS:
        raise UsageError(
            message("this is not the name of a picture"),
            message("end it with .png, .svg or .pdf"),
            file=str(path),
        )
    return format


def save_plot(figure: Figure, path: str | os.PathLike[str]) -> None:
    """Write a figure as `.png`, `.svg` or `.pdf`. An older file is replaced only by a whole picture."""
    if not isinstance(figure, Figure):
        raise UsageError(
            message("{kind} is not a figure", kind=type(figure).__name__),
            message("give what a plot function returns"),
        )
    format = picture_format(path)
    with replacing(path) as draft:
        figure.savefig(draft, format=format, dpi=DPI, **_OPTIONS[format])
