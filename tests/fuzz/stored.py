"""A small library with one of everything that is stored, and each of its files as a target."""

import atexit
import io
import os
import random
import shutil
import tempfile
import zipfile
from contextlib import redirect_stderr, redirect_stdout
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import speedstats as ss
from speedstats.cli import run
from speedstats.coaching.drills import choice
from speedstats.contests.store import ContestSettings, new_contest
from speedstats.library import originals
from speedstats.library.practice import Round, Sheet
from tests.contests.entries import RULES, cup, game
from tests.library import games
from tests.support import at, left, run_of


class Made(NamedTuple):
    library: Path
    names: dict[str, str]
    """What is different in each such library, by the word that stands for it in a command or a request."""


@cache
def sandbox():
    """Nothing that the fuzzer does may touch a file outside this folder."""
    folder = Path(tempfile.mkdtemp(prefix="speedstats-fuzz-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def _fill_journal(library):
    """With every kind of entry. It gives the id of a removed game."""
    lost = run_of([".*.*.", ".....", "....."], at(0, left(0, 2)), at(900, left(1, 0)), started_at=games.NOON)
    rows = [games.row(seconds, games.NOON - timedelta(days=seconds)) for seconds in (3, 4)]
    files = {f"{n}.json": games.as_bytes(game(n, "Ada" if n else "Ada G1")) for n in range(3)}
    folder = games.folder_of(sandbox() / "games", files | {"lost.json": games.as_bytes(lost)})
    for count in (1, 2):
        (folder / "stats_csv.csv").write_bytes(games.history(*rows[:count]))
        library.add(folder)
    library.add(game(3, "Bo"), rival=True)
    library.undo_import(library.add(games.win(9)).import_id)
    library.restore(*library.remove("last"))
    library.join_names("Ada", "Ada G1")
    library.part_names("Ada", "Bo")
    library.mark_mine("Ada")
    library.add(games.win(8, games.NOON + timedelta(days=1), "Ada"))
    (gone,) = library.remove("last")
    library.add(folder)
    return gone


def _practise(library, lost):
    spot = choice.from_loss(ss.review(library.read(lost)), lost, random.Random(0)).spot
    sheet, day = Sheet(library.disk), datetime(2025, 3, 2, tzinfo=UTC)
    sheet.add(Round(day, "1-1", False, 2500, spot=spot, turn=3))
    sheet.add(Round(day + timedelta(1), "1-1", True, 900, spot=spot, turn=5))
    sheet.add(Round(day + timedelta(1), "aim", True, None))
    ss.work_on("path", library=library, games=2)
    shutil.rmtree(library.disk.clicks, ignore_errors=True)  # so that one file will have every game


@cache
def made():
    library = ss.Library(sandbox() / "made")
    gone = _fill_journal(library)
    change = library.mark_rivals("Bo")
    runs = library.runs(mine=True).dropna(subset="replay")
    (lost,), won = runs["id"][runs["result"] == "lost"], list(runs["id"][runs["result"] == "won"])
    _practise(library, lost)
    ss.save_ranking(
        b"Name,Beginner,Intermediate,Expert\nCy,2,12,41\nDi,3,15,52\nEd,9,30,99\n", "club", library
    )
    entries, rules = cup(sandbox(), ada=[game(0), game(1)], bo=[game(1, "Bo G1"), game(2, "Bo")])
    kept = new_contest(library.disk, ContestSettings("Cup", "own", RULES, "G1", "2025", "2025-03-31"))
    shutil.copytree(entries, kept.entries, dirs_exist_ok=True)
    contest = ss.contest(entries, rules=rules, token="G1", library=library)
    contest.exclude("ada.zip!2.avf", reason="copied").admit("bo.zip!2.avf", reason="asked")
    library.click_table()  # these fill the caches
    ss.with_clicks_above_least(library.runs("beginner", mine=True), library=library)
    with patch.object(originals, "_WORTH_CACHING", 1):
        library.imports()
    names = {"WON": won[0], "OTHER": won[1], "LOST": lost, "CONTEST": kept.id, "RULES": str(rules)}
    names |= {"CHANGE": str(change.id), "SENT": contest.find("ada.zip!2.avf")[1].id, "ENTRIES": str(entries)}
    return Made(
        library.folder,
        names | {"GONE": gone, "GAMES": str(sandbox() / "games"), "ELSEWHERE": str(sandbox() / "elsewhere")},
    )


def fresh_library():
    """Always in the same place, so that an app can run on it."""
    shutil.rmtree(folder := sandbox() / "library", ignore_errors=True)
    return ss.Library(shutil.copytree(made().library, folder))


def filled_in(text):
    for word, name in made().names.items():
        text = text.replace(word, name)
    return text


def command(line, library):
    """What it prints, and whether it found no fault with anything."""
    words = [*map(filled_in, line.split()), "--library", str(library.folder)]
    out, err = io.StringIO(), io.StringIO()
    with patch.dict(os.environ, SPEEDSTATS_DEBUG="1"), redirect_stdout(out), redirect_stderr(err):
        status = run(words)
    assert status == 0 or "error: " in err.getvalue(), f"{line} fails and does not say why"
    return out.getvalue().encode(), status == 0


class Store(NamedTuple):
    """A kind of stored file, and what reads it."""

    pattern: str
    commands: tuple[str, ...]
    pages: tuple[str, ...] = ()

    def path(self, folder):
        return min(folder.glob(self.pattern))

    def read(self, folder):
        return self.path(folder).read_bytes()

    def write(self, folder, data):
        self.path(folder).write_bytes(data)


class Journal(Store):
    """The manifests, a line each. They are put back whole, as the zips' checksums would hide any damage."""

    def read(self, folder):
        return b"\n".join(_members(path)["manifest.json"] for path in sorted(folder.glob(self.pattern)))

    def write(self, folder, data):
        for path, line in zip(sorted(folder.glob(self.pattern)), data.split(b"\n"), strict=False):
            members = {name: line if "manifest" in name else old for name, old in _members(path).items()}
            path.write_bytes(games.zipped(members))


class OtherLibrary(Journal):
    """It is damaged beside an empty one, which is to import it."""

    def write(self, folder, data):
        shutil.rmtree(other := sandbox() / "elsewhere", ignore_errors=True)
        super().write(folder.rename(other), data)


class OldLibrary(Journal):
    """One that a release made, which is damaged before it is migrated. The pattern names its fixture."""

    def read(self, folder):
        return _JOURNAL.read(_FIXTURES / self.pattern)

    def write(self, folder, data):
        shutil.rmtree(folder)
        _JOURNAL.write(shutil.copytree(_FIXTURES / self.pattern, folder), data)


def _members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


_FIXTURES, _JOURNAL = Path(__file__).parents[1] / "fixtures", Journal("files/*.zip", ())
_CONTEST = "/contest/CONTEST"
STORES = {
    "journal": Journal(
        "files/*.zip", ("imports", "import GAMES", "imports --undo 1", "rebuild", "players"), ("/library",)
    ),
    "other_library": OtherLibrary("files/*.zip", ("import ELSEWHERE", "imports", "rebuild", "players")),
    "library_1": OldLibrary("library_v1", ("runs", "imports", "rebuild")),
    "library_2": OldLibrary("library_v2_whole", ("runs", "imports", "rebuild", "practice")),
    "rounds": Store(
        "practice/*.jsonl",
        ("practice --details", "practice --json"),
        ("/drill/history", "/drill?kind=due&seed=1"),
    ),
    "focus": Store("practice/choices.json", ("practice --details", "practice --json"), ("/today/practice",)),
    "decisions": Store(
        "rankings/contests/decisions.json",
        ("contest ENTRIES --rules RULES --token G1 --details",),
        (f"{_CONTEST}/games/SENT", f"{_CONTEST}/results.xlsx", f"{_CONTEST}/results.html"),
    ),
    "contests": Store(
        "rankings/contests/*/contest.json", (), ("/contest", _CONTEST, f"{_CONTEST}/results.xlsx")
    ),
    "saved_rankings": Store("rankings/club.json", ("rank", "rank --json")),
}
# A damaged cache must change no answer.
CACHES = {
    "click_table": Store("clicks/*.parquet", ("coach --json", "practice --json")),
    "least_cache": Store("cache/least-clicks-*/*", ("bests --metric clicks_above_least --all --json",)),
    "journal_cache": Store("cache/commits", ("imports --json",)),
    "seen_cache": Store("cache/seen/*", ("import GAMES --json",)),
}
