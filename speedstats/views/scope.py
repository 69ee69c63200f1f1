"""Which games a question is about."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, TypeVar

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from speedstats.library import Library

WhyEmpty = Literal["no_games", "filtered_out", "only_rivals"]
Topic = TypeVar("Topic", bound=str)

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
    from speedstats.library.queries import FILTERED_BY

    return Coverage(runs.attrs.get(FILTERED_BY, {}))


@dataclass(frozen=True)
class Scope:
    """A library, and the filters that were given, by their names in `Filters`."""

    library: Library
    filters: Mapping[str, Any] = field(default_factory=dict)

    def without(self, *names: str) -> Scope:
        return Scope(self.library, {key: value for key, value in self.filters.items() if key not in names})

    def table(self, *, mine: bool = True) -> pa.Table:
        """The chosen runs, with no pandas loaded."""
        from speedstats.library.queries import Filters

        return self.library.select(Filters.of(self.filters), mine=mine)

    def own_runs(self) -> pd.DataFrame:
        """The runs that personal statistics cover."""
        return self.library.runs(**self.filters, mine=True)

    def why_empty(self) -> WhyEmpty:
        """For a scope with no runs of the player's own."""
        if not len(self.library):
            return "no_games"
        return "filtered_out" if self.filters else "only_rivals"
