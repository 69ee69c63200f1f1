from itertools import permutations

import numpy as np
import pytest

from speedstats import compare
from tests.library.games import loss, win

RUNS = ["run.json", "expert_nf_won.avf", "expert_fl_lost.avf", "beginner_nf_won.mvf"]


@pytest.mark.parametrize(("a", "b"), list(permutations(RUNS, 2)))
def test_the_split_sums_to_the_gap_to_the_millisecond(samples, a, b):
    comparison = compare(samples / a, samples / b)
    parts_ms = [round(part * 1000) for part in vars(comparison.split).values()]
    assert sum(parts_ms) == round((comparison.a.time_s - comparison.b.time_s) * 1000) != 0
    assert comparison.time_map() is None


@pytest.mark.parametrize("name", RUNS)
def test_a_run_against_itself_is_zero_everywhere(samples, name):
    comparison = compare(samples / name, samples / name)
    assert (comparison.gap_s, *vars(comparison.split).values()) == (0, 0, 0, 0)
    assert set(comparison.differences().values()) - {None} == {0}
    assert {stretch.gap_s for stretch in comparison.stretches()} == {0}
    assert not comparison.race()[1].any()
    assert np.nanmax(np.abs(comparison.time_map())) == 0


def test_the_same_clicks_made_slower_are_all_click_speed():
    comparison = compare(win(3), win(2))
    assert vars(comparison.split) == {"board_s": 0, "click_speed_s": 1, "efficiency_s": 0}
    assert comparison.time_map()[6, 1] == np.nansum(comparison.time_map()) == 1


def test_the_race_between_two_wins_ends_at_the_gap(samples):
    comparison = compare(samples / RUNS[0], samples / RUNS[1])
    shares, behind = comparison.race()
    assert (shares[-1], behind[-1]) == (1, pytest.approx(comparison.gap_s))


def test_the_race_stops_where_a_lost_run_did():
    assert compare(win(3), loss(2)).race()[0][-1] == 0.5
