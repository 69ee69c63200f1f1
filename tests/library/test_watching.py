import errno
import os
import shutil
from contextlib import closing
from itertools import islice

import pytest

from speedstats import SpeedstatsError
from tests.library.games import as_bytes, counts, folder_of, times, win, wins
from tests.system import Clock


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def watch(library, tmp_path):
    with closing(library.watch(tmp_path)) as summaries:
        yield summaries


def test_what_is_there_comes_first_and_then_each_new_replay(library, tmp_path, watch):
    folder_of(tmp_path, wins(5))
    assert counts(next(watch)) == (1, 0, 0, 0)
    folder_of(tmp_path, {"shot.png": b"\x89PNG"} | wins(4))
    assert next(watch).new_bests[0]["time_s"] == 4
    assert times(library) == [4, 5]


@pytest.mark.parametrize("format", ["rawvf", "evf"])
def test_a_half_written_replay_is_waited_for(library, tmp_path, watch, clock, format):
    def finish_after_a_while():
        if clock.now > finished_at and path.read_bytes() != data:
            path.write_bytes(data)

    data, path = as_bytes(win(2), format), tmp_path / f"new.{format}"
    assert counts(next(watch)) == (0, 0, 0, 0)
    path.write_bytes(data[: data.rindex(b"\n", 0, -1) + 1] if format == "rawvf" else data[:-12])
    finished_at, clock.on_sleep = clock.now + 5, finish_after_a_while
    assert counts(next(watch)) == (1, 0, 0, 0)
    assert finished_at < clock.now < finished_at + 3
    assert library.find("last")["result"] == "won"


def test_a_table_that_was_just_saved_is_read_in_the_end(tmp_path, watch):
    next(watch)
    folder_of(tmp_path, {"mine.csv": b"Level,Time\nExpert,70.5\n"})
    assert counts(next(watch)) == (1, 0, 0, 0)


def test_a_replay_that_stays_broken_is_reported(tmp_path, watch):
    next(watch)
    (tmp_path / "cut.evf").write_bytes(as_bytes(win(2), "evf")[:-12])
    assert "cut.evf" in str(next(watch).errors[0])


@pytest.mark.parametrize(("status", "stored"), [(b"", ["unfinished"]), (b"Status: won", [])])
def test_a_replay_that_was_read_half_written_gives_way_to_the_whole(library, tmp_path, watch, status, stored):
    data, path = as_bytes(win(2), "rawvf").replace(b"Status: won", status), tmp_path / "new.rawvf"
    next(watch)
    path.write_bytes(data[: data.rindex(b"\n", 0, -1) + 1])
    assert (next(watch).failed, list(library.runs()["result"])) == (1 - len(stored), stored)
    path.write_bytes(data)
    next(watch)
    assert list(library.runs()["result"]) == ["won"]


def test_a_replay_that_met_a_full_disk_is_tried_again(library, tmp_path, watch, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    next(watch)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        folder_of(tmp_path, wins(2))
        assert "the disk is full" in str(next(watch).errors[0])
    assert counts(next(watch)) == (1, 0, 0, 0)


def test_a_watch_is_one_import(library, tmp_path, watch):
    next(watch)
    for seconds in (2, 3):
        folder_of(tmp_path, wins(seconds))
        next(watch)
    assert [(past.source, past.runs) for past in library.imports()] == [(str(tmp_path), 2)]


def test_files_that_come_together_are_one_commit(library, tmp_path, watch):
    next(watch)
    folder_of(tmp_path, wins(2, 3, 4))
    folder_of(tmp_path / "new" / "deep", wins(5, 6))
    folder_of(tmp_path / ".hidden", wins(7))
    assert counts(next(watch)) == (5, 0, 0, 0)
    assert len(list(library.disk.files.glob("*.zip"))) == 1


def test_a_slow_copy_is_one_commit(tmp_path, watch, clock):
    left = list(range(2, 12))
    next(watch)
    clock.on_sleep = lambda: left and folder_of(tmp_path, wins(left.pop()))
    assert counts(next(watch)) == (10, 0, 0, 0)


@pytest.mark.parametrize("take_away", [shutil.rmtree, lambda folder: folder.rename(f"{folder} old")])
def test_a_folder_is_missing_until_it_is_made_again(library, tmp_path, take_away):
    folder_of(folder := tmp_path / "replays", wins(5))
    watch = library.watch(folder)
    next(watch)
    take_away(folder)
    gone = next(watch)
    assert [error.file for error in gone.missing] == [str(folder)] and "not there" in gone.warnings[0]
    folder_of(tmp_path / "replays old", wins(9))
    folder_of(folder, wins(4))
    assert next(watch).missing == []
    assert counts(next(watch)) == (1, 0, 0, 0)
    shutil.rmtree(folder)
    folder_of(folder, wins(3))  # too quickly to be missed
    assert counts(next(watch)) == (1, 0, 0, 0)
    assert [(past.source, past.runs) for past in library.imports()] == [(str(folder), 3)]


def test_a_mistyped_folder_is_not_waited_for(library, tmp_path):
    with pytest.raises(SpeedstatsError, match="no such folder"):
        next(library.watch(tmp_path / "replys"))


def test_each_folder_is_one_import_however_it_is_named(library, tmp_path):
    a, b = tmp_path / "a", tmp_path / "b"
    for seconds, folders in ((2, (a, b)), (4, (b, a / ".." / "a"))):
        folder_of(a, wins(seconds))
        folder_of(b, wins(seconds + 1))
        assert [summary.added for summary in islice(library.watch(*folders), 2)] == [1, 1]
    assert [(past.source, past.runs) for past in library.imports()] == [(str(b), 2), (str(a), 2)]


@pytest.mark.parametrize("at_first", [False, True])
@pytest.mark.parametrize("later", [False, True])
def test_a_folder_that_changed_hands_stays_one_import(library, tmp_path, at_first, later):
    folder_of(tmp_path, wins(2))
    library.give_import(next(library.watch(tmp_path, rival=at_first)).import_id, rival=not at_first)
    folder_of(tmp_path, wins(3))
    next(library.watch(tmp_path, rival=later))
    assert [(past.runs, past.mine) for past in library.imports()] == [(2, 2 if at_first else 0)]
