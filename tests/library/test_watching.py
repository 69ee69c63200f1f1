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
