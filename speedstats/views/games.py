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
    total: int
    """How many games fit the filters."""
    sorted_by: Column
    rivals: tuple[str, ...]

    def rows(self) -> Iterator[Row]:
        for batch in self.shown.to_batches(2000):
            yield from (row | {"rival": row["player"] in self.rivals} for row in batch.to_pylist())


def game_list(
    scope: Scope, sort: str = "started_at", *, reverse: bool = False, limit: int | None = None
) -> GameList:
    """Everyone's games, the best or the newest first."""
    chosen = scope.table(mine=False)
    shown = queries.ordered(chosen, sort, reverse, limit)
    return GameList(shown, chosen.num_rows, queries.column_for(sort), scope.library.rivals)
