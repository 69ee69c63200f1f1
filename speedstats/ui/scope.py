"""The games that a command or a page was asked about."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from speedstats.filters import Filters

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from speedstats.library import Library

WhyEmpty = Literal["no_games", "filtered_out", "only_rivals"]


@dataclass(frozen=True)
class Scope:
    library: Library
    filters: Filters = field(default_factory=Filters)

    def table(self, *, mine: bool = True) -> pa.Table:
        """The chosen runs, with no pandas loaded."""
        return self.library.select(self.filters, mine=mine)

    def own_runs(self) -> pd.DataFrame:
        """The runs that personal statistics cover."""
        return self.library.runs(**self.filters.typed(), mine=True)

    def why_empty(self) -> WhyEmpty:
        """For a scope with no runs of the player's own."""
        if not len(self.library):
            return "no_games"
        return "filtered_out" if self.filters else "only_rivals"
