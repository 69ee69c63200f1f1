"""A dot per game, legible whether there are five or 100,000, on a scale that no outlier flattens."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from speedstats.language import _
from speedstats.plots.look import BLUE
from speedstats.wording.numbers import number

Floats = NDArray[np.float64]

MOST_DOTS = 6000
_MOST_VECTOR_DOTS = 1000
_FENCE = 4  # quartile ranges beyond a quartile


def limits(values: Floats, *keep: float) -> tuple[float, float]:
    """The ends of an axis that shows all but the far outliers, and everything in `keep`."""
    values = values[np.isfinite(values)]
    q1, median, q3 = np.quantile(values, (0.25, 0.5, 0.75), method="lower")
    # Where most values are 0, as with a rare kind of click, the rest are the picture and no outliers.
    reach = _FENCE * max(q3 - q1, 0.15 * abs(median)) or np.inf
    shown = np.append(values[(values >= q1 - reach) & (values <= q3 + reach)], keep)
    low, high = float(np.nanmin(shown)), float(np.nanmax(shown))
    margin = 0.06 * (high - low) or 0.1 * abs(high) or 1
    return (max(low - margin, -margin / 3) if low >= 0 else low - margin), high + margin


def spread_out(count: int, most: int) -> NDArray[np.intp]:
    """Up to `most` evenly spaced positions, the first and last among them."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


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


def thinned(count: int) -> str | None:
    return _("only {count} dots are drawn").format(count=number(MOST_DOTS, 0)) if count > MOST_DOTS else None


def scale(ax: Axes, x: NDArray[Any], y: Floats, *keep: float) -> str | None:
    """Fit the vertical axis to the dots and mark the rest at its edge. Returns a note of how many."""
    low, high = limits(y, *keep)
    ax.set_ylim(low, high)
    for beyond, edge, marker in ((y > high, high, "^"), (y < low, low, "v")):
        if beyond.any():
            at = x[beyond][spread_out(int(beyond.sum()), 300)]
            ax.plot(at, np.full(len(at), edge), marker, color=BLUE, ms=4, mew=0, alpha=0.6, clip_on=False)
    return off_scale(y, low, high)


def off_scale(values: Floats, low: float, high: float) -> str | None:
    count = int(((values < low) | (values > high)).sum())
    return _("{count} off the scale").format(count=number(count, 0)) if count else None
