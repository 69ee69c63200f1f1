"""Any sequence of imports, corrections, removals and undos, beside a model that is too simple to be wrong.

SPEEDSTATS_SEQUENCES=5000 runs that many, from a random seed.
"""

import os
import shutil
import tempfile
from datetime import datetime
from pathlib import Path

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from speedstats import Library
from tests.library.games import as_bytes, folder_of, stored, win

SEQUENCES = int(os.environ.get("SPEEDSTATS_SEQUENCES", 0))
GAMES = range(1, 5)


def game(number, day_first=True):
    """A game is its time and its start. Read month first, a row is of another day, and so another game."""
    day, month = (number, 6) if day_first else (6, number)
    return 10.0 + number, datetime(2025, month, day, 12)


REPLAYS = {number: as_bytes(win(*game(number))) for number in GAMES}


def own_table(rows):
    lines = (f"Beginner,{10 + number}.00,0{number}/06/2025 12:00:00\n" for number in GAMES[:rows])
    return "".join(["Level,Time,Date\n", *lines]).encode()


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.library = Library(self.folder / "library")
        self.replays = {}  # by import: the games
        self.tables = {}  # by import: how many rows, and the order of day and month
        self.removed = set()

    def teardown(self):
        shutil.rmtree(self.folder)

    def expected(self):
        """A table's reading counts until a later one has at least its rows."""
        games = {game(number) for numbers in self.replays.values() for number in numbers}
        tables = list(self.tables.values())
        for place, (rows, day_first) in enumerate(tables):
            if all(later < rows for later, _ in tables[place + 1 :]):
                games |= {game(number, day_first) for number in GAMES[:rows]}
        return games

    def source(self, files):
        """A new place each time, so that each command is an import of its own."""
        return folder_of(Path(tempfile.mkdtemp(dir=self.folder)), files)

    @rule(numbers=st.sets(st.sampled_from(GAMES), min_size=1))
    def import_replays(self, numbers):
        summary = self.library.add(self.source({f"{n}.json": REPLAYS[n] for n in numbers}))
        self.replays[summary.import_id] = numbers

    @rule(rows=st.sampled_from(GAMES), day_first=st.booleans())
    def import_or_correct_the_table(self, rows, day_first):
        summary = self.library.add(self.source({"own.csv": own_table(rows)}), day_first=day_first)
        assert summary.errors == []
        if summary.import_id:
            self.tables[summary.import_id] = rows, day_first
        else:  # an old copy, which a fuller one has replaced
            assert (rows, day_first) in self.tables.values()
            assert max(self.tables.values())[0] > rows

    @precondition(lambda self: self.replays or self.tables)
    @rule(data=st.data())
    def undo(self, data):
        id = data.draw(st.sampled_from(sorted([*self.replays, *self.tables])))
        self.library.undo_import(id)
        (self.replays if id in self.replays else self.tables).pop(id)

    @precondition(lambda self: len(self.library))
    @rule(data=st.data())
    def remove(self, data):
        runs = list(stored(self.library).values())
        run = runs[data.draw(st.integers(0, len(runs) - 1))]
        self.library.remove(run["id"])
        self.removed.add((run["time_s"], run["started_at"]))

    @rule()
    def restore(self):
        self.library.restore()
        self.removed.clear()

    @rule(table_is_lost=st.booleans())
    def rebuild(self, table_is_lost):
        before = list(stored(self.library).values())
        if table_is_lost:
            self.library.disk.table.unlink(missing_ok=True)
        assert (self.library.rebuild(), list(stored(self.library).values())) == ([], before)

    @invariant()
    def holds_each_game_once(self):
        runs, expected = stored(self.library), self.expected()
        games = sorted((run["time_s"], run["started_at"]) for run in runs.values())
        assert games == sorted(expected - self.removed)
        assert [past.id for past in self.library.imports()] == sorted([*self.replays, *self.tables])[::-1]
        replayed = {game(number) for numbers in self.replays.values() for number in numbers}
        assert all(bool(r["replay"]) == ((r["time_s"], r["started_at"]) in replayed) for r in runs.values())


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(
    max_examples=SEQUENCES or 40,
    stateful_step_count=12,
    derandomize=not SEQUENCES,
    phases=[Phase.generate],  # shrinking takes minutes, and a dozen steps can be read as they are
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
