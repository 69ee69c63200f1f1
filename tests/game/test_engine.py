import pytest

from speedstats import Board, EventType, Game
from tests.support import (
    OFF,
    chord,
    counted,
    left,
    left_down,
    left_up,
    middle_down,
    middle_up,
    move,
    play,
    preflag,
    right,
    right_down,
    right_up,
    shift_left_down,
    toggle_marks,
    whole_chord,
    whole_left,
    whole_right,
)

# *1.11
# 11.1*
# ...22
# ...1*
FIELD = ["*....", "....*", ".....", "....*"]
# Nothing floods here, and a chord on (1, 0) never ends the game.
STRIP = ["*..*."]
READY = left(1, 0) + right(0, 0)


def test_flood_spreads_in_eight_directions():
    game = play(["..*.", "....", "*...", "...."], left(0, 0))
    assert game.view() == [".1__", "12__", "____", "____"]
    game = play(["...*", "....", "....", "*..."], left(0, 0))
    assert game.view() == ["..1_", "..11", "11..", "_1.."]


def test_flood_stops_at_a_flag():
    game = play(["...", "...", "..*"], right(1, 0), left(0, 0))
    assert game.view() == [".#_", ".1_", ".1_"]


def test_question_mark_does_not_stop_a_flood():
    game = play(["...*"], right(1, 0), right(1, 0), left(0, 0), question_marks=True)
    assert game.view() == ["..1_"]


@pytest.mark.parametrize("click", [left(2, 0), chord(1, 0)])
def test_question_mark_protects_nothing_from_a_click(click):
    game = play(STRIP, READY, right(2, 0), right(2, 0), click, question_marks=True)
    assert game.view() == ["#11__"]


def test_game_is_won_when_every_safe_cell_is_open():
    assert play([".*."], left(0, 0)).result == "unfinished"
    assert play([".*."], left(0, 0), left(2, 0)).result == "won"


def test_flagging_every_mine_does_not_win():
    assert play([".*."], left(0, 0), right(1, 0)).result == "unfinished"


def test_opening_a_mine_loses_and_is_effective():
    game = play([".*."], left(0, 0), left(1, 0))
    assert (game.result, game.view(), counted(game)) == ("lost", ["1X_"], ["left", "left"])


def test_replaying_moves_no_mine_from_under_the_first_click():
    assert play([".*."], left(1, 0)).view() == ["_X_"]


@pytest.mark.parametrize(("last", "view"), [(left(2, 0), ["1_1"]), (left(1, 0), ["1X_"])])
def test_events_after_the_end_are_ignored(last, view):
    game = play([".*."], left(0, 0), last, right(1, 0), left(1, 0), left(2, 0), whole_chord(0, 0))
    assert (game.view(), counted(game)) == (view, ["left", "left"])


def test_left_press_does_nothing_yet():
    game = play(STRIP, left_down(1, 0))
    assert (game.view(), counted(game)) == (["_____"], [])


def test_left_click_acts_where_it_is_released():
    assert play(STRIP, left_down(0, 0), move(1, 0), left_up(2, 0)).view() == ["__1__"]


@pytest.mark.parametrize("x", [0, 1], ids=["flagged", "open"])
def test_left_click_is_wasted_on_a_flagged_or_open_cell(x):
    game = play(STRIP, READY, left(x, 0))
    assert (game.view(), counted(game)[2:]) == (["#1___"], ["wasted left"])


def test_right_press_flags_at_once():
    game = play(STRIP, right_down(0, 0))
    assert (game.view(), counted(game)) == (["#____"], ["right"])


@pytest.mark.parametrize(("marks", "cycle"), [(False, "#_#_"), (True, "#?_#")])
def test_right_clicks_cycle_the_mark_and_each_is_effective(marks, cycle):
    for count, shown in enumerate(cycle, 1):
        game = play(STRIP, *[right(0, 0)] * count, question_marks=marks)
        assert (game.view()[0][0], counted(game)) == (shown, ["right"] * count)


def test_marks_can_be_switched_during_a_game():
    twice = [right(x, 0) * 2 for x in range(3)]
    game = play(STRIP, twice[0], toggle_marks(*OFF), twice[1], toggle_marks(*OFF), twice[2])
    assert game.view() == ["_?___"]


def test_right_click_on_an_open_cell_is_wasted_on_release():
    assert counted(play(STRIP, left(1, 0), right_down(1, 0))) == ["left"]
    game = play(STRIP, left(1, 0), right_down(1, 0), right_up(0, 0))
    assert (game.view(), counted(game)) == (["_1___"], ["left", "wasted right"])


def test_right_press_with_left_down_places_no_flag():
    game = play(STRIP, left_down(0, 0), right_down(0, 0))
    assert (game.view(), counted(game)) == (["_____"], [])


@pytest.mark.parametrize("presses", [(left_down, right_down), (right_down, left_down)])
@pytest.mark.parametrize("releases", [(left_up, right_up), (right_up, left_up)])
def test_first_release_of_both_buttons_chords_and_the_second_is_spent(presses, releases):
    game = play(STRIP, READY, *(button(1, 0) for button in presses), releases[0](1, 0), releases[1](4, 0))
    assert (game.view(), counted(game)[2:]) == (["#11__"], ["chord"])


@pytest.mark.parametrize(("again", "last"), [(left, right_up), (right, left_up)])
def test_pressing_again_while_the_other_is_held_prepares_another_chord(again, last):
    game = play(STRIP, READY, left_down(1, 0), right_down(1, 0), again(1, 0)[1:], again(2, 0), last(4, 0))
    assert counted(game)[2:] == ["chord", "wasted chord"]


def test_left_click_works_again_after_a_chord():
    game = play(STRIP, left(1, 0), left_down(1, 0), right(1, 0), left_up(1, 0), left(2, 0))
    assert counted(game) == ["left", "wasted chord", "left"]


@pytest.mark.parametrize(
    "click",
    [
        middle_down(4, 0) + middle_up(1, 0),
        middle_up(1, 0),
        left_down(4, 0) + middle_down(1, 0) + middle_up(1, 0),
        shift_left_down(4, 0) + left_up(1, 0),
        whole_chord(1, 0),
    ],
    ids=["middle", "middle with no press", "middle with left held", "shift", "whole"],
)
def test_middle_or_shift_release_chords(click):
    game = play(STRIP, READY, click)
    assert (game.view(), counted(game)[2:]) == (["#11__"], ["chord"])


def test_shift_lasts_for_one_click():
    game = play(STRIP, shift_left_down(1, 0), left_up(1, 0), left(1, 0))
    assert counted(game) == ["wasted chord", "left"]


@pytest.mark.parametrize("flags", [[], right(0, 0) + right(1, 0)], ids=["too few", "too many"])
def test_chord_needs_as_many_flags_as_its_number(flags):
    assert counted(play(FIELD, left(1, 1), flags, chord(1, 1)))[-1] == "wasted chord"


def test_question_mark_is_no_flag_to_a_chord():
    game = play(STRIP, READY, right(0, 0), chord(1, 0), question_marks=True)
    assert game.view() == ["?1___"]


def test_chord_on_a_closed_cell_is_wasted():
    game = play(STRIP, right(0, 0), chord(1, 0))
    assert (game.view(), counted(game)) == (["#____"], ["right", "wasted chord"])


def test_chord_floods_from_the_zeros_it_opens():
    game = play(FIELD, left(1, 1), right(0, 0), chord(1, 1))
    assert game.view() == ["#1.1_", "11.1_", "...2_", "...1_"]


def test_chord_works_on_a_zero():
    game = play(["...*."], right(1, 0), left(0, 0), right(1, 0), chord(0, 0))
    assert game.view() == ["..1__"]


def test_chord_that_hits_a_mine_still_opens_its_safe_cells():
    game = play(FIELD, left(1, 1), right(1, 0), chord(1, 1))
    assert (game.result, game.view()) == ("lost", ["X#.1_", "11.1_", "...2_", "...1_"])


def test_left_chord_makes_a_left_click_on_an_open_cell_a_chord():
    game = play(STRIP, READY, left(1, 0), left(1, 0), left(0, 0), left_chord=True)
    assert game.view() == ["#11__"]
    assert counted(game) == ["left", "right", "chord", "wasted chord", "wasted left"]


def test_clicks_before_the_first_cell_opens_are_counted():
    game = play(STRIP, right(0, 0), left(0, 0), chord(1, 0), left(1, 0))
    assert counted(game) == ["right", "wasted left", "wasted chord", "left"]


def test_flag_standing_at_the_start_is_one_effective_right_click():
    game = play(STRIP, preflag(0, 0), preflag(0, 0), preflag(*OFF))
    assert (game.view(), counted(game)) == (["#____"], ["right"])


@pytest.mark.parametrize("place", [(-1, 0), (5, 0), (0, 1), (0, -0.5)])
@pytest.mark.parametrize("click", [left, right, chord, middle_up, whole_left, whole_right, whole_chord])
def test_event_off_the_board_counts_nothing(click, place):
    game = play(STRIP, click(*place))
    assert (game.view(), counted(game)) == (["_____"], [])


def test_event_off_the_board_still_changes_the_buttons():
    assert counted(play(STRIP, left_down(*OFF), left_up(1, 0))) == ["left"]
    assert counted(play(STRIP, left_down(1, 0), left_up(*OFF), right(0, 0))) == ["right"]
    assert counted(play(STRIP, READY, right_down(*OFF), left(1, 0)))[2:] == ["chord"]
    assert counted(play(STRIP, left_down(1, 0), right(*OFF), left_up(1, 0))) == []
    assert counted(play(STRIP, left(1, 0), right_down(1, 0), right_up(*OFF))) == ["left"]


def test_release_with_no_press_does_nothing():
    assert counted(play(STRIP, left_up(1, 0), right_up(1, 0))) == []
    assert counted(play(STRIP, left_down(1, 0), right_up(1, 0), left_up(1, 0))) == ["left"]
    assert counted(play(STRIP, right_down(0, 0), left_up(1, 0))) == ["right"]


def test_second_press_with_no_release_is_tolerated():
    assert counted(play(STRIP, left_down(0, 0), left(1, 0))) == ["left"]


def test_whole_clicks_act_as_a_press_and_a_release():
    game = play(STRIP, whole_left(1, 0), whole_right(0, 0), whole_right(1, 0))
    assert (game.view(), counted(game)) == (["#1___"], ["left", "right", "wasted right"])


@pytest.mark.parametrize(("x", "view"), [(16, "_1___"), (31.9, "_1___"), (32, "__1__"), (80, "_____")])
def test_cell_size_decides_the_cell_under_the_pointer(x, view):
    assert play(STRIP, left(x, 15), cell_size=16).view() == [view]


def test_game_takes_one_event_at_a_time():
    game = Game(Board.from_rows(STRIP))
    game.step(EventType.LEFT_DOWN, 1)
    assert not game.is_open(1)
    game.step(EventType.LEFT_UP, 1)
    game.step(EventType.RIGHT_DOWN, 0)
    assert game.is_open(1) and game.is_flagged(0)
