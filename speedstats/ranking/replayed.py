"""A ranking made from replays, by their replayed times and not their claims."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.contests.checks import check_entries
from speedstats.contests.entries import Entry
from speedstats.contests.findings import Finding
from speedstats.contests.games import SentGame, observe_all
from speedstats.contests.rules import Rules
from speedstats.errors import SpeedstatsError
from speedstats.formats.finding import Found, find_files
from speedstats.formats.overwriting import check_replaceable
from speedstats.formats.rankings import LEVEL_KEYS, SCORES
from speedstats.formats.spreadsheet import write_csv
from speedstats.library import Library, originals, queries, schema, unpacking
from speedstats.library.owners import UNNAMED_RIVAL
from speedstats.library.schema import Row
from speedstats.ranking.entrant import BrokenRule, broken_rule, name_key, ranked_levels
from speedstats.workers import OnProgress, Workers

Reason = BrokenRule | Literal["no_name", "same_game"]

# What the filters and the rules ask of a game.
_FIGURES = (
    "player",
    "program",
    "game_mode",
    "level",
    "result",
    "time_s",
    "bbbv",
    "started_at",
    "play_style",
    "game_key",
)


@dataclass(frozen=True)
class TurnedDown:
    game: Row
    player: str | None
    code: Reason
    first: str | None
    """The first player who has this game."""


@dataclass(frozen=True)
class Leaderboard:
    players: list[Row]
    """In order: `rank`, `name`, the three levels, `total` and `findings`. A player who lacks a level has
    no rank, unless all played one and the same.
    """
    left_out: list[TurnedDown]
    errors: list[SpeedstatsError]
    findings: dict[str, list[Finding]] = field(default_factory=dict)
    """What a contest's checks find, by the player's name. It changes no place."""

    @property
    def turned_down(self) -> list[Row]:
        """`file`, `player`, `time_s` and `why`, which is in English."""
        from speedstats.wording.ranking import why_turned_down_in_english as why

        return [
            {"file": r.game["file_name"], "player": r.player, "time_s": r.game["time_s"], "why": why(r)}
            for r in self.left_out
        ]

    def write(self, path: str | os.PathLike[str], force: bool = False) -> None:
        """Save it as a CSV that `rank` reads. `force` replaces a file that is no export of ours."""
        check_replaceable(path, force=force)
        keys = ("rank", "name", *SCORES)
        write_csv(
            path, [key.title() for key in keys], ([player[key] for key in keys] for player in self.players)
        )


def leaderboard(
    *sources: Library | str | os.PathLike[str],
    beginner: str = "8x8",
    aliases: Mapping[str, str] | None = None,
    **filters: Any,
) -> Leaderboard:
    """Rank everyone in libraries, folders, zips or files. `aliases` maps a spelling to the player's name.

    The filters are those of `Library.runs`; `style="NF"` makes an NF list.
    """
    return leaderboard_of(sources, beginner, aliases, filters, None)


def leaderboard_of(
    sources: Sequence[Library | str | os.PathLike[str]],
    beginner: str,
    aliases: Mapping[str, str] | None,
    filters: Mapping[str, Any],
    progress: OnProgress | None,
) -> Leaderboard:
    errors: list[SpeedstatsError] = []
    chosen = queries.Filters.of(filters)
    with Workers() as workers:
        runs = [
            run
            for source in sources or (Library(),)
            for run in (
                _stored(source, chosen, errors, workers, progress)
                if isinstance(source, Library)
                else _replays(source, chosen, errors, workers, progress)
            )
        ]
    runs.sort(key=lambda run: run["started_at"] or datetime.max)
    names = {name_key(spelling): name for spelling, name in (aliases or {}).items()}
    levels = ranked_levels(beginner)
    players: dict[str, Row] = {}
    played_by: dict[str, str] = {}
    turned_down = []
    sent: defaultdict[str, list[SentGame]] = defaultdict(list)
    for run in runs:
        name = names.get(name_key(run["player"] or ""), run["player"] or "")
        name = "" if name == UNNAMED_RIVAL else name
        if game := run.pop("sent", None):
            sent[name_key(name)].append(replace(game, player=name))
        first = played_by.setdefault(run["game_key"], name) if name else None
        if code := _why_turned_down(run, levels, name, first):
            turned_down.append(TurnedDown(run, name or None, code, first))
            continue
        player = players.setdefault(name_key(name), {"rank": None, "name": name, **dict.fromkeys(SCORES)})
        key = levels[run["level"]]
        player[key] = min(player[key] or run["time_s"], run["time_s"])
    findings = _findings(sent)
    for key, player in players.items():
        player["findings"] = [finding.to_dict() for finding in findings.get(key, ())]
    by_name = {sent[key][0].player or "": found for key, found in findings.items()}
    return Leaderboard(_ranked(players.values()), turned_down, errors, by_name)


def _findings(sent: Mapping[str, list[SentGame]]) -> dict[str, list[Finding]]:
    """Each player is an entry, under one name. There is no token, and the filters have seen to the dates."""
    entries = [Entry(key, [replace(game, player=key) for game in games]) for key, games in sent.items()]
    checked = check_entries(entries, Rules("", {}))
    return {key: findings for key, (_, findings) in zip(sent, checked, strict=True) if findings}


def _why_turned_down(run: Row, levels: Mapping[str, str], name: str, first: str | None) -> Reason | None:
    if rule := broken_rule(run, levels, nf=False):
        return rule
    if first is None:
        return "no_name"
    return None if name_key(first) == name_key(name) else "same_game"


def _replays(
    path: str | os.PathLike[str],
    chosen: queries.Filters,
    errors: list[SpeedstatsError],
    workers: Workers,
    progress: OnProgress | None,
) -> list[Row]:
    """A row for each chosen game, which has the game itself as `sent`."""

    def unpacked() -> Iterator[Original]:
        for done, found in enumerate(files := [*find_files(path)]):
            if progress:
                progress(done, len(files))
            blank = Original(found.path, b"", found.named) if isinstance(found, Found) else None
            for item in unpacking.unpack_file(blank) if blank else [found]:
                if isinstance(item, Original):
                    yield item
                elif isinstance(item, SpeedstatsError):
                    errors.append(item)

    games = []
    for _, outcome in observe_all(unpacked(), workers):
        if isinstance(outcome, SentGame):
            games.append(outcome)
        else:
            errors += outcome
    rows = [
        {"id": str(place), "file_name": game.file} | {key: getattr(game, key) for key in _FIGURES}
        for place, game in enumerate(games)
    ]
    return [
        row | {"sent": games[int(row["id"])]}
        for row in queries.select(schema.to_table(rows), chosen).to_pylist()
    ]


def _stored(
    library: Library,
    chosen: queries.Filters,
    errors: list[SpeedstatsError],
    workers: Workers,
    progress: OnProgress | None,
) -> list[Row]:
    """The places follow from the table. The replays are read again only for the checks."""
    table = library.select(chosen)
    rows: list[Row] = table.filter(table["game_key"].is_valid()).to_pylist()
    by_place = {row["replay"]: row for row in rows if row["replay"]}

    def unpacked() -> Iterator[Original]:
        try:
            for done, (place, data) in enumerate(originals.read_replays(library.disk, by_place)):
                if progress:
                    progress(done, len(by_place))
                yield Original(place, data)
        except SpeedstatsError as error:
            errors.append(error)

    for original, outcome in observe_all(unpacked(), workers):
        row = by_place[original.name]
        if isinstance(outcome, SentGame):
            row["sent"] = replace(outcome, id=row["id"], file=row["file_name"] or row["id"])
        else:
            errors += outcome
    return rows


def _ranked(players: Iterable[Row]) -> list[Row]:
    """The lowest sum leads; equal sums go to the better Expert time, then the better Intermediate."""

    def order(player: Row) -> tuple[float, ...]:
        return tuple(player[key] or math.inf for key in reversed(SCORES))

    players = list(players)
    for player in players:
        if all(player[key] for key in LEVEL_KEYS):
            player["total"] = round(sum(player[key] for key in LEVEL_KEYS), 3)
    players.sort(key=order)
    one_level = sum(any(player[key] for player in players) for key in LEVEL_KEYS) == 1
    ranks: dict[tuple[float, ...], int] = {}
    for position, player in enumerate(players, 1):
        player["rank"] = ranks.setdefault(order(player), position) if player["total"] or one_level else None
    return players
