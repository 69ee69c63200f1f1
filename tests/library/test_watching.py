import errno
import os
import threading

import pytest

from speedstats.library import watching
from tests.library.games import as_bytes, counts, folder_of, times, win, wins


@pytest.fixture
def watch(library, tmp_path):
    """Starts watching `tmp_path`. A watch that sees nothing ends, so that no test hangs."""
    stop = threading.Event()
    timer = threading.Timer(60, stop.set)
    timer.start()
    summaries = library.watch(tmp_path, stop=stop)
    yield summaries
    timer.cancel()
    summaries.close()


def test_what_is_there_comes_first_and_then_each_new_replay(library, tmp_path, watch):
    folder_of(tmp_path, wins(5))
    assert counts(next(watch)) == (1, 0, 0, 0)
    folder_of(tmp_path, {"shot.png": b"\x89PNG"} | wins(4))
    assert next(watch).new_bests[0]["time_s"] == 4
    assert times(library) == [4, 5]


@pytest.mark.parametrize("format", ["rawvf", "evf"])
def test_a_half_written_replay_is_waited_for(library, tmp_path, watch, monkeypatch, format):
    data, path, is_whole = as_bytes(win(2), format), tmp_path / f"new.{format}", watching._is_whole
    verdicts = []

    def finish_once_looked_at(name):
        verdicts.append(is_whole(name))
        if len(verdicts) == 1:
            path.write_bytes(data)
        return verdicts[-1]

    monkeypatch.setattr(watching, "_is_whole", finish_once_looked_at)
    assert counts(next(watch)) == (0, 0, 0, 0)
    path.write_bytes(data[: data.rindex(b"\n", 0, -1) + 1] if format == "rawvf" else data[:-12])
    assert counts(next(watch)) == (1, 0, 0, 0)
    assert verdicts == [False, True]
    assert library.find("last")["result"] == "won"


def test_a_replay_that_stays_broken_is_reported(tmp_path, watch, monkeypatch):
    monkeypatch.setattr(watching, "_PATIENCE_S", 0)
    next(watch)
    (tmp_path / "cut.evf").write_bytes(as_bytes(win(2), "evf")[:-12])
    assert "cut.evf" in str(next(watch).errors[0])


def test_a_replay_that_was_read_half_written_gives_way_to_the_whole(library, tmp_path, watch, monkeypatch):
    monkeypatch.setattr(watching, "_PATIENCE_S", 0)
    data, path = as_bytes(win(2), "rawvf"), tmp_path / "new.rawvf"
    next(watch)
    path.write_bytes(data[: data.rindex(b"\n", 0, -1) + 1])
    next(watch)
    assert library.find("last")["result"] == "unfinished"
    path.write_bytes(data)
    next(watch)
    assert list(library.runs()["result"]) == ["won"]


def test_a_replay_that_met_a_full_disk_is_tried_again(library, tmp_path, watch, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(watching, "_RETRY_S", 0)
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
