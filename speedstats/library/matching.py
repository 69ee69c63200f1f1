"""When a replay or a history row is a game that the library already has, and what they make together."""

import base64
import hashlib
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable, Iterator
from datetime import datetime, timedelta

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.analysis.intake import Account
from speedstats.formats.fields import UNNAMED_RIVAL
from speedstats.library.names import is_like
from speedstats.library.schema import Row, is_in, scalar
from speedstats.library.settings import wall_clock
from speedstats.metrics import rates

_FIGURES = ("level", "result", "time_s", "bbbv", "started_at")
IDENTITY = (
    *("id", "game_key", "site_id", "stamp_step_s", "in_history", "clicks_effective", *_FIGURES),
    *("owner", "player", "spelling", "commit"),
)
"""The columns that matching looks at."""

# A history's stamp is the replay's without its fraction, or one second later.
_SLACK_S = 1.05
_DAY_S = 86400
_FEW_CLICKS = 3
WRONG_CLOCK = timedelta(days=2)
"""More than any time zone explains."""


def new_id(row: Row, digest: str, line: int, taken: Collection[str]) -> str:
    """Twelve letters and digits, the first a letter so that no spreadsheet takes it for a number.

    The same game from the same bytes gets the same id in every library.
    """
    seed = f"{digest} {line} {row['level']} {row['time_s']}"
    if line:  # two readings of one row may be two games
        seed += f" {row['result']} {row['started_at']} {row['bbbv']}"
    while True:
        hashed = hashlib.sha256(seed.encode()).digest()
        if (
            id := base64.b32encode(bytes([hashed[0] & 0x7F]) + hashed[1:10]).decode()[:12].lower()
        ) not in taken:
            return id
        seed += "+"


def identity(account: Account, zone: str) -> Row:
    """The little of an account that matching needs, with no id yet."""
    row: Row = {key: account.figures.get(key) for key in _FIGURES} | {
        "in_history": account.game_key is None,
        "game_key": account.game_key,
        "stamp_step_s": account.stamp_step_s,
        "site_id": account.site_id,
    }
    if account.game_key:
        row["clicks_effective"] = account.figures["clicks_effective"]
    if account.utc_only and row["started_at"]:
        row["started_at"], row["utc_offset_min"] = wall_clock(row["started_at"], zone)
    return row


def as_row(account: Account, source: str, file_name: str, place: str | None, zone: str) -> Row:
    """An account as a row with no id yet. `place` is where its file is kept."""
    return {
        **(account.figures if account.game_key else rates.with_derived(account.figures)),
        **identity(account, zone),
        "source": source,
        "file_name": file_name,
        "logs_every_game": account.logs_every_game,
        "replay": place if account.game_key else None,
    }


def merged(old: Row, new: Row) -> Row:
    """One run from two accounts of it. A replay's figures win; a second row only fills gaps."""
    row, other = (new, old) if new["game_key"] and not old["game_key"] else (old, new)
    if not row["game_key"]:
        row = rates.with_derived(new | {key: value for key, value in old.items() if value is not None})
    elif other["started_at"] and not row["started_at"]:
        row = row | {key: other.get(key) for key in ("started_at", "utc_offset_min")}
    elif other["started_at"] and not other["game_key"] and has_wrong_clock(row, other["started_at"]):
        row = row | {key: other.get(key) for key in ("started_at", "utc_offset_min", "stamp_step_s")}
    filled = {key: row.get(key) or other.get(key) for key in ("spelling", "origin")}
    either = {key: old.get(key) or new.get(key) for key in ("site_id", "in_history", "logs_every_game")}
    return row | filled | either | {key: old.get(key) for key in ("id", "commit", "owner", "player")}


def has_wrong_clock(replay: Row, played_at: datetime) -> bool:
    return bool(abs(replay["started_at"] - played_at) > WRONG_CLOCK)


def candidates(runs: pa.Table, rows: list[Row]) -> list[Row]:
    """The few stored runs that any of these rows could be, so that the rest never leave Arrow."""
    if not runs.num_rows:
        return []
    runs = runs.select(IDENTITY)
    hundredths = pc.floor(pc.divide(pc.round(pc.multiply(runs["time_s"], _float(1000))), _float(10)))
    near = [hundredths_near(row for row in rows if bool(row["game_key"]) == kind) for kind in (True, False)]
    masks = [is_in(runs[key], {row[key] for row in rows} - {None}) for key in ("game_key", "site_id")]
    masks += [pc.and_(is_in(hundredths, near[0]), pc.is_null(runs["game_key"])), is_in(hundredths, near[1])]
    found: list[Row] = runs.filter(pc.or_(pc.or_(*masks[:2]), pc.or_(*masks[2:]))).to_pylist()
    return found


def _float(value: float) -> pa.Scalar:
    return scalar(value, pa.float64())


def hundredths_of(row: Row) -> int:
    return int(round(row["time_s"] * 1000) // 10)


def _steps(row: Row) -> range:
    return range(hundredths_of(row) - 1, hundredths_of(row) + 2)


def hundredths_near(rows: Iterable[Row]) -> set[int]:
    """The times that a row must have to agree with any of these."""
    return {step for row in rows for step in _steps(row)}


class Matcher:
    """Runs by id, indexed by what they can be known by."""

    def __init__(self, rows: Iterable[Row], commits: Collection[int] = ()) -> None:
        """`commits` are those of the import under way."""
        self._commits = commits
        self.rows: dict[str, Row] = {}
        self._by_key: defaultdict[str, dict[str, None]] = defaultdict(dict)
        # Unlike a dict, an OrderedDict is still quick to walk after its first keys have gone.
        self._by_time: defaultdict[tuple[int, int], OrderedDict[str, None]] = defaultdict(OrderedDict)
        self._slots: dict[str, tuple[int, int]] = {}
        self._taken: list[str] = []
        self._history_only = False
        for row in rows:
            self.put(row)

    def put(self, row: Row) -> None:
        if row["id"] not in self.rows:
            started_at = row.get("started_at")
            slot = self._slots[row["id"]] = hundredths_of(row), started_at.toordinal() if started_at else 0
            self._by_time[slot][row["id"]] = None
        self.rows[row["id"]] = {key: row.get(key) for key in IDENTITY}
        self._history_only |= not row["game_key"]
        for key in ("game_key", "site_id"):
            if row[key]:
                self._by_key[f"{key} {row[key]}"][row["id"]] = None

    def take(self, id: str) -> None:
        """Keep this run from matching another row of the same file, until `next_file`."""
        if id in self.rows:
            self._by_time[self._slots[id]].pop(id, None)
            self._taken.append(id)

    def is_free(self, id: str) -> bool:
        return id in self.rows and id in self._by_time[self._slots[id]]

    def next_file(self) -> None:
        for id in self._taken:
            self._by_time[self._slots[id]][id] = None
        self._taken.clear()

    def find(self, row: Row) -> Row | None:
        """The run that this row is, where the two alone can tell."""
        for key in ("game_key", "site_id"):
            for found in reversed(self._by_key.get(f"{key} {row[key]}", {})):
                if not (has_few_clicks(row) and began_apart(row, self.rows[found])):
                    return self.rows[found]
        if (row["game_key"] and not self._history_only) or not row["started_at"]:
            return None
        if is_vague(row) and not self._by_key:
            return None
        others = (other for other in self.near(row) if not needs_overlap(row, other))
        return min(others, key=lambda other: abs(other["started_at"] - row["started_at"]), default=None)

    def near(self, row: Row) -> Iterator[Row]:
        """The runs that agree with it in all that both tell."""
        started_at = row.get("started_at")
        for step in _steps(row):
            for day in range(started_at.toordinal() - 1, started_at.toordinal() + 2) if started_at else (0,):
                others = (self.rows[id] for id in self._by_time.get((step, day), ()))
                yield from (other for other in others if agree(row, other, self._commits))


def is_vague(row: Row) -> bool:
    """A row with no time of day. Such rows agree by chance far too often."""
    return not row["game_key"] and (row["started_at"] is None or row["stamp_step_s"] >= _DAY_S)


def needs_overlap(a: Row, b: Row) -> bool:
    """Whether only their tables as a whole can tell if these are one game."""
    return (is_vague(a) or is_vague(b)) and not (a["game_key"] or b["game_key"])


def has_few_clicks(row: Row) -> bool:
    """Such a replay's key holds so little timing that two tries on one board often have the same key."""
    return bool(row["game_key"] and row["clicks_effective"] <= _FEW_CLICKS)


def began_apart(a: Row, b: Row) -> bool:
    starts = a["started_at"], b["started_at"]
    if None in starts or a["stamp_step_s"] or b["stamp_step_s"]:  # no start, or only a history's
        return False
    slack_s = 0.001 if all(start.microsecond for start in starts) else _SLACK_S
    return bool(abs(starts[0] - starts[1]).total_seconds() > slack_s)


def is_same_time(a: Row, b: Row) -> bool:
    """A history may give hundredths of a second where a replay gives thousandths."""
    return bool(abs(a["time_s"] - b["time_s"]) <= 0.0095)


def may_be_one_players(a: Row, b: Row, commits: Collection[int] = ()) -> bool:
    """Within one import, a history with no names may be that of anybody whose replays lie beside it."""
    is_rivals = a["owner"] == "rival", b["owner"] == "rival"
    names = [{row["spelling"], row["player"]} - {None, UNNAMED_RIVAL} for row in (a, b)]
    if is_rivals[0] != is_rivals[1]:
        return not all(names) and a["commit"] in commits and b["commit"] in commits
    # The user's own program and spreadsheet may call them differently.
    is_exact = a["game_key"] or b["game_key"] or max(a["stamp_step_s"], b["stamp_step_s"]) <= 1
    if not all(names) or (is_exact and not is_rivals[0] and a["started_at"]):
        return True
    return any(is_like(one, other) for one in names[0] for other in names[1])


def agree(a: Row, b: Row, commits: Collection[int] = ()) -> bool:
    return _same_figures(a, b) and may_be_one_players(a, b, commits)


def _same_figures(a: Row, b: Row) -> bool:
    if (a["game_key"] and b["game_key"]) or (a["site_id"] and b["site_id"]):
        return False  # these would have matched by that key
    if a["level"] != b["level"] or (a["result"] == "won") != (b["result"] == "won"):
        return False
    if not is_same_time(a, b) or len({a.get("bbbv"), b.get("bbbv")} - {None}) > 1:
        return False
    if a.get("started_at") is None or b.get("started_at") is None:
        # With no dates, only a table that is saved again can be told; a replay might be any such game.
        return a.get("started_at") == b.get("started_at") and not (a["game_key"] or b["game_key"])
    step = max(a["stamp_step_s"], b["stamp_step_s"])
    if step >= _DAY_S:
        return bool(a["started_at"].date() == b["started_at"].date())
    slack = _SLACK_S if step <= 1 else step + a["time_s"]  # a minute's stamp may be the start or the end
    return bool(abs(a["started_at"] - b["started_at"]) / timedelta(seconds=1) <= slack)
