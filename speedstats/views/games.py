"""Which games are in the library."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import pyarrow as pa

from speedstats.library import queries
from speedstats.library.schema import Row
from speedstats.metrics import Column
from speedstats.views.scope import Scope


@dataclass(frozen=True)
class GameList:
    shown: pa.Table
    """The table's columns, and `rival`."""
    total: int
    """How many games fit the filters."""
    sorted_by: Column

    def rows(self) -> Iterator[Row]:
        for batch in self.shown.to_batches(2000):
            yield from batch.to_pylist()


def game_list(
    scope: Scope, sort: str = "started_at", *, reverse: bool = False, limit: int | None = None
) -> GameList:
    """Everyone's games, the best or the newest first."""
    chosen = scope.table(mine=False)
    shown = queries.ordered(chosen, sort, reverse, limit)
    shown = shown.append_column("rival", queries.is_rival(shown, scope.library.rivals))
    return GameList(shown, chosen.num_rows, queries.column_for(sort))
