"""The judged moves of stored games."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from speedstats.analysis.judging import Move, judge
from speedstats.career.cache import Cache, stored
from speedstats.formats import read
from speedstats.game.engine import replay
from speedstats.library import Library
from speedstats.library.schema import Row
from speedstats.workers import OnProgress


def _review(data: bytes, _folder: Path) -> list[Move]:
    return list(judge(replay(read(data))))


REVIEWS = Cache("reviews", 3, list[Move], _review)


def stored_reviews(
    library: Library, rows: Iterable[Row], progress: OnProgress | None = None
) -> Iterator[tuple[Row, list[Move]]]:
    """Each row with its game's moves, in order. `progress(done, total)` is told of the games."""
    return stored(REVIEWS, library, rows, progress)
