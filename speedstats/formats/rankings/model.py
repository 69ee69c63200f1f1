"""What every form of ranking table reads into."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from speedstats.errors import SpeedstatsError
from speedstats.game.levels import level_title
from speedstats.language import Message, message

LEVEL_KEYS = ("beginner", "intermediate", "expert")
SCORES = (*LEVEL_KEYS, "total")
UNKNOWN = float("nan")
NO_TIME = (0, 999.99, 999.999)
"""What sites show for a level that a player has no time on."""

Numbers = Sequence[float] | NDArray[np.float64]


def score_title(key: str) -> Message:
    return message("Total") if key == "total" else message(level_title(key))


@dataclass(frozen=True)
class Page:
    """One file's players, as columns."""

    lines: list[int]
    names: list[str]
    numbers: Mapping[str, Numbers]
    """Those of `rank` and the `SCORES` that the file has, with NaN for an empty cell."""
    problems: list[SpeedstatsError] = field(default_factory=list)
    """One for each cell or row that could not be read."""
    warnings: list[str] = field(default_factory=list)
    short_lines: list[int] = field(default_factory=list)
    """Rows with three times of four. They are read as the levels, but the last may be the total."""
    title: str = ""
    """What stands above the table, or the page's title."""
