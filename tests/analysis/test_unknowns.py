import pytest

from speedstats import Events, SpeedstatsError
from tests.support import at, left, left_up, measure, move, right, shift_left_down, whole_left, whole_right


def test_instant_shift_click_shows_no_button_timing():
    shift = shift_left_down(1, 0) + left_up(1, 0)
    game = measure(["*..*."], at(0, left(1, 0)), at(300, right(0, 0)), at(600, shift))
    assert game.one_five_clicks is None


def test_events_after_the_end_do_not_make_one_five_clicks_known():
    game = measure([".*."], whole_left(0, 0), whole_right(1, 0), whole_left(2, 0), left(0, 0))
    assert game.one_five_clicks is None


def test_move_after_the_end_does_not_make_the_path_known():
    assert measure([".*."], left(0, 0), left(2, 0), move(0, 0)).path_px is None


def test_timeline_does_not_count_one_five_clicks_that_cannot_be_known():
    game = measure([".*."], whole_left(0, 0), whole_right(1, 0), whole_left(2, 0))
    assert game.timeline()["one_five_clicks"].isna().all()


@pytest.mark.parametrize(
    "columns",
    [
        ([0], [13], [0], [0]),
        ([0], [-1], [0], [0]),
        ([0, 1], [7], [0, 0], [0, 0]),
        ([0], [7], [0, 1], [0]),
        ([0], ["left"], [0], [0]),
    ],
)
def test_unknown_type_or_uneven_columns_are_refused(columns):
    with pytest.raises(SpeedstatsError):
        Events(*columns)


def test_figures_are_read_only():
    with pytest.raises(AttributeError):
        measure([".*"], left(0, 0)).time_s = 1
