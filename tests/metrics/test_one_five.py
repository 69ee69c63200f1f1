from dataclasses import astuple

import pytest

from tests.support import (
    OFF,
    at,
    chord,
    left,
    left_down,
    left_up,
    measure,
    middle_up,
    one_five,
    right,
    right_down,
    right_up,
    whole_chord,
    whole_left,
    whole_right,
)

STRIP = ["*..*..*..*..*."]
START = at(0, left(1, 0))
UNKNOWN = (None,) * 5


def use(*actions):
    game = measure(STRIP, *actions)
    return (
        game.one_five_clicks,
        game.one_five_effective,
        game.one_five_rate,
        game.one_five_ms,
        game.flag_chord_ms,
    )


@pytest.mark.parametrize("releases", [left_up(1, 0) + right_up(1, 0), right_up(1, 0) + left_up(1, 0)])
def test_either_release_fires_a_one_five_click(releases):
    assert use(START, right_down(0, 0), left_down(1, 0), releases) == (1, 1, 1, 200, None)


def test_flag_then_a_fresh_chord_is_an_ordinary_pair():
    assert use(START, right(0, 0), chord(1, 0)) == (0, 0, 0, None, 400)


def test_further_chords_on_the_same_hold_are_ordinary():
    game = measure(STRIP, START, right_down(0, 0), left(1, 0), left(2, 0), right_up(2, 0))
    assert (game.chords, game.one_five_clicks) == (2, 1)


def test_one_five_click_away_from_its_flag_is_no_pair():
    assert use(START, one_five((6, 0), (1, 0))) == (1, 0, None, None, None)


def test_removing_a_flag_starts_no_one_five_click():
    assert use(START, right(0, 0), one_five((0, 0), (1, 0))) == (0, 0, None, None, None)


def test_chord_off_the_board_is_no_one_five_click():
    assert use(START, one_five((0, 0), OFF), chord(1, 0))[0] == 0


def test_middle_chord_during_the_hold_is_no_one_five_click():
    assert use(START, right_down(0, 0), middle_up(1, 0)) == (0, 0, 0, None, 100)


def test_click_between_flag_and_chord_breaks_the_pair():
    assert use(START, right(0, 0), left(1, 0), chord(1, 0)) == (0, 0, None, None, None)


def test_pair_times_are_medians():
    def pair(x, gap_ms, held):
        t_ms = 1000 * (x + 1)
        flag = right_down if held else right
        rest = left(x + 1, 0) + right_up(x + 1, 0) if held else chord(x + 1, 0)
        return at(t_ms, left(x + 1, 0) + flag(x, 0)) + at(t_ms + gap_ms, rest)

    pairs = (
        pair(0, 90, True),
        pair(3, 500, True),
        pair(6, 60, True),
        pair(9, 200, False),
        pair(12, 301, False),
    )
    # The last number is the last safe cell, so one more is left closed to keep the game going.
    game = measure([STRIP[0] + "*."], *pairs)
    assert (game.one_five_rate, game.one_five_ms, game.flag_chord_ms) == (0.6, 90, 250.5)


def test_each_one_five_click_has_a_record():
    game = measure(STRIP, at(5000, left(1, 0)), one_five((0, 0), (1, 0)), one_five((3, 0), (2, 0)))
    assert [astuple(record) for record in game.one_five_records()] == [
        (100, (0, 0), (1, 0), 200, True),
        (500, (3, 0), (2, 0), 200, False),
    ]


def test_log_of_whole_clicks_cannot_show_them():
    assert use(whole_left(1, 0), whole_right(0, 0), whole_chord(1, 0)) == UNKNOWN
    assert use(whole_left(1, 0)) == UNKNOWN


def test_log_with_right_presses_and_only_instant_releases_cannot_show_them():
    assert use(START, at(300, right(0, 0))) == UNKNOWN


def test_one_timed_release_or_no_right_press_makes_the_count_known():
    assert use(START, right(0, 0))[:2] == (0, 0)
    assert use(START)[:2] == (0, 0)
