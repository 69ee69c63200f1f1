from itertools import permutations

import numpy as np
import pytest

from speedstats import compare
from speedstats.replay import race_text
from tests.library.games import loss, win
from tools.simulator import Player, simulate

RUNS = ["run.json", "expert_nf_won.avf", "expert_fl_lost.avf", "beginner_nf_won.mvf"]


@pytest.mark.parametrize(("a", "b"), list(permutations(RUNS, 2)))
def test_the_factors_add_up_to_the_gap_and_their_parts_to_them(samples, a, b):
    comparison = compare(samples / a, samples / b)
    assert sum(one.gap_s for one in comparison.factors) == pytest.approx(comparison.gap_s) != 0
    for one in (one for one in comparison.factors if one.parts):
        assert sum(part.gap_s for part in one.parts) == pytest.approx(one.gap_s)
    if comparison.share == 1:
        assert comparison.gap_s == pytest.approx(comparison.a.time_s - comparison.b.time_s)
    assert comparison.time_map() is None


@pytest.mark.parametrize("name", RUNS)
def test_a_run_against_itself_is_zero_everywhere(samples, name):
    comparison = compare(samples / name, samples / name)
    assert {comparison.gap_s, *(one.gap_s for one in comparison.factors)} == {0}
    assert set(comparison.differences().values()) - {None} == {0}
    assert {stretch.gap_s for stretch in comparison.stretches()} == {0}
    assert not comparison.race()[1].any()
    assert np.nanmax(np.abs(comparison.time_map())) == 0


def test_the_same_clicks_made_slower_are_all_rhythm():
    comparison = compare(win(3), win(2))
    assert {one.heading: one.gap_s for one in comparison.factors if one.gap_s} == {"rhythm": pytest.approx(1)}
    assert comparison.time_map()[6, 1] == np.nansum(comparison.time_map()) == 1


def test_the_race_between_two_wins_ends_at_the_gap(samples):
    comparison = compare(samples / RUNS[0], samples / RUNS[1])
    shares, behind = comparison.race()
    assert (shares[-1], behind[-1]) == (1, pytest.approx(comparison.gap_s))


def test_the_race_stops_where_a_lost_run_did():
    assert compare(win(3), loss(2)).race()[0][-1] == 0.5


def test_a_loss_is_compared_as_far_as_both_games_went():
    slow = simulate("intermediate", Player(think_ms=400, misread_rate=1), 3)
    race = compare(slow, simulate("intermediate", Player(lucky=True), 3))
    assert (race.a.result, race.a.time_s < race.b.time_s) == ("lost", True)
    assert sum(one.gap_s for one in race.factors) == pytest.approx(race.gap_s)
    assert race.gap_s > 0 and "boards" not in [one.heading for one in race.factors]
    lead = race_text.describe(race.a.figures(), race.b.figures(), race, details=False)[0]
    assert lead.text.endswith("s behind B.")
