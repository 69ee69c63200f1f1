"""Any sequence of imports, corrections, owners, marks, removals, undos, merges and syncs, beside a model.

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
SHARED = range(5, 8)
"""Replays that the user and a rival both have, under one name."""


def game(number, day_first=True):
    """A game is its time and its start. Read month first, a row is of another day, and so another game."""
    day, month = (number, 6) if day_first else (6, number)
    return 10.0 + number, datetime(2025, month, day, 12)


REPLAYS = {number: as_bytes(win(*game(number))) for number in (*GAMES, *SHARED)}


MARKS = st.sampled_from(
    [{"counted": False}, {"counted": True}, {"note": "a"}, {"note": ""}, {"counted": False, "note": "b"}]
)


def own_table(rows):
    lines = (f"Beginner,{10 + number}.00,0{number}/06/2025 12:00:00\n" for number in GAMES[:rows])
    return "".join(["Level,Time,Date\n", *lines]).encode()


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.library = Library(self.folder / "library")
        self.replays = {}  # by import's source: the games
        self.tables = {}  # by import's source: how many rows, and the order of day and month
        self.is_rivals = {}  # by import's source and shared game, oldest first
        self.removed = set()
        self.on_their_way = []  # the other computer's commits, each with its source and games
        self.old_table = None
        self.marks = []  # oldest first: the game, what was said, and the source that it came with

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

    def files(self, numbers):
        return self.source({f"{n}.json": REPLAYS[n] for n in numbers})

    def import_id(self, source):
        return next(past.id for past in self.library.imports() if past.source == source)

    def rivals_games(self):
        """A game is whose the first import that has it says."""
        return {n for n in SHARED if next((is_ for (_, m), is_ in self.is_rivals.items() if m == n), False)}

    def here(self, number):
        return next((r for r in stored(self.library).values() if r["time_s"] == game(number)[0]), None)

    @rule(numbers=st.sets(st.sampled_from(GAMES), min_size=1))
    def import_replays(self, numbers):
        self.library.add(folder := self.files(numbers))
        self.replays[str(folder)] = numbers

    @rule(numbers=st.sets(st.sampled_from(SHARED), min_size=1), rival=st.booleans())
    def import_shared_replays(self, numbers, rival):
        self.library.add(folder := self.files(numbers), rival=rival)
        self.replays[str(folder)] = numbers
        self.is_rivals |= {(str(folder), n): rival for n in numbers}

    def give(self, numbers, rival):
        self.is_rivals |= {key: rival for key in self.is_rivals if key[1] in numbers}

    @precondition(lambda self: self.is_rivals)
    @rule(data=st.data(), rival=st.booleans())
    def give_an_import(self, data, rival):
        source, _ = list(self.is_rivals)[data.draw(st.integers(0, len(self.is_rivals) - 1))]
        first = {n: s for s, n in reversed(self.is_rivals)}
        claimed = {
            n for n in self.replays[source] & self.rivals_games() if self.here(n) and first[n] != source
        }
        self.library.give_import(self.import_id(source), rival=rival)
        self.give(() if rival else claimed, False)
        self.is_rivals |= {key: rival for key in self.is_rivals if key[0] == source}

    @rule(number=st.sampled_from(SHARED), rival=st.booleans())
    def give_a_game(self, number, rival):
        if run := self.here(number):
            self.library.give(run["id"], rival=rival)
            self.give([number], rival)

    @rule(
        owners=st.dictionaries(st.sampled_from(SHARED), st.booleans(), min_size=1),
        undone=st.sampled_from(GAMES),
        said=MARKS,
    )
    def merge_a_library(self, owners, undone, said):
        other = Library(tempfile.mkdtemp(dir=self.folder))
        other.undo_import(other.add(self.files([undone])).import_id)
        for number, rival in owners.items():
            other.add(self.files([number]), rival=rival)
        self.marks.append((self.marked(other, 0, said), said, str(other.folder)))
        assert self.library.add(other.folder).errors == []
        self.replays[str(other.folder)] = set(owners)
        self.is_rivals |= {(str(other.folder), n): rival for n, rival in owners.items()}

    @precondition(lambda self: self.library.disk.files.exists())
    @rule(numbers=st.sets(st.sampled_from(GAMES), min_size=1))
    def import_on_the_other_computer(self, numbers):
        other, before = self.other_computer()
        other.add(folder := self.files(numbers))
        (commit,) = set(other.disk.files.iterdir()) - before
        self.on_their_way.append((commit, str(folder), numbers))

    def other_computer(self):
        other = Library(shutil.copytree(self.library.folder, Path(tempfile.mkdtemp(dir=self.folder), "copy")))
        return other, set(other.disk.files.iterdir())

    def marked(self, library, place, said):
        run = list(stored(library).values())[place % len(library)]
        library.mark(run["id"], **said)
        return run["time_s"], run["started_at"]

    @precondition(lambda self: len(self.library))
    @rule(place=st.integers(0, 9), said=MARKS, is_here=st.booleans())
    def mark_on_either_computer(self, place, said, is_here):
        library, before = (self.library, None) if is_here else self.other_computer()
        self.marks.append((self.marked(library, place, said), said, None))
        for commit in () if is_here else set(library.disk.files.iterdir()) - before:
            shutil.copy(commit, self.library.disk.files / f"{commit.stem} ({len(self.marks)}).zip")

    @precondition(lambda self: self.on_their_way)
    @rule(takes_the_name=st.booleans())
    def a_commit_arrives_late(self, takes_the_name):
        commit, source, numbers = self.on_their_way.pop()
        self.replays[source] = numbers
        place = self.library.disk.files / commit.name
        clashing = place.with_stem(f"{place.stem} ({Path(source).name})")
        if place.exists() and takes_the_name:
            place.rename(clashing)
        shutil.copy(commit, clashing if place.exists() else place)

    def a_commit(self, data):
        commits = sorted(self.library.disk.files.glob("??????.zip"))
        return commits[data.draw(st.integers(0, 99)) % len(commits)]

    @precondition(lambda self: self.library.disk.files.exists())
    @rule(data=st.data())
    def a_commit_is_doubled(self, data):
        shutil.copy(commit := self.a_commit(data), commit.with_stem(f"{commit.stem} (copy)"))

    @precondition(lambda self: self.library.disk.files.exists())
    @rule(data=st.data(), is_rebuilt=st.booleans())
    def a_commit_is_lost_for_a_while(self, data, is_rebuilt):
        before, commit = self.holdings(), self.a_commit(data)
        commit.rename(self.folder / "away")
        if is_rebuilt:
            self.library.rebuild()
        assert self.holdings() == before
        (self.folder / "away").rename(commit)

    def holdings(self):
        return {id: (run["time_s"], run["owner"]) for id, run in stored(self.library).items()}

    @precondition(lambda self: self.library.disk.files.exists())
    @rule()
    def an_older_table_is_copied_back(self):
        older, self.old_table = self.old_table, self.library.disk.table.read_bytes()
        self.library.disk.table.write_bytes(older or self.old_table)

    @rule(rows=st.sampled_from(GAMES), day_first=st.booleans())
    def import_or_correct_the_table(self, rows, day_first):
        summary = self.library.add(folder := self.source({"own.csv": own_table(rows)}), day_first=day_first)
        assert summary.errors == []
        if summary.import_id:
            self.tables[str(folder)] = rows, day_first
        else:  # an old copy, which a fuller one has replaced
            assert (rows, day_first) in self.tables.values()
            assert max(self.tables.values())[0] > rows

    @precondition(lambda self: self.replays or self.tables)
    @rule(data=st.data())
    def undo(self, data):
        sources = [*self.replays, *self.tables]
        source = sources[data.draw(st.integers(0, len(sources) - 1))]
        self.library.undo_import(self.import_id(source))
        (self.replays if source in self.replays else self.tables).pop(source)
        self.is_rivals = {key: rival for key, rival in self.is_rivals.items() if key[0] != source}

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
        imports = self.library.imports()
        assert sorted(past.source for past in imports) == sorted([*self.replays, *self.tables])
        assert len({past.id for past in imports}) == len(imports)
        rivals = {(run["time_s"], run["started_at"]) for run in runs.values() if run["rival"]}
        assert rivals == set(map(game, self.rivals_games())) - self.removed
        for run in runs.values():
            state = {"counted": True, "note": ""}
            for marked, said, source in self.marks:
                if marked == (run["time_s"], run["started_at"]) and source in (None, *self.replays):
                    state |= said
            assert (run["counted"], run["note"]) == (state["counted"], state["note"] or None)
        replayed = {game(number) for numbers in self.replays.values() for number in numbers}
        assert all(bool(r["replay"]) == ((r["time_s"], r["started_at"]) in replayed) for r in runs.values())


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(
    max_examples=SEQUENCES or 20,
    stateful_step_count=14,
    derandomize=not SEQUENCES,
    phases=[Phase.generate],  # shrinking takes minutes, and a dozen steps can be read as they are
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
