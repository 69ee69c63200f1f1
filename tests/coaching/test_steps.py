from speedstats import review
from speedstats.coaching.steps import play_of
from tests.support import chord, left, move, one_five, right, run_of

BOARD = [
    "..*.........*",
    "..*.........*",
    "*.*.........*",
]


def played(*actions):
    found = review(run_of(BOARD, left(0, 0), *actions))
    return play_of(found.game.replay, found.moves)


def test_wasted_clicks_are_counted_by_kind_and_add_no_needed_way():
    (step,) = played(left(1, 1), left(1, 1), chord(1, 0), right(0, 1), left(1, 2)).steps
    assert (step.wasted_left, step.wasted_chord, step.wasted_right) == (2, 1, 1)
    assert step.cells == 5**0.5


def test_a_flag_is_unused_only_once_no_chord_could_need_it():
    assert played(right(12, 0), left(1, 2)).steps[0].unused_flags == 0
    assert played(right(12, 0), left(6, 1)).steps[0].unused_flags == 1


def test_a_flag_taken_back_is_two_clicks_of_its_own_kind():
    (step,) = played(right(2, 0), right(2, 0), left(1, 2)).steps
    assert (step.taken_back, step.unused_flags, step.used_flags) == (2, 0, 0)


def test_a_pair_is_separate_when_the_right_button_comes_up_between():
    assert played(right(0, 2), chord(0, 1)).steps[0].separate_pairs == 1
    assert played(one_five((0, 2), (0, 1))).steps[0].separate_pairs == 0


def test_a_trip_is_a_detour_but_an_overshoot_or_a_place_off_the_board_is_not():
    detours = [played(move(*place), left(1, 2)).steps[0].detours for place in ((8, 1), (3, 2), (99, 99))]
    assert detours == [1, 0, 0]
