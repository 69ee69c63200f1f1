"""Estimates with their 95% intervals."""

import math
from dataclasses import astuple, dataclass

import numpy as np

from speedstats.career.selection import Floats

Z = 1.959964


@dataclass(frozen=True)
class Estimate:
    """A value, and the ends of its 95% interval."""

    value: float
    low: float
    high: float


def is_sure(change: Estimate) -> bool:
    """Whether its interval leaves out 0."""
    return change.low > 0 or change.high < 0


def flat(key: str, estimate: Estimate | None) -> dict[str, float | None]:
    """As three columns of a record."""
    figures = astuple(estimate) if estimate else (None, None, None)
    return dict(zip((key, f"{key}_low", f"{key}_high"), figures, strict=True))


def t_quantile(degrees: int) -> float:
    """Student's 97.5% point, within 0.2% from 3 degrees of freedom up. SciPy is too large for one number."""
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return Z + sum(term / degrees**power for power, term in enumerate(terms, 1))


def relative_change(log_change: float, error: float, degrees: int) -> Estimate:
    """A difference of logarithms as a share: -0.1 is 10% less."""
    reach = t_quantile(degrees) * error
    return Estimate(*(math.expm1(min(log_change + side * reach, 50)) for side in (0, -1, 1)))


def mean_change(log_changes: Floats) -> Estimate:
    count = len(log_changes)
    return relative_change(
        float(log_changes.mean()), float(np.std(log_changes, ddof=1)) / count**0.5, count - 1
    )


def median_of(values: Floats) -> Estimate | None:
    """The median, between the two values that the sign test gives. None under 6 values: no two will do."""
    count, ordered = len(values), np.sort(values)
    below = np.cumsum([math.comb(count, hits) / 2**count for hits in range(count)])
    rank = int((below <= 0.025).sum())
    return Estimate(*map(float, (np.median(ordered), ordered[rank - 1], ordered[-rank]))) if rank else None


def share(hits: int, count: int) -> Estimate:
    """A proportion with Wilson's interval."""
    middle = (hits + Z**2 / 2) / (count + Z**2)
    reach = Z * math.sqrt(hits * (count - hits) / count + Z**2 / 4) / (count + Z**2)
    return Estimate(hits / count, middle - reach if hits else 0.0, middle + reach if hits < count else 1.0)
