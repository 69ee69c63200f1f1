"""What a library holds, and where it came from."""

from dataclasses import dataclass

from speedstats.library import Library, queries
from speedstats.library.commits import current
from speedstats.library.schema import Row
from speedstats.library.spellings import NameGroup
from speedstats.library.undoing import PastImport


@dataclass(frozen=True)
class Holdings:
    games: int
    with_replay: int
    imports: list[PastImport]
    """Newest first."""
    players: list[Row]
    name_questions: list[NameGroup]
    removed: list[Row]
    """The newest of the removed games."""
    removed_total: int


def holdings(library: Library, *, most_removed: int = 100) -> Holdings:
    runs = library.select(queries.Filters())
    removed = current(library.disk).removed.select(
        ["id", "started_at", "level", "result", "time_s", "player"]
    )
    return Holdings(
        runs.num_rows,
        queries.with_replay(runs.select(["replay"])).num_rows,
        library.imports(),
        library.players(),
        library.name_questions(),
        removed.sort_by([("started_at", "descending")]).slice(0, most_removed).to_pylist(),
        removed.num_rows,
    )
