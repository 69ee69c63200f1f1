"""A plot as part of a page that needs no other file."""

import base64
import io
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure

_WIDTH, _HEIGHT, _DPI = 4.8, 2.9, 150


_LEAST_GAP_PX = 5


@dataclass(frozen=True)
class Picture:
    question: str
    source: str


def picture(
    question: str, plot: Callable[..., Figure], *args: Any, tall: bool = False, **options: Any
) -> Picture:
    """A plot as part of the page. `tall` gives room to one that takes only the height it needs."""
    figure = Figure(figsize=(_WIDTH, _HEIGHT * (3 if tall else 1)), facecolor="white")
    ax = figure.add_axes((0, 0, 1, 1))
    plot(*args, ax=ax, **options)
    _thin_labels(ax)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=_DPI, bbox_inches="tight", metadata={"Software": None})
    return Picture(question, "data:image/png;base64," + base64.b64encode(file.getvalue()).decode())


def _thin_labels(ax: Axes) -> None:
    """Labels that fit a full-size plot can collide on a narrow one."""
    labels = ax.get_xticklabels()
    boxes = [label.get_window_extent() for label in labels]
    if any(left.x1 + _LEAST_GAP_PX > right.x0 for left, right in pairwise(boxes)):
        for label in labels[-2::-2]:
            label.set_visible(False)
