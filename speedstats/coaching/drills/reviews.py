"""Stored games from the click table, each on its own."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from speedstats.analysis.click_columns import Clicks
from speedstats.analysis.clicks import moves_in
from speedstats.analysis.judging import Move
from speedstats.library import Library
from speedstats.library.schema import Row
from speedstats.workers import OnProgress


def stored_clicks(
    library: Library, rows: Iterable[Row], progress: OnProgress | None = None
) -> Iterator[tuple[Row, Clicks]]:
    """Each row with its game's clicks, in order. Every row must have a replay."""
    rows = list(rows)
    table, start, spans = library.select_clicks(rows, progress=progress), 0, {}
    for id, clicks in groupby(table["id"].to_pylist()):
        spans[id] = start, (count := len(list(clicks)))
        start += count
    for row in rows:
        span = spans.get(row["id"]) or spans[library.find(row, with_replay=True)["id"]]
        yield row, table.slice(*span).to_pydict()


def stored_reviews(library: Library, rows: Iterable[Row]) -> Iterator[tuple[Row, list[Move]]]:
    return ((row, moves_in(clicks)) for row, clicks in stored_clicks(library, rows))
