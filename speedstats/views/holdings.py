"""What a library holds, and where it came from."""

from collections import Counter
from dataclasses import dataclass, replace

from speedstats.errors import LibraryError
from speedstats.library import ImportSummary, Library, players, queries
from speedstats.library.commits import current
from speedstats.library.schema import Row, is_in, with_ids
from speedstats.library.spellings import NameGroup
from speedstats.library.undoing import PastImport


@dataclass(frozen=True)
class Holdings:
    games: int
    with_replay: int
    imports: list[PastImport]
    """Newest first."""
    players: list[Row]
    waiting: Counter[str]
    name_questions: list[NameGroup]
    gaps: list[LibraryError]
    removed: list[Row]
    """The newest of the removed games."""
    removed_total: int


def waiting_games(library: Library) -> Counter[str]:
    """By name, the games that count for no best until the user says whose they are."""
    return players.games_by_name(current(library.disk).runs)["unknown"]


def likely_players(library: Library) -> list[NameGroup]:
    """The groups of names that may be one player's."""
    return [group for group in library.name_questions() if group.owner != "unknown"]


def as_it_stands(summary: ImportSummary, library: Library) -> ImportSummary:
    """With the owners and names that its games have now."""
    runs = with_ids(current(library.disk).runs.select(["id", "owner", "player", "rival"]), summary.ids)
    mine = set(queries.own(runs)["id"].to_pylist())
    return replace(
        summary,
        owners=dict(Counter(runs["owner"].to_pylist())),
        players=set(queries.names(runs)),
        rivals=set(queries.names(runs.filter(is_in(runs["owner"], ["rival"])))),
        new_bests=[best for best in summary.new_bests if best["id"] in mine],
    )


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
        waiting_games(library),
        likely_players(library),
        library.gaps(),
        removed.sort_by([("started_at", "descending")]).slice(0, most_removed).to_pylist(),
        removed.num_rows,
    )
