"""Telling which of the library's runs the games of a file are, and finding runs that turn out to be one."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta
from functools import cached_property
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.library import matching, schema
from speedstats.library.journal import Journal
from speedstats.library.matching import IDENTITY, WRONG_CLOCK, has_wrong_clock, is_same_time
from speedstats.library.overlap import Sketch, shared_rows
from speedstats.library.schema import Row

_FIRST_REPLAYS = datetime(2003, 1, 1)  # no program recorded a game before this
# Level, time and 3BV alone agree by chance for about one in sixty of other people's games.
_AGREEING = ("level", "result", "bbbv", "left_clicks", "right_clicks", "chords")
_SAME_SECOND = timedelta(seconds=2)


class Listing(NamedTuple):
    """A history's name, and its runs in its order."""

    name: str
    ids: list[str]


def listings(runs: pa.Table, journal: Journal) -> list[Listing]:
    """Each history. Of one whose commit is missing, the table still has the rows that it brought."""
    found = [
        Listing(journal.readings[key].name, journal.ids_at(keys)) for key, keys in journal.tables().items()
    ]
    rest = runs.select(["id", "commit", "file_name"]).filter(runs["game_key"].is_null())
    others = defaultdict(list)
    for row in schema.without(rest, (id for listing in found for id in listing.ids)).to_pylist():
        others[row["commit"], row["file_name"]].append(row["id"])
    return [*found, *(Listing(name, ids) for (_, name), ids in others.items())]


class KnownGames(matching.Matcher):
    """The runs that some `incoming` games could be. Their files are matched one after another."""

    def __init__(
        self, runs: pa.Table, journal: Journal, incoming: list[Row], commits: Collection[int] = ()
    ) -> None:
        self._has_vague = False
        super().__init__(matching.candidates(runs, incoming), commits)
        self._runs, self._journal = runs, journal
        self.new_listings: list[Listing] = []
        self._far: dict[str, Row] = {}  # rows of listings that no incoming game could be
        self._sketches: dict[int, Sketch] = {}  # by the listing's place

    def put(self, row: Row) -> None:
        self._has_vague |= matching.is_vague(row)
        super().put(row)

    @cached_property
    def _listings(self) -> list[Listing]:
        return listings(self._runs, self._journal)

    def overlapping(self, name: str, rows: dict[int, Row], same_file: Collection[str] = ()) -> dict[int, str]:
        """The run of each line that needs its table as a whole to tell. `same_file` are its earlier runs."""
        lines, new = list(rows), list(rows.values())
        if not new or new[0]["game_key"] or not (self._has_vague or any(map(matching.is_vague, new))):
            return {}
        found: dict[int, str] = {}
        earlier = set(same_file)
        for listing in sorted(self._listings_like(new, earlier), key=lambda one: earlier.isdisjoint(one.ids)):
            old, is_same = self._rows_of(listing), not earlier.isdisjoint(listing.ids)
            for a, b in shared_rows(new, old, same_name=listing.name == name != "-", same_file=is_same):
                id = old[b]["id"]
                if lines[a] not in found and matching.needs_overlap(new[a], old[b]) and self.is_free(id):
                    found[lines[a]] = id
                    self.take(id)
        return found

    def saved_again(self, name: str, rows: dict[int, Row]) -> dict[int, str]:
        """The run of each line, if this has the name and most rows of a table with rivals' games.

        Its rows are still those people's, though nothing in the file says so.
        """
        lines, new = list(rows), list(map(_as_if_mine, rows.values()))
        for listing in reversed(self._listings) if name != "-" else ():
            if listing.name != name or not any(map(self.is_free, listing.ids)):
                continue
            old = self._rows_of(listing)
            if any(row["owner"] == "rival" for row in old):
                pairs = shared_rows(new, list(map(_as_if_mine, old)), same_name=True, same_file=False)
                if 2 * len(pairs) > len(old):
                    return {lines[a]: old[b]["id"] for a, b in pairs if self.is_free(old[b]["id"])}
        return {}

    def _listings_like(self, rows: list[Row], same_file: set[str]) -> Iterator[Listing]:
        sketch = Sketch(rows)
        for place, listing in enumerate([*self._listings, *self.new_listings]):
            if not any(map(self.is_free, listing.ids)):
                continue
            if place not in self._sketches:
                self._sketches[place] = Sketch(self._rows_of(listing))
            if sketch.may_overlap(self._sketches[place]) or not same_file.isdisjoint(listing.ids):
                yield listing

    def _rows_of(self, listing: Listing) -> list[Row]:
        if far := [id for id in listing.ids if id not in self.rows and id not in self._far]:
            rows = schema.with_ids(self._runs.select(IDENTITY), far).to_pylist()
            self._far |= {row["id"]: row for row in rows}
        return [row for id in listing.ids if (row := self.rows.get(id) or self._far.get(id))]


def _as_if_mine(row: Row) -> Row:
    return row | {"owner": "me", "player": row["spelling"]}


def doubles(runs: pa.Table, journal: Journal, newcomers: Collection[str]) -> dict[str, str]:
    """For each of these runs that is a game which the library has anyway, the id to join to the older one.

    They never met the others in an import: they were taken back, another's, or on another computer.
    """
    waiting = {row["id"]: row for row in schema.with_ids(runs.select(IDENTITY), newcomers).to_pylist()}
    if not waiting:
        return {}
    known = KnownGames(schema.without(runs, waiting), journal, list(waiting.values()))
    joined: dict[str, str] = {}
    tables = {key: journal.ids_at(keys) for key, keys in journal.tables().items()}
    for key, reading in journal.active.items():
        ids = tables.get(key, []) if reading.options else journal.ids([reading])
        if not (rows := {place: waiting.pop(id) for place, id in enumerate(ids) if id in waiting}):
            continue
        known.next_file()
        for id in ids:
            known.take(joined.get(id, id))
        paired = known.overlapping(reading.name, rows)
        for place, row in rows.items():
            if other := known.rows[paired[place]] if place in paired else known.find(row):
                joined[row["id"]] = other["id"]
            known.put(matching.merged(other, row) if other else row)
            known.take((other or row)["id"])
        if reading.options:
            known.new_listings.append(Listing(reading.name, [joined.get(id, id) for id in ids]))
    return _to_the_older(_from_other_tables(joined, tables.values()), runs)


def _from_other_tables(joined: dict[str, str], tables: Iterable[list[str]]) -> dict[str, str]:
    """Two rows of one table are two games."""
    for ids in map(set, tables if joined else ()):
        joined = {a: b for a, b in joined.items() if not (a in ids and b in ids)}
    return joined


def _to_the_older(joined: dict[str, str], runs: pa.Table) -> dict[str, str]:
    rows = schema.with_ids(runs.select(["id", "commit"]), [*joined, *joined.values()]).to_pydict()
    commit_of = dict(zip(*rows.values(), strict=True))
    groups = defaultdict(list)
    for a, b in joined.items():
        groups[b].append(a)
    ordered = (sorted([b, *others], key=commit_of.__getitem__) for b, others in groups.items())
    return {id: oldest for oldest, *others in ordered for id in others}


def with_wrong_clocks(runs: pa.Table, touched: Collection[str]) -> Iterator[tuple[str, str]]:
    """The ids of each replay with an impossible date and of its one row, if either is `touched`."""
    dated = runs.select(list({*IDENTITY, *_AGREEING})).filter(runs["started_at"].is_valid())
    bounds = schema.array([_FIRST_REPLAYS, datetime.now() + WRONG_CLOCK], pa.timestamp("us"))
    impossible = pc.or_(pc.less(dated["started_at"], bounds[0]), pc.greater(dated["started_at"], bounds[1]))
    replays = dated.filter(pc.and_not(impossible, dated["in_history"]))
    if not replays.num_rows:
        return
    alike: defaultdict[tuple[object, ...], list[Row]] = defaultdict(list)
    for row in dated.filter(pc.and_not(dated["game_key"].is_null(), impossible)).to_pylist():
        alike[tuple(row[key] for key in _AGREEING)].append(row)
    claims = defaultdict(list)
    for replay in replays.to_pylist():
        rows = alike[tuple(replay[key] for key in _AGREEING)]
        fitting = [
            row for row in rows if is_same_time(row, replay) and matching.may_be_one_players(row, replay)
        ]
        for row in _at_its_time_of_day(replay, fitting) if fitting[1:] else fitting:
            if has_wrong_clock(replay, row["started_at"]):
                claims[row["id"]].append(replay)
    for row_id, claimants in claims.items():
        row = next(row for row in alike[tuple(claimants[0][key] for key in _AGREEING)] if row["id"] == row_id)
        for replay in _at_its_time_of_day(row, claimants) if claimants[1:] else claimants:
            if row_id in touched or replay["id"] in touched:
                yield replay["id"], row_id


def _at_its_time_of_day(game: Row, others: list[Row]) -> list[Row]:
    """The one of them that began at the game's time of day, if just one did. A wrong date often keeps it."""
    day = timedelta(days=1)
    gaps = [(other["started_at"] - game["started_at"] + _SAME_SECOND) % day for other in others]
    found = [other for other, gap in zip(others, gaps, strict=True) if gap <= 2 * _SAME_SECOND]
    return [] if found[1:] else found
