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
from speedstats.library import marks, matching, originals, owners, schema
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Key
from speedstats.library.schema import Row
from speedstats.library.table import Ledger, RunTable, packed_outline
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
        for key, contents in self.contents(journal, sorted(wanted)):
            reading, lines = journal.readings[key], wanted[key]
            place, commit = journal.place(reading.member), journal.carried.get(key, key[0])
            accounts = [account for account in contents.accounts if account.line in lines]
            if len(accounts) < len(lines):
                self.problems.extend(contents.problems)
            for account in accounts:
                row = matching.as_row(account, contents.format, reading.name, place, self.zone)
                row["id"], row["spelling"] = lines[account.line], reading.names.get(account.line)
                row["origin"], row["commit"] = reading.origin, commit
                if reading.extends and reading.file:
                    row["logs_every_game"] = reading.file.logs_every_game
                yield row

    def contents(self, journal: Journal, keys: list[Key]) -> Iterator[tuple[Key, Contents]]:
        key_of: dict[int, Key] = {}
        with Workers() as workers:
            kept = self._originals(journal, [key for key in keys if key not in self.at_hand], key_of)
            for original, contents in examine_all(kept, workers):
                yield key_of.pop(id(original)), contents
        # These are the newest commit's, so they come last.
        yield from ((key, self.at_hand[key]) for key in keys if key in self.at_hand)

    def _originals(self, journal: Journal, keys: list[Key], key_of: dict[int, Key]) -> Iterator[Original]:
        for holder, group in groupby(keys, lambda key: journal.holders.get(journal.readings[key].member)):
            readings = {key: journal.readings[key] for key in group}
            members = {reading.member for reading in readings.values()}
            found = originals.read_members(self.disk, journal.files[holder], members) if holder else {}
            for key, r in readings.items():
                if r.member not in found:
                    self.problems.append(
                        originals.damaged(self.disk, journal.files[holder or key[0]], r.name)
                    )
                    continue
                options = r.options or HistoryOptions()
                original = Original(r.name, found[r.member], True, r.logs_every_game, options)
                key_of[id(original)] = key
                yield original


def advance(
    table: RunTable, before: Journal, after: Journal, reader: Reader, afresh: Collection[str] = ()
) -> RunTable:
    """The table of the journal `after`, from that of `before`. The runs `afresh` are computed in any case.

    A run that only gains accounts takes them onto its row. Any other run that changes is read again.
    """
    old = table.all_runs
    orphans, taken_back = _of_missing_commits(old, after)
    afresh = {*afresh, *taken_back}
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
    built = _merged(reader.rows(after, wanted), due, touched_rows, continued, after, orphans)
    # An old row stays where its run, or its run's replay, could not be read again.
    lost = touched_rows.select(["id", "replay"]).filter(touched_rows["replay"].is_valid()).to_pydict()
    lost_replays = {
        id for id, place in zip(*lost.values(), strict=True) if _member(place) not in after.holders
    }
    replayed = built["id"].filter(built["replay"].is_valid()).to_pylist()
    staying = (place_of.keys() & due.keys()) | lost_replays.difference(replayed, taken_back)
    built = schema.without(built, staying)
    leaving = (touched - now.keys() - staying - orphans.keys()) | {*built["id"].to_pylist(), *after.aliases}
    return _arranged(pa.concat_tables([schema.without(old, leaving), built]), after, reader.zone)


def _of_missing_commits(runs: pa.Table, journal: Journal) -> tuple[dict[str, int], list[str]]:
    """The runs that a missing commit brought: those that stand, with it, and those that are taken back."""
    missing = set(pc.unique(runs["commit"]).to_pylist()).difference(journal.files, [None])
    if not missing:
        return {}, []
    rows = runs.select(["id", "commit"]).filter(schema.is_in(runs["commit"], missing)).to_pydict()
    commit_of = dict(zip(*rows.values(), strict=True))
    taken_back = [id for id, commit in commit_of.items() if journal.import_of(commit) in journal.undone]
    return {id: commit_of[id] for id in commit_of.keys() - taken_back}, taken_back


def mended(runs: pa.Table, journal: Journal) -> set[int]:
    """The missing commits whose games have all been imported again."""
    commit_of = _of_missing_commits(runs, journal)[0]
    told = set(journal.ids(journal.active.values())) if commit_of else set()
    rows = schema.with_ids(runs.select(["id", "replay"]), commit_of).to_pylist()
    lacking = (
        r
        for r in rows
        if r["id"] not in told or (r["replay"] and _member(r["replay"]) not in journal.holders)
    )
    return set(commit_of.values()).difference(commit_of[row["id"]] for row in lacking)


def _touched(before: Journal, after: Journal) -> list[str]:
    """The runs whose accounts differ between two journals."""
    keys = before.active.keys() ^ after.active.keys()
    keys |= {key for key, _ in before.carried.items() ^ after.carried.items()}
    moved = {member for member, _ in after.holders.items() - before.holders.items()}
    if renamed := {id for id, _ in after.files.items() - before.files.items() if id in before.files}:
        moved |= {member for member, holder in after.holders.items() if holder in renamed}
    keys |= {key for key, reading in after.active.items() if reading.member in moved}
    joined = (id for old, id in after.aliases.items() if before.aliases.get(old) != id)
    return [*after.ids_at(keys), *joined, *(before.removed - after.removed)]


def _member(place: str) -> str:
    return place.partition("/")[2]


def _merged(
    accounts: Iterator[Row],
    due: dict[str, int],
    old: pa.Table,
    continued: dict[str, int],
    journal: Journal,
    orphans: dict[str, int],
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
            account["commit"] = orphans.get(id, account["commit"])
            if (row := rows.get(id)) is None:
                rows[id] = account
            elif (
                account["replay"] and row["replay"] and journal.place(_member(row["replay"])) != row["replay"]
            ):
                rows[id] = matching.merged(account, row)  # this file takes the place of a lost one
            else:
                rows[id] = matching.merged(row, account)
            due[id] -= 1
            if not due[id]:
                del due[id]
                whole.append(rows.pop(id))
        chunks.append(schema.to_table(whole))
    return pa.concat_tables([*chunks, schema.to_table(list(rows.values()))])


def _arranged(runs: pa.Table, journal: Journal, zone: str) -> RunTable:
    """Oldest first, and otherwise as they were first imported, with the removed runs set apart."""
    runs = marks.with_marks(owners.with_owners(runs, journal), journal)
    arrivals = schema.id_array(journal.ids(journal.readings.values()))
    keys = pa.table(
        {"date": runs["started_at"], "arrival": pc.index_in(runs["id"], arrivals), "id": runs["id"]}
    )
    order = pc.sort_indices(keys, [(name, "ascending") for name in keys.column_names])
    removed = schema.is_in(runs["id"], journal.removed).take(order)
    ledger = Ledger(outlines=packed_outline(journal), zone=zone, aliases=journal.aliases)
    return RunTable(
        runs.take(pc.filter(order, pc.invert(removed))), runs.take(pc.filter(order, removed)), ledger
    )
