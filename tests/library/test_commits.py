"""No crash, rival process or full disk loses a game."""

import errno
import itertools
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from speedstats import Library, SpeedstatsError
from tests.library.dying import KILLED, die_at
from tests.library.games import CLOCKLESS, NOON, as_bytes, folder_of, history, row, stored, times, win, wins

WAITING_IMPORT = """
import sys
from pathlib import Path
from speedstats import Library

print(flush=True)
input()
print(sum(Library().add(path).added for path in sorted(Path(sys.argv[1]).iterdir())))
"""


def assert_a_rerun_completes(library, games, expected):
    assert library.add(games).errors == []
    assert times(library) == expected
    assert [path.name for path in library.disk.table.parent.iterdir()] == ["runs.parquet"]
    after = stored(library)
    library.disk.table.unlink()
    assert stored(library) == after


@pytest.mark.parametrize("held", [[], [1, 2]], ids=["new", "filled"])
def test_an_import_killed_at_any_step_loses_nothing(tmp_path, held):
    games = folder_of(tmp_path / "games", wins(2, 3, 4))
    folder_of(tmp_path / "held", wins(*held))
    for step in itertools.count():
        library = Library(tmp_path / str(step))
        library.add(tmp_path / "held" / name for name in wins(*held))
        before = stored(library)
        code = die_at(step, library, games)
        if code == 0:
            break
        assert code == KILLED
        opened = stored(Library(shutil.copytree(library.folder, tmp_path / f"copy{step}")))
        assert {id: opened[id] for id in before} == before
        assert_a_rerun_completes(library, games, sorted({*held, 2, 3, 4}))
    assert step >= (6 if held else 9)  # the originals and the table, and a new library's settings


def test_two_imports_at_once_store_each_game_once(library, tmp_path):
    folders = folder_of(tmp_path / "a", wins(*range(10, 30))), folder_of(tmp_path / "b", wins(*range(15, 35)))
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    children = [subprocess.Popen([sys.executable, "-c", WAITING_IMPORT, f], **pipes) for f in folders]
    for child in children:
        child.stdout.readline()
    for child in children:
        child.stdin.write(b"\n")
        child.stdin.flush()
    assert sum(int(child.communicate(timeout=120)[0]) for child in children) == 25
    assert_a_rerun_completes(library, folders[0], list(range(10, 35)))


@pytest.mark.parametrize("held", [[], [1, 2]], ids=["new", "filled"])
@pytest.mark.parametrize("call", ["open", "fsync", "replace", "mkdir"])
def test_a_full_disk_at_any_write_is_a_clear_error_and_loses_nothing(tmp_path, monkeypatch, call, held):
    games = folder_of(tmp_path / "games", wins(2, 3, 4))
    folder_of(tmp_path / "held", wins(*held))
    owner = os if call == "fsync" else Path
    real, refused = getattr(owner, call), 0

    def filling(*args, **options):
        nonlocal room
        if call != "open" or "wb" in args:
            room -= 1
            if room < 0:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        return real(*args, **options)

    for step in itertools.count():
        library, room = Library(tmp_path / str(step)), step
        library.add(tmp_path / "held" / name for name in wins(*held))
        before, failure = stored(library), None
        with monkeypatch.context() as patch:
            patch.setattr(owner, call, filling)
            try:
                library.add(games)
            except SpeedstatsError as error:
                failure = str(error)
        if failure:
            refused += 1
            assert "the disk is full" in failure
            assert {id: stored(library)[id] for id in before} == before
            assert not (library.folder / "draft").exists()
        else:
            assert times(library) == sorted({*held, 2, 3, 4})
        assert_a_rerun_completes(library, games, sorted({*held, 2, 3, 4}))
        if room >= 0:
            break
    assert refused >= 2


def test_a_table_that_windows_holds_open_is_waited_for(library, monkeypatch):
    library.add(win(1))
    replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def busy(draft, target):
        if refusals and target == library.disk.table:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", busy)
    library.add(win(2))
    assert (times(library), refusals) == ([1, 2], [])


CHANGES = {
    "undo": "library.undo_import(2)",
    "restore": "library.restore()",
    "correct": "library.add(games + '/own.csv', day_first=True)",
    "grow": "library.add(games + '/grown')",
    "join": "library.add(games + '/slow clock.json')",
    "rival": "library.add(games + '/rival.json', rival=True)",
    "zone": "library.rebuild(zone='Asia/Tokyo')",
    "upgrade": "library.remove('pb:beginner')",
}


@pytest.fixture
def changing(tmp_path, name):
    """A library, the files for a change to it, and what it holds before and after that change."""
    files = {
        "own.csv": b"Level,Time,Date\nExpert,61.5,01/02/2025\n",
        "stats.csv": history(row(7, clicks=2)),
        "grown/stats.csv": history(row(7, clicks=2), row(8)),
        "slow clock.json": as_bytes(win(7, CLOCKLESS)),
        "rival.json": as_bytes(win(1, NOON, "Simulated Bo")),
    }
    games, library = folder_of(tmp_path / "games", files), Library(tmp_path / "start")
    if name == "upgrade":
        shutil.copytree(Path(__file__).parents[1] / "fixtures" / "library_v1", library.folder)
    else:
        library.add(games / "own.csv", day_first=False)
        library.add(games / "stats.csv", win(3), win(4), as_bytes(win(5, utc_offset_min=0), "evf"))
        library.remove("pb:beginner")
    whole = Library(shutil.copytree(library.folder, tmp_path / "whole"))
    exec(CHANGES[name], {"library": whole, "games": str(games)})
    assert state(whole) != state(library)
    return library, games, [state(library), state(whole)]


def state(library):
    return list(stored(library).values()), library.rivals


def assert_before_or_after(library, states):
    library.add(b"Level,Time\nBeginner,99\n")  # any writer finishes what was cut off
    library.undo_import(library.imports()[0].id)
    assert (found := state(library)) in states
    library.disk.table.unlink()
    assert [run["id"] for run in state(library)[0]] == [run["id"] for run in found[0]]


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_killed_at_any_step_is_made_whole_or_not_at_all(tmp_path, changing, name):
    start, games, states = changing
    for step in itertools.count():
        library = Library(shutil.copytree(start.folder, tmp_path / str(step)))
        code = die_at(step, library, games, CHANGES[name])
        assert_before_or_after(library, states[1:] if code == 0 else states)
        if code != KILLED:
            break
    assert (code, step >= 6) == (0, True)


@pytest.mark.parametrize("name", CHANGES)
def test_a_change_that_meets_a_full_disk_is_made_whole_or_not_at_all(tmp_path, changing, name, monkeypatch):
    (start, games, states), fsync = changing, os.fsync

    def filling(handle):
        if next(writes) >= step:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        fsync(handle)

    for step in itertools.count():
        library, writes = Library(shutil.copytree(start.folder, tmp_path / str(step))), itertools.count()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", filling)
            try:
                exec(CHANGES[name], {"library": library, "games": str(games)})
                break
            except SpeedstatsError as error:
                failure = str(error)
        assert "the disk is full" in failure
        assert_before_or_after(library, states)
    assert (state(library), step >= 2) == (states[1], True)
