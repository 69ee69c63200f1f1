"""Random draws built on `random()` alone, the one method whose stream Python promises to keep."""

import math
import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


class Chance:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def happens(self, rate: float) -> bool:
        return self._random() < rate

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self._random()

    def pick(self, items: Sequence[T]) -> T:
        return items[int(self._random() * len(items))]

    def bell(self) -> float:
        """Close to a standard normal, and never beyond 3."""
        return 2 * (self._random() + self._random() + self._random()) - 3

    def duration(self, median_ms: float, spread: float = 0.25) -> int:
        """Log-normal. Rounding to whole milliseconds hides how platforms differ in the last bit."""
        return round(median_ms * math.exp(spread * self.bell()))
