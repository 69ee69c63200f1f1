"""What the matplotlib figures of a career share: the title, the dots and the scale."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from speedstats.career.bests_text import board_name
from speedstats.career.captions import (
    off_scale,
    thinned,
    why_nothing,
)
from speedstats.career.series import Subject
from speedstats.language import _
from speedstats.ui import plots
from speedstats.ui.dots import MOST_DOTS, Floats, limits, spread_out
from speedstats.ui.plots import BLUE
from speedstats.ui.scope_text import only


def _titled(title: str, subject: Subject) -> str:
    """A title that starts with the level, where one is known."""
    if not subject.level:
        return title
    return _("{level}: {subject}").format(level=board_name(subject.level, subject.size), subject=title)


def finish(ax: Axes, title: str, subject: Subject, notes: Iterable[str | None]) -> Figure:
    return plots.finish(ax, _titled(title, subject), (only(subject.filters.within_a_level), *notes))


def nothing(ax: Axes, title: str, subject: Subject, lack: str) -> Figure:
    """Say why there is nothing to draw. If there are wins, it is for their `lack`."""
    return plots.nothing(ax, _titled(title, subject), why_nothing(subject, lack))


_MOST_VECTOR_DOTS = 1000


def dot_style(count: int) -> dict[str, Any]:
    crowd = np.log10(max(count, 1)), (1, 2.5, 3.7)
    return {
        "linestyle": "none",
        "marker": "o",
        "markersize": float(np.interp(*crowd, (6.5, 3.8, 2.4))),
        "markeredgewidth": 0,
        "alpha": float(np.interp(*crowd, (0.85, 0.5, 0.3))),
        "rasterized": count > _MOST_VECTOR_DOTS,
    }


def scatter(ax: Axes, x: NDArray[Any], y: Floats, colour: str = BLUE, label: str | None = None) -> str | None:
    """Draw the dots. Returns a note if there were too many to draw them all."""
    drawn = spread_out(len(y), MOST_DOTS)
    ax.plot(x[drawn], y[drawn], color=colour, label=label, **dot_style(len(drawn)))
    return thinned(len(y))


def scale(ax: Axes, x: NDArray[Any], y: Floats, *keep: float) -> str | None:
    """Fit the vertical axis to the dots and mark the rest at its edge. Returns a note of how many."""
    low, high = limits(y, *keep)
    ax.set_ylim(low, high)
    for beyond, edge, marker in ((y > high, high, "^"), (y < low, low, "v")):
        if beyond.any():
            at = x[beyond][spread_out(int(beyond.sum()), 300)]
            ax.plot(at, np.full(len(at), edge), marker, color=BLUE, ms=4, mew=0, alpha=0.6, clip_on=False)
    return off_scale(y, low, high)
