import re
from itertools import accumulate

import speedstats as ss
from speedstats.analysis.judging import BLOCK, LEFT, MIDDLE, NO_CELL, ONE_CELL, RIGHT
from speedstats.replay.frames import frames
from speedstats.replay.marks import button_timings
from tests.replay.viewing import marks, viewer_data
from tests.support import (
    at,
    left,
    left_down,
    left_up,
    measure,
    middle_down,
    middle_up,
    move,
    one_five,
    right,
    right_down,
    right_up,
    whole_left,
)

BOARD = ["*.*", "...", "*.."]
ROW = ["*...", "....", "*.*."]


def summed(table):
    return {name: list(accumulate(column)) for name, column in table.items()}


def last_board(data):
    cells = ["_"] * (data["width"] * data["height"])
    for cell, look in zip(summed(data["changes"])["cell"], data["looks"], strict=True):
        cells[cell] = look
    return "".join(cells)


def last_view(game):
    """A win flags the mines that were left."""
    return [re.sub("[_?]", "#", row) if game.result == "won" else row for row in game.view()]


def shown(game):
    return viewer_data(game)["run"]


def test_changes_follow_a_mark_through_flag_and_question():
    data = shown(measure(BOARD, left(1, 1), *[right(0, 0)] * 3, question_marks=True))
    assert data["looks"] == "3#?_"
    assert summed(data["changes"]) == {"click": [0, 1, 2, 3], "cell": [4, 0, 0, 0]}


def test_a_loss_uncovers_mines_and_wrong_flags_and_keeps_right_ones():
    data = shown(measure(BOARD, left(1, 1), right(0, 0), right(1, 0), left(2, 0)))
    assert last_board(data) == "#xX" + "_3_" + "*__"


def test_a_left_press_spent_in_a_chord_presses_no_cell():
    actions = left_down(1, 1), right_down(1, 1), right_up(1, 1), left_up(1, 1), middle_down(1, 1)
    buttons = summed(shown(measure(BOARD, left(1, 1), *actions, middle_up(1, 1)))["buttons"])
    assert buttons["held"] == [LEFT, 0, LEFT, LEFT | RIGHT, LEFT, 0, MIDDLE, 0]
    assert buttons["pressed"] == [ONE_CELL, NO_CELL, ONE_CELL, BLOCK, NO_CELL, NO_CELL, BLOCK, NO_CELL]


def test_a_log_of_cells_points_at_their_middles_and_far_points_stay_near():
    pointer = summed(shown(measure(BOARD, left(1, 1), move(10**12, -50)))["pointer"])
    assert pointer == {"t_ms": [-100, 100], "x": [24, 64], "y": [24, -16]}


def test_timeline_marks_one_five_clicks_wasted_clicks_and_pauses():
    game = measure(ROW, left(1, 0), one_five((0, 0), (1, 0)), left(1, 0), at(2900, left(0, 1)))
    assert [(mark["t_ms"], mark["click"]) for mark in marks(game)["one_five"]] == [(300, 2)]
    assert marks(game)["wasted"][0] == {"t_ms": 600, "click": 3, "text": "Wasted left click"}
    assert marks(game)["pause"] == [{"t_ms": 300, "end_ms": 2800, "text": "Pause of 2.50 s"}]


def test_button_timing_has_no_release_that_the_log_lacks():
    game = measure(ROW, left(1, 0), right_down(0, 0), left(1, 0))
    assert viewer_data(game)["timings"] == [
        {"right_down": 100, "left_down": 200, "chord": 300, "left_up": 300, "right_up": None}
    ]


def test_whole_clicks_have_no_count_of_one_five_clicks():
    game = measure(BOARD, whole_left(1, 1))
    assert "one_five" not in marks(game)
    assert "one_five_clicks" not in shown(game)["clicks"]


def test_gap_to_a_ghost_is_unknown_past_where_it_came():
    game = measure(BOARD, at(0, left(1, 1)), at(900, left(1, 0)), at(1000, left(0, 1)))
    ghost = viewer_data(game, measure(BOARD, at(0, left(1, 1)), at(400, left(1, 0))))["ghost"]
    assert ghost["gaps"] == {
        "t_ms": [0, 400, 900, 1000],
        "behind_ms": [0, 0, 500, None],
        "drift": [0, 1, 0, 0],
    }
    assert ghost["same_board"]


def test_a_run_on_another_board_brings_only_its_pace():
    ghost = viewer_data(measure(BOARD, left(1, 1)), measure(ROW, left(1, 0)))["ghost"]
    assert not ghost["same_board"]
    assert "pointer" not in ghost


def test_frames_of_every_real_format_end_on_the_engines_board(corpus):
    games = [ss.analyze(path) for path in (corpus / "formats").iterdir() if path.suffix != ".csv"]
    assert games
    for game in games:
        assert last_board(frames(game)).replace("*", "_").replace("x", "#") == "".join(last_view(game))
        assert len(button_timings(game)) == (game.one_five_clicks or 0)
