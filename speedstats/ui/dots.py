"""Which of a picture's dots to draw, and on what scale."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

MOST_DOTS = 6000
_MOST_LINE_POINTS = 800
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


def broken(stretches: Sequence[NDArray[np.intp]], *lines: Floats) -> list[Floats]:
    """Lines thinned to what can be seen, with a NaN between stretches, where the pen lifts."""
    share = _MOST_LINE_POINTS / len(lines[0])
    kept = [part[spread_out(len(part), int(share * len(part)) + 2)] for part in stretches]
    return [np.concatenate([np.append(line[part], np.nan) for part in kept])[:-1] for line in lines]
