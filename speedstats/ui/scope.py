"""The games that a command or a page was asked about."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from speedstats.filters import Filters

if TYPE_CHECKING:
    import pandas as pd
    import pyarrow as pa

    from speedstats.library import Library

WhyEmpty = Literal["no_games", "filtered_out", "only_rivals", "not_counted"]


@dataclass(frozen=True)
class Scope:
    library: Library
    filters: Filters = field(default_factory=Filters)

    def table(self) -> pa.Table:
        """`own_runs`, with no pandas loaded."""
        from speedstats.library.queries import counted

        return counted(self.library.select(self.filters, mine=True))

    def own_runs(self) -> pd.DataFrame:
        """The runs that personal statistics cover."""
        runs = self.library.runs(**self.filters.typed(), mine=True)
        return runs if runs["counted"].all() else runs[runs["counted"]].reset_index(drop=True)

    def why_empty(self) -> WhyEmpty:
        """For a scope with no runs of the player's own."""
        if not len(self.library):
            return "no_games"
        if self.library.select(self.filters, mine=True).num_rows:
            return "not_counted"
        return "filtered_out" if self.filters else "only_rivals"
