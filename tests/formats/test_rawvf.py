from datetime import datetime

import pytest

from speedstats import read
from tests.formats.games import named, outcome, refusal
from tests.library.games import as_bytes

TEXT = """RawVF_Version: Rev6.1
Player: Ada: the first
Width: 3
Height: 2
Mines: 1
Board:
*00
000
Events:
0.000 start
0.00 lc 3 1 (40 8)
0.00 lr 3 1 (40 8)
number0 3 1

0.641 Solved 3BV: 1 of 2
0.7 sx 4
1.001 lc (8 24) (l)
1.005 lr 9 9 (8 24)
won
"""


def with_header(line):
    return TEXT.replace("Board:", f"{line}\nBoard:").encode()


def test_only_pixels_of_mouse_lines_count():
    run = read(TEXT.encode())
    assert (run.board.rows(), run.player) == (["*..", "..."], "Ada: the first")
    assert named(run)[2:] == [(1001, "left_down", 8, 24), (1005, "left_up", 8, 24)]
    assert outcome(run)[:2] == ("won", 1005)


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("Events:\n", ""),
        TEXT.replace("RawVF_Version: Rev6.1\n", "\n"),
        TEXT.replace("Mines: 1", "Skin: x\r"),
        TEXT.replace("Width: 3", "  WIDTH :3 "),
        TEXT.replace("1.005", "1,005"),
    ],
)
def test_dialects_read_alike(text):
    assert read(text.encode()) == read(TEXT.encode())


def test_negative_times_and_pixels_shift_and_mark_toggle():
    run = read(TEXT.replace("0.000 start", "-0.25 mv 0 0 (-3 -20)\n-0.2 sc (1 1)\n-0.1 mt").encode())
    assert named(run)[:2] == [(-250, "move", -3, -20), (-200, "shift_left_down", 1, 1)]
    assert named(run)[2][:2] == (-100, "toggle_marks")


@pytest.mark.parametrize(
    ("line", "field", "value"),
    [
        ("SquareSize: 64", "cell_size", 64),
        ("Marks: On", "question_marks", True),
        ("QuestionMarks: on", "question_marks", True),
        ("SuperClick: On", "left_chord", True),
        ("Mode: Classic NG", "game_mode", "no_guess"),
        ("Mode: UPK", "game_mode", "known_board"),
        ("Mode: Cheat (hinted)", "game_mode", "assisted"),
        ("Mode: Eff Boards", "game_mode", "other"),
        ("Autoflag: on", "game_mode", "assisted"),
        ("Autoflag: Off", "game_mode", "standard"),
        ("Program: Free\nVersion: R10", "program", "Free R10"),
        ("Program: 元3.2.1", "program", "Metasweeper 3.2.1"),
        (
            "Program: Minesweeper Clone\nRClicks: 4",
            "extra",
            {"claimed": {"right_presses": 4, "result": "won"}},
        ),
        ("Player: Anonymous! Press F5 for Setup", "player", None),
        ("Player: Minesweeper Clone", "player", None),
        ("Player: 双击设置姓名", "player", None),
        ("Player: Anonymous Ada", "player", "Anonymous Ada"),
        ("Time: 1,5\nBBBV: 2", "extra", {"claimed": {"time_s": 1.5, "bbbv": 2, "result": "won"}}),
        ("Timestamp: 3.9.2020.17:00:08:6660", "started_at", datetime(2020, 9, 3, 17, 0, 8, 660_000)),
        ("Timestamp: 2008-01-26 00:40:32", "started_at", datetime(2008, 1, 26, 0, 40, 32)),
        ("Timestamp: 2008-01-?? 00:40:32", "started_at", None),
        ("Timestamp: 1772391851", "utc_only", True),
        ("Mines: 5", "warnings", ('the board has 1 mine, but the file says "5"',)),
    ],
)
def test_header_keys(line, field, value):
    assert getattr(read(with_header(line)), field) == value


@pytest.mark.parametrize(
    ("old", "new", "start"),
    [
        ("1.001 lc", "1.001 zz", 'line 17: "1.001 zz (8 24) (l)" is not a known event'),
        ("1.005", "0.980", "line 18: the time goes back from 1.001 to 0.980 s"),
        ("9 9 (8 24)\nwon\n", "9 9 (8 2", 'line 18: "1.005 lr 9 9 (8 2" does not say where the mouse is'),
        ("*00\n", "*0\n", 'line 7: "*0" is not a row of a board that is 3 wide'),
        ("Board:\n", "", 'header: the file has no "Board:" line'),
        ("Width: 3\n", "", "Width: this line is missing"),
        ("Width: 3", "Width: wide", 'Width: "wide" is not a whole number'),
        ("Width: 3", "Width: 256", "a 256x2 board is larger than the limit"),
        ("Mines: 1", "SquareSize: 0", 'Squaresize: "0" is not a whole number above 0'),
        ("Mines: 1", "Level: Marathon", "Level: speedstats cannot read a marathon"),
    ],
)
def test_fault_is_named_with_its_place(old, new, start):
    assert refusal(TEXT.replace(old, new).encode()).startswith(start)


def test_a_clock_that_slips_back_a_few_ms_stands_still():
    run = read(TEXT.replace("0.7 sx 4", "0.712 mv (9 9)\n0.706 mv (9 10)\n0.709 mv (9 11)").encode())
    assert [event[0] for event in named(run)] == [0, 0, 712, 712, 712, 1001, 1005]


def test_slips_do_not_add_up_to_a_clock_that_runs_backwards():
    slips = "0.715 mv (9 9)\n0.700 mv (9 10)\n0.685 mv (9 11)"
    assert "the time goes back" in refusal(TEXT.replace("0.7 sx 4", slips).encode())


@pytest.mark.parametrize("time", ["Time: 1.005", ""])
def test_a_game_from_the_site_is_stamped_at_its_end_and_moved_only_once(time):
    site = "Program: Minesweeper Online\nURL: https://minesweeper.online/game/77"
    run = read(with_header(f"{site}\nTimestamp: 2025-06-01T00:00:01.000Z\n{time}"))
    assert (run.started_at, run.utc_only) == (datetime(2025, 5, 31, 23, 59, 59, 995_000), True)
    assert read(as_bytes(run, "rawvf")).started_at == run.started_at


def test_what_is_written_has_cells_of_16_px():
    large = (
        TEXT.replace("(40 8)", "(191 0)").replace("(8 24)", "(63 64)").replace("Mines: 1", "SquareSize: 64")
    )
    written = read(as_bytes(read(large.encode()), "rawvf"))
    assert (written.cell_size, [event[2:] for event in named(written)[1:3]]) == (16, [(47, 0), (15, 16)])
    assert outcome(written)[:2] == ("won", 1005)
