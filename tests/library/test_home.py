"""The library's place on Windows. The Microsoft Store's Python is simulated by the folders that it makes."""

import itertools
import shutil
import sys

import pytest

from speedstats import Library
from tests.library.dying import KILLED, die_at
from tests.library.games import snapshot, times, win

PRIVATE = "Packages/PythonSoftwareFoundation.Python.3.12_qbz5n2kfra8p0/LocalCache/Local/speedstats"


@pytest.fixture
def local(tmp_path, monkeypatch):
    monkeypatch.delenv("SPEEDSTATS_LIBRARY")
    monkeypatch.setattr("speedstats.library.home._is_windows", lambda: True)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path / "AppData/Local"))
    return tmp_path / "AppData/Local"


def old_library(folder, *seconds):
    library = Library(folder)
    for time in seconds:
        library.add(win(time))
    library.disk.practice.mkdir()
    (library.disk.practice / "rounds.jsonl").write_bytes(b"\n")
    return library


def test_it_is_in_the_profile_folder(local, tmp_path):
    Library().add(win(2))
    assert (times(Library(tmp_path / "speedstats")), local.exists()) == ([2], False)


@pytest.mark.parametrize("place", ["speedstats", PRIVATE])
def test_an_old_library_is_brought_over_and_outlives_its_python(local, place):
    files = snapshot(old_library(local / place, 2, 3).folder)
    assert times(Library()) == [2, 3]
    assert snapshot(local / place) == files
    shutil.rmtree(local)
    assert (times(Library()), (Library().disk.practice / "rounds.jsonl").exists()) == ([2, 3], True)


def test_it_is_brought_over_once(local):
    old_library(local / "speedstats", 2, 3)
    Library().undo_import(2)
    assert times(Library()) == [2]


def test_a_library_that_the_stores_python_went_on_with_is_whole(local):
    old = old_library(local / "speedstats", 2, 3)
    for name in ("files/000002.zip", "runs/runs.parquet"):
        (local / PRIVATE / name).parent.mkdir(parents=True)
        (old.folder / name).rename(local / PRIVATE / name)
    assert (Library().rebuild(), times(Library())) == ([], [2, 3])


@pytest.mark.skipif(sys.platform != "linux", reason="only a forked process keeps the simulation")
def test_a_kill_at_any_point_loses_nothing(local, tmp_path):
    old = old_library(local / PRIVATE, 2, 3)
    for step in itertools.count():
        status = die_at(step, old, "", "type(library)()")
        assert (times(Library()), (Library().disk.practice / "rounds.jsonl").exists()) == ([2, 3], True)
        shutil.rmtree(tmp_path / "speedstats")
        if status != KILLED:
            break
    assert (status, step > 10) == (0, True)


def test_the_libraries_of_two_pythons_become_one(local):
    old_library(local / "speedstats", 2, 3)
    old_library(local / PRIVATE, 3, 4)
    assert (times(Library()), len(Library().imports())) == ([2, 3, 4], 3)
