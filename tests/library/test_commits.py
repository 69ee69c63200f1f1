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
from tests.library.games import folder_of, stored, times, win, wins

# Dies at the given step. Each file that is written has three: half there, whole, and in its place.
DYING_IMPORT = """
import itertools, os, stat, sys
from pathlib import Path
from speedstats import Library

steps, fsync, replace = itertools.count(), os.fsync, Path.replace

def step(last_act=lambda: None):
    if next(steps) == int(sys.argv[3]):
        last_act()
        os._exit(9)

def dying_fsync(handle):
    if stat.S_ISREG(os.fstat(handle).st_mode):
        step(lambda: os.ftruncate(handle, os.fstat(handle).st_size // 2))
    fsync(handle)

def dying_replace(draft, target):
    step()
    replace(draft, target)
    step()

os.fsync, Path.replace = dying_fsync, dying_replace
Library(sys.argv[1]).add(sys.argv[2])
"""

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
    for step in itertools.count():
        library = Library(tmp_path / str(step))
        library.add(map(win, held))
        before = stored(library)
        child = subprocess.run([sys.executable, "-c", DYING_IMPORT, library.folder, games, str(step)])
        if child.returncode == 0:
            break
        assert child.returncode == 9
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
        library.add(map(win, held))
        before, failure = stored(library), None
        with monkeypatch.context() as patch:
            patch.setattr(owner, call, filling)
            try:
                library.add(games)
            except SpeedstatsError as error:
                failure = str(error)
        if failure:
            refused += 1
            assert "free some disk space" in failure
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
