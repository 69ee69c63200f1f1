"""A leaderboard: the contest that counts one best game a level, with an entry for each player's name."""

import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from msgspec.structs import asdict, replace

from speedstats.analysis.intake import Original
from speedstats.contests import text
from speedstats.contests.checks import Finding, check_entries
from speedstats.contests.entries import Entry, plain, read_parcels
from speedstats.contests.games import SentGame, observe_all
from speedstats.contests.results import Placed, place, ranked
from speedstats.contests.rules import LevelRule, Rules
from speedstats.errors import FileError, SpeedstatsError
from speedstats.filters import Filters
from speedstats.formats.fields import UNNAMED_RIVAL
from speedstats.formats.overwriting import check_replaceable
from speedstats.formats.rankings import SCORES
from speedstats.formats.sources import no_replays
from speedstats.formats.spreadsheet import write_csv
from speedstats.game.levels import ranked_levels
from speedstats.library import Library, originals, queries, schema
from speedstats.library.schema import Row
from speedstats.metrics.rates import unrankable_code
from speedstats.workers import OnProgress, Workers

Source = Library | str | os.PathLike[str]

_BEST_GAME = LevelRule(best=1, most_s=10**9)  # no time makes up for a missing level
_FILTERED = (
    "player",
    "program",
    "level",
    "result",
    "time_s",
    "bbbv",
    "started_at",
    "play_style",
    "game_mode",
)


@dataclass(frozen=True)
class Leaderboard:
    players: list[Row]
    """In order: `rank`, `name`, the three levels, `total` and `findings`. A player who lacks a level has
    no rank, unless all played one and the same.
    """
    left_out: list[SentGame]
    """The games that rankings do not accept, or that have no player's name."""
    errors: list[SpeedstatsError]
    findings: dict[str, list[Finding]]
    """What a contest's checks find, by the player's name. It changes no place."""

    def write(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Save it as a CSV that `rank` reads. `force` replaces a file that is no export of ours."""
        check_replaceable(path, force=force)
        keys = ("rank", "name", *SCORES)
        write_csv(
            path, [key.title() for key in keys], ([player[key] for key in keys] for player in self.players)
        )

    def _repr_html_(self) -> str:
        from speedstats.ui.html import drawn

        return drawn([*text.describe_leaderboard(self), *text.leaderboard_remarks(self)], level=4)


def leaderboard(
    *sources: Source, beginner: str = "8x8", aliases: Mapping[str, str] | None = None, **filters: Any
) -> Leaderboard:
    """Rank everyone in libraries, folders, zips or files. `aliases` maps a spelling to the player's name.

    The filters are those of `Library.runs`; `style="NF"` makes an NF list.
    """
    return leaderboard_of(sources, Library(), beginner, aliases or {}, Filters.of(filters), None)


def leaderboard_of(
    sources: Sequence[Source],
    library: Library,
    beginner: str,
    aliases: Mapping[str, str],
    chosen: Filters,
    progress: OnProgress | None,
) -> Leaderboard:
    """`library` gives the time zone, and the games if there are no sources."""
    levels = ranked_levels(beginner)
    games: list[SentGame] = []
    errors: list[SpeedstatsError] = []
    for source in sources or [library]:
        if isinstance(source, Library):
            games += _stored(source, chosen, errors, progress)
    if paths := [source for source in sources if not isinstance(source, Library)]:
        games += _sent(paths, library, chosen, errors, progress)

    def counts(game: SentGame) -> bool:
        broken = unrankable_code(game.result, game.time_s, game.level, game.bbbv, game.game_mode)
        return bool(game.player) and game.level in levels and not broken

    entries = _entries(games, aliases)
    played = {game.level for entry in entries for game in entry.games if counts(game)}
    rules = Rules("", dict.fromkeys(played if len(played) == 1 else levels, _BEST_GAME))
    checked = list(zip(entries, check_entries(entries, rules), strict=True))
    findings = {entry.name: found for entry, (_, found) in checked if found}
    places = ranked(
        [
            place(entry, wins, [], rules, {})
            for entry, (once, _) in checked
            if (wins := [*filter(counts, once)])
        ]
    )
    return Leaderboard(
        [_row(placed, levels, findings.get(placed.entry.name, [])) for placed in places],
        [game for entry in entries for game in entry.games if not counts(game)],
        errors,
        findings,
    )


def _entries(games: Sequence[SentGame], aliases: Mapping[str, str]) -> list[Entry]:
    names = {plain(spelling): name for spelling, name in aliases.items()}
    by_player = defaultdict(list)
    for game in games:
        name = names.get(plain(game.player), game.player)
        name = name if plain(name) and name != UNNAMED_RIVAL else None
        by_player[plain(name)].append(replace(game, player=name))
    return [Entry(Entry("", own).usual_name or "", own) for own in by_player.values()]


def _row(placed: Placed, levels: Mapping[str, str], findings: Sequence[Finding]) -> Row:
    bests = {levels[game.level]: game.time_s for game in placed.counted}
    is_whole = placed.score and not any(level.missing for level in placed.score.levels.values())
    return {
        "rank": placed.rank if is_whole else None,
        "name": placed.entry.name,
        **{key: bests.get(key) for key in levels.values()},
        "total": placed.total_s if len(bests) == len(levels) else None,
        "findings": [finding.to_dict() for finding in findings],
    }


def _sent(
    paths: Sequence[str | os.PathLike[str]],
    library: Library,
    chosen: Filters,
    errors: list[SpeedstatsError],
    progress: OnProgress | None,
) -> list[SentGame]:
    try:
        parcels = read_parcels(paths, progress)
    except FileError as error:
        errors.append(error)
        return []
    errors += [error for parcel in parcels for error in parcel.errors]
    games = [game for parcel in parcels for game in parcel.games]
    if not (games or errors):
        errors.append(no_replays(os.fspath(paths[0])))
    zone = library.zone if chosen.since or chosen.by_date else "UTC"
    figures = (asdict(game.in_zone(zone)) for game in games)
    rows = [{"id": str(n)} | {key: game[key] for key in _FILTERED} for n, game in enumerate(figures)]
    known = schema.to_table(rows).select(["id", "spelling", *_FILTERED])
    return [games[int(n)] for n in queries.select(known, chosen)["id"].to_pylist()]


def _stored(
    library: Library, chosen: Filters, errors: list[SpeedstatsError], progress: OnProgress | None
) -> Iterator[SentGame]:
    """Under the names that the library shows."""
    table = queries.counted(library.select(chosen)).select(["id", "file_name", "player", "replay"])
    rows = {row["replay"]: row for row in table.to_pylist() if row["replay"]}

    def replays() -> Iterator[Original]:
        try:
            for done, (where, data) in enumerate(originals.read_replays(library.disk, rows)):
                if progress:
                    progress(done, len(rows))
                yield Original(where, data)
        except SpeedstatsError as error:
            errors.append(error)

    with Workers() as workers:
        for original, outcome in observe_all(replays(), workers):
            row = rows[original.name]
            if isinstance(outcome, SentGame):
                yield replace(outcome, id=row["id"], file=row["file_name"] or row["id"], player=row["player"])
            else:
                errors += outcome
