"""Versions 1 and 2 took some games for others by chance. They get ids of their own."""

from collections import defaultdict
from collections.abc import Collection

from speedstats.analysis.intake import Account
from speedstats.library import matching
from speedstats.library.journal import Journal, Key, Reading
from speedstats.library.overlap import shared_rows
from speedstats.library.schema import Row


def doubtful(journal: Journal, old: Collection[int]) -> tuple[list[Key], set[str]]:
    """The readings that may have merged two games, and the shared runs that have a replay."""
    readings, told = journal.standing, defaultdict(list)
    for key, reading in readings.items():
        for id in journal.ids([reading]):
            told[id].append(key)
    found, replayed = set(), set()
    for id, keys in told.items():
        if len(keys) < 2 or not any(commit in old for commit, _ in keys):
            continue
        if not (replays := [key for key in keys if 0 in readings[key].ids]):
            found.update(keys)
            continue
        replayed.add(id)
        if len({readings[key].member for key in replays}) > 1:
            found.update(replays)
    return sorted(found), replayed


class Parting:
    """Decides again, by today's rules, each game that was stored under an earlier game's id."""

    def __init__(self, journal: Journal, replayed: set[str]) -> None:
        self.new_ids: defaultdict[Key, dict[int, str]] = defaultdict(dict)
        self._journal, self._replayed = journal, replayed
        self._taken = {*journal.ids(journal.readings.values()), *journal.aliases}
        self._told: defaultdict[str, list[Row]] = defaultdict(list)  # by the old id
        self._tables: dict[Key, list[Row]] = {}

    def keep(self, key: Key, accounts: list[Account], zone: str) -> None:
        """Take note of a reading whose ids stay."""
        self._note(key, self._rows(key, accounts, zone))

    def decide(self, key: Key, accounts: list[Account], zone: str) -> None:
        reading, rows = self._journal.readings[key], self._rows(key, accounts, zone)
        twins, used = self._paired(reading, rows), set(self._journal.ids([reading]))
        for place, row in enumerate(rows):
            row["id"] = self._id_for(row, twins.get(place), reading, used)
            if row["id"] != row["old"]:
                self.new_ids[key][row["line"]] = row["id"]
                self._taken.add(row["id"])
                used.add(row["id"])
        self._note(key, rows)

    def _rows(self, key: Key, accounts: list[Account], zone: str) -> list[Row]:
        reading, whose = self._journal.readings[key], self._journal.commits[key[0]].whose
        old_ids = dict(zip(reading.ids, self._journal.ids([reading]), strict=True))
        return [
            matching.identity(account, zone)
            | {"line": account.line, "old": id, "id": id, "owner": whose, "commit": key[0], "player": None}
            | {"spelling": reading.names.get(account.line), "member": reading.member, "key": key}
            for account in accounts
            if (id := old_ids.get(account.line))
        ]

    def _note(self, key: Key, rows: list[Row]) -> None:
        for row in rows:
            self._told[row["old"]].append(row)
        if self._journal.readings[key].options:
            self._tables[key] = rows

    def _id_for(self, row: Row, twin: Row | None, reading: Reading, used: set[str]) -> str:
        """`twin` is the row of an overlapping table that it is. `used` are the ids of its own file."""
        earlier = self._told[row["old"]]
        if same := next((other for other in earlier if self._is_same(row, other, reading)), None):
            return str(same["id"])
        if twin and twin["id"] not in used and (earlier or twin["id"] != twin["old"]):
            return str(twin["id"])
        if not earlier or (twin and twin["id"] in used):
            return str(row["old"])
        return matching.new_id(row, reading.member.partition(".")[0], row["line"], self._taken)

    def _is_same(self, row: Row, other: Row, reading: Reading) -> bool:
        if row["game_key"]:
            return not (matching.has_few_clicks(row) and matching.began_apart(row, other))
        if (
            row["old"] in self._replayed
            or other["key"] in reading.replaces
            or other["member"] == row["member"]
        ):
            return True
        if row["site_id"] and other["site_id"]:
            return True
        is_to_the_second = max(row["stamp_step_s"], other["stamp_step_s"]) <= 1
        return not matching.needs_overlap(row, other) and (is_to_the_second or matching.agree(row, other))

    def _paired(self, reading: Reading, rows: list[Row]) -> dict[int, Row]:
        keys = {o["key"] for row in rows for o in self._told[row["old"]] if matching.needs_overlap(row, o)}
        paired: dict[int, Row] = {}
        for key in sorted(keys & self._tables.keys(), reverse=True):
            old, same_name = self._tables[key], self._journal.readings[key].name == reading.name != "-"
            paired |= {a: old[b] for a, b in shared_rows(rows, old, same_name=same_name, same_file=False)}
        return paired
