"""Which games a question is about."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from speedstats.coverage import Coverage, coverage

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from speedstats.library import Library

__all__ = ["Coverage", "Scope", "WhyEmpty", "coverage"]

WhyEmpty = Literal["no_games", "filtered_out", "only_rivals"]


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
