"""Stored games from the click table, each on its own."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from speedstats.analysis.clicks import moves_in
from speedstats.analysis.judging import Move
from speedstats.library import Library
from speedstats.library.schema import Row


def stored_reviews(library: Library, rows: Iterable[Row]) -> Iterator[tuple[Row, list[Move]]]:
    """Each row with its game's moves, in order. Every row must have a replay."""
    rows = list(rows)
    table, start, spans = library.select_clicks(rows), 0, {}
    for id, clicks in groupby(table["id"].to_pylist()):
        spans[id] = start, (count := len(list(clicks)))
        start += count
    for row in rows:
        span = spans.get(row["id"]) or spans[library.find(row, with_replay=True)["id"]]
        yield row, moves_in(table.slice(*span).to_pydict())
