import numpy as np
import pytest
from pytest import approx

import speedstats as ss
from tests.career.careers import runs_of, simulated_runs


def test_adjusted_time_is_the_time_on_the_median_board():
    bbbv = np.tile([100, 144, 196], 100)
    table = ss.board_adjusted(runs_of(5 * bbbv**0.5, bbbv=bbbv))
    assert table["adjusted_s"].to_numpy() == approx(60, rel=1e-3)


def test_growing_skill_does_not_bend_the_slope():
    fit = ss.board_adjusted(simulated_runs(0, 3000, gain=0.7)).attrs["fit"]
    assert fit.slope == approx(0.65, abs=0.05)


@pytest.mark.parametrize(("at", "games"), [(None, (10, 10)), ("2025-03-16", (15, 15))])
def test_click_speed_and_efficiency_multiply_to_the_change(at, games):
    clicks, ioe = np.repeat([4.0, 5.0], 15), np.repeat([0.5, 0.6], 15)
    split = ss.speed_split(
        runs_of([50] * 30, clicks_per_s=clicks, ioe=ioe, bbbv_per_s=clicks * ioe), split_at=at
    )
    assert split.games == games
    assert (*split.bbbv_per_s, *split.clicks_per_s, *split.ioe) == approx((2, 3, 4, 5, 0.5, 0.6))
