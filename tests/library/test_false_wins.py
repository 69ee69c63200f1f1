"""Replays that say they were won."""

import pytest

import speedstats as ss
from speedstats.formats import evf as evf_reader
from tests.formats.evf_files import RECORDS, evf
from tests.formats.games import BOARD, game, patched
from tools.encoders import mvf, rmv

RAWVF = "Width: 8\nHeight: 8\n{}Board:\n" + "\n".join(BOARD.rows()) + "\n0.0 lc (70 70)\n0.0 lr (70 70)\n{}"
# A flag, a left click that chords as saolei.wang writes it, and the click that wins.
LEFT_CHORD = (*RECORDS[:2], (4, 300, 40, 8), (5, 340, 40, 8), (9, 600, 56, 8), (3, 640, 56, 8))
LEFT_CHORD += ((2, 1250, 24, 8), (3, 1300, 24, 8))


def with_moved_mine(data, old, new):
    return patched(data, data.index(bytes(old)), bytes(new))


FALSE_WINS = {
    "evf": evf(4, RECORDS[:-1]),
    "evf, lost": evf(3, (*RECORDS[:2], (2, 90, 8, 8), (3, 99, 8, 8))),
    "rawvf status": RAWVF.format("Status: Won\n", "").encode(),
    "rawvf event": RAWVF.format("", "0.1 won\n").encode(),
    "rmv": with_moved_mine(rmv(game()), (0, 10, 0, 0, 2, 0), (0, 10, 1, 0, 2, 0)),
    "mvf": with_moved_mine(mvf(game(), generation="0.97"), (0, 10, 1, 1, 3, 1), (0, 10, 2, 1, 3, 1)),
}


@pytest.mark.parametrize("kind", FALSE_WINS)
def test_a_false_win_is_named_by_analyze_and_refused_by_an_import(kind, library, tmp_path):
    (file := tmp_path / "game").write_bytes(FALSE_WINS[kind])
    assert "says that the game was won" in ss.analyze(file).warnings[0]
    summary = library.add(file)
    assert "says that the game was won" in str(summary.errors[0])
    assert (summary.added, len(library.runs())) == (0, 0)


def test_a_game_that_states_no_win_is_stored(library):
    assert library.add(evf(4, RECORDS[:-1], summary=0x20)).added == 1


def test_converting_a_false_win_says_so(tmp_path):
    assert "says that the game was won" in ss.write(ss.read(FALSE_WINS["evf"]), tmp_path / "game.rawvf")[0]


def test_a_lone_second_press_is_one_chord_and_leaves_no_button_down():
    played = ss.analyze(evf(4, LEFT_CHORD))
    assert (played.result, played.left_clicks, played.right_clicks, played.chords) == ("won", 2, 1, 1)


@pytest.mark.parametrize(("data", "result"), [(FALSE_WINS["evf"], "unfinished"), (evf(4, LEFT_CHORD), "won")])
def test_what_an_earlier_reader_stored_stays_one_run(data, result, library, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr(evf_reader, "WON", 0x01)
        earlier.setattr(evf_reader, "_is_left_chord", lambda codes: False)
        [id] = library.add(data).ids
    assert list(library.runs()["result"]) == ["unfinished"]
    for _ in range(2):
        again = library.add(data)
        assert (again.ids, again.added, again.errors) == ([id], 0, [])
        assert bool(again.warnings) == (result != "won")
        library.rebuild()
        assert list(library.runs()["result"]) == [result]
