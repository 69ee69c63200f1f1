"""From the journal to the table. A run's row is all the accounts of it, merged from oldest to newest.

A commit and a rebuild both come through `advance`, so they cannot disagree.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby, islice

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.analysis.intake import Contents, Original, examine_all
from speedstats.errors import SpeedstatsError
from speedstats.formats.histories.model import HistoryOptions
from speedstats.library import matching, originals, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Key
from speedstats.library.schema import Row
from speedstats.library.table import Ledger, RunTable
from speedstats.workers import Workers

_ROWS_AT_ONCE = 5000  # a row takes 4 kB as a dict, and 0.6 kB in Arrow


@dataclass(frozen=True)
class Reader:
    """Gives the games of the journal's readings, from those `at_hand` or from the kept originals."""

    disk: Disk
    zone: str
    at_hand: Mapping[Key, Contents] = field(default_factory=dict)
    problems: list[SpeedstatsError] = field(default_factory=list)

    def rows(self, journal: Journal, wanted: Mapping[Key, Mapping[int, str]]) -> Iterator[Row]:
        """A row for each wanted line that can be read, with its run's id, in the journal's order."""
        for key, contents in self._contents(journal, sorted(wanted)):
            reading, lines = journal.readings[key], wanted[key]
            place = f"{originals.commit_name(journal.holders[reading.member])}/{reading.member}"
            accounts = [account for account in contents.accounts if account.line in lines]
            if len(accounts) < len(lines):
                self.problems.extend(contents.problems)
            for account in accounts:
                row = matching.as_row(account, contents.format, reading.name, place, self.zone)
                row |= {"id": lines[account.line], "origin": reading.origin}
                if reading.names is None:
                    row["player"] = journal.version_1_names.get(reading.ids[account.line], row["player"])
                else:
                    row["player"] = reading.names.get(account.line)
                if reading.extends and reading.file:
                    row["logs_every_game"] = reading.file.logs_every_game
                yield row

    def _contents(self, journal: Journal, keys: list[Key]) -> Iterator[tuple[Key, Contents]]:
        key_of: dict[int, Key] = {}
        with Workers() as workers:
            kept = self._originals(journal, [key for key in keys if key not in self.at_hand], key_of)
            for original, contents in examine_all(kept, workers):
                yield key_of.pop(id(original)), contents
        # These are the newest commit's, so they come last.
        yield from ((key, self.at_hand[key]) for key in keys if key in self.at_hand)

    def _originals(self, journal: Journal, keys: list[Key], key_of: dict[int, Key]) -> Iterator[Original]:
        for number, group in groupby(keys, lambda key: journal.holders.get(journal.readings[key].member)):
            readings = {key: journal.readings[key] for key in group}
            members = {reading.member for reading in readings.values()}
            found = originals.read_members(self.disk, number, members) if number else {}
            for key, r in readings.items():
                if r.member not in found:
                    self.problems.append(originals.damaged(self.disk, number or key[0], r.name))
                    continue
                options = r.options or HistoryOptions()
                original = Original(r.name, found[r.member], True, r.logs_every_game, options, r.player)
                key_of[id(original)] = key
                yield original


def advance(
    table: RunTable, before: Journal, after: Journal, reader: Reader, afresh: Collection[str] = ()
) -> RunTable:
    """The table of the journal `after`, from that of `before`. The runs `afresh` are computed in any case.

    A run that only gains accounts takes them onto its row. Any other run that changes is read again.
    """
    old = table.all_runs
    touched = {*_touched(before, after), *afresh}
    earlier, now = before.mentions(touched), after.mentions(touched)
    touched_rows = schema.with_ids(old, touched)
    place_of = {id: place for place, id in enumerate(touched_rows["id"].to_pylist())}
    continued: dict[str, int] = {}
    wanted: dict[Key, dict[int, str]] = {}
    for id, mentions in now.items():
        done = earlier.get(id, [])
        if id in place_of and id not in afresh and mentions[: len(done)] == done:
            continued[id] = place_of[id]
        for mention in mentions[len(done) :] if id in continued else mentions:
            wanted.setdefault(mention.key, {})[mention.line] = id
    due = Counter(id for lines in wanted.values() for id in lines.values())
    built = _merged(reader.rows(after, wanted), due, touched_rows, continued, after)
    # An old row stays where its run, or its run's replay, could not be read again.
    lost = touched_rows.select(["id", "replay"]).filter(touched_rows["replay"].is_valid()).to_pydict()
    lost_replays = {id for id, place in zip(*lost.values(), strict=True) if not _is_kept(place, after)}
    replayed = built["id"].filter(built["replay"].is_valid()).to_pylist()
    staying = (place_of.keys() & due.keys()) | lost_replays.difference(replayed)
    built = schema.without(built, staying)
    leaving = (touched - now.keys() - staying) | {*built["id"].to_pylist(), *after.aliases}
    return _arranged(
        pa.concat_tables([schema.without(old, leaving), built]), after, table.ledger, reader.zone
    )


def _touched(before: Journal, after: Journal) -> list[str]:
    """The runs whose accounts differ between two journals."""
    readings = [
        reading
        for key, reading in after.readings.items()
        if (key in before.active) != (key in after.active)
        or (key in after.active and before.holders.get(reading.member) != after.holders.get(reading.member))
    ]
    joined = (id for old, id in after.aliases.items() if before.aliases.get(old) != id)
    return [*after.ids(readings), *joined, *(before.removed - after.removed)]


def _is_kept(place: str, journal: Journal) -> bool:
    return originals.commit_of(place) in journal.commits


def _merged(
    accounts: Iterator[Row], due: dict[str, int], old: pa.Table, continued: dict[str, int], journal: Journal
) -> pa.Table:
    """A row for each run. `due` counts each run's accounts down, and keeps the runs that lack one."""
    rows: dict[str, Row] = {}
    chunks = []
    while batch := list(islice(accounts, _ROWS_AT_ONCE)):
        places = [continued.pop(row["id"]) for row in batch if row["id"] in continued]
        rows |= {row["id"]: row for row in old.take(schema.array(places, pa.int64())).to_pylist()}
        whole = []
        for account in batch:
            id = account["id"]
            if (row := rows.get(id)) is None:
                rows[id] = account
            elif account["replay"] and row["replay"] and not _is_kept(row["replay"], journal):
                rows[id] = matching.merged(account, row)  # this file takes the place of a lost one
            else:
                rows[id] = matching.merged(row, account)
            due[id] -= 1
            if not due[id]:
                del due[id]
                whole.append(rows.pop(id))
        chunks.append(schema.to_table(whole))
    return pa.concat_tables([*chunks, schema.to_table(list(rows.values()))])


def _arranged(runs: pa.Table, journal: Journal, ledger: Ledger, zone: str) -> RunTable:
    """Oldest first, and otherwise as they were first imported, with the removed runs set apart."""
    arrivals = schema.id_array(journal.ids(journal.readings.values()))
    keys = pa.table(
        {"date": runs["started_at"], "arrival": pc.index_in(runs["id"], arrivals), "id": runs["id"]}
    )
    order = pc.sort_indices(keys, [(name, "ascending") for name in keys.column_names])
    removed = schema.is_in(runs["id"], journal.removed)
    # Of a removed run whose original is lost, version 1 kept too little to bring it back.
    shown = pc.and_not(runs["source"].is_valid(), removed)
    last_commit = max([ledger.last_commit, *journal.commits])
    ledger = Ledger(last_commit=last_commit, zone=zone, aliases=journal.aliases, spellings=journal.spellings)
    shown_runs, removed_runs = (runs.take(pc.filter(order, one.take(order))) for one in (shown, removed))
    return RunTable(shown_runs, removed_runs, ledger)
