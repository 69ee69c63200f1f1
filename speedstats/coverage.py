"""What the filters that chose some games allow to be said of them. It loads neither pandas nor Arrow."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    import pandas as pd

Topic = TypeVar("Topic", bound=str)

FILTERED_BY = "filtered_by"
"""In a DataFrame's `attrs`: the filters that chose its games, as `Filters.given` has them."""
_FROM_TIMES = ("trend", "form", "speed", "next_record", "sittings")


@dataclass(frozen=True)
class Coverage:
    """The filters that chose some games, and so what may be said of those games."""

    filters: Mapping[str, Any] = field(default_factory=dict)

    @property
    def within_a_level(self) -> Coverage:
        return Coverage({key: value for key, value in self.filters.items() if key != "level"})

    @property
    def partial(self) -> bool:
        """Whether wins may be missing from a level, so that the best one here need not be a personal best."""
        return any(item != ("result", "won") for item in self.within_a_level.filters.items())

    @property
    def by_time(self) -> bool:
        """Games that were chosen by their time say nothing of how fast the player is."""
        return "time" in self.filters

    def sound(self, topics: Iterable[Topic]) -> list[Topic]:
        """The topics of progress that these games can still speak to. A past period has no next win."""
        unsound = _FROM_TIMES if self.by_time else ("next_record",) if "until" in self.filters else ()
        return [topic for topic in topics if topic not in unsound]


def coverage(runs: pd.DataFrame) -> Coverage:
    """Of a table that `Library.runs` gave, which remembers its filters."""
    return Coverage(runs.attrs.get(FILTERED_BY, {}))
