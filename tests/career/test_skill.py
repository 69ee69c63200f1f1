import numpy as np
import pytest
from pytest import approx

import speedstats as ss
from speedstats import findings
from speedstats.career.skill import fit_board, trend_of
from tests.career.careers import after, runs_of, simulated, simulated_runs


def share_improving(seeds, **options):
    careers = (simulated(seed, **options) for seed in range(seeds))
    trends = (trend_of(fit_board(times, bbbv).adjust(times, bbbv), dates) for times, bbbv, dates in careers)
    return sum(trend.verdict == "improving" for trend in trends) / seeds


@pytest.mark.parametrize(("mood", "per_day"), [(0, 10), (0.05, 10), (0.08, 60), (0.08, 200)])
def test_a_flat_career_is_called_improving_at_the_stated_level(mood, per_day):
    assert share_improving(1000, mood=mood, per_day=per_day) <= 0.025


@pytest.mark.parametrize(("count", "per_day"), [(10, 1), (10, 4), (20, 2), (20, 50), (150, 50)])
def test_a_short_flat_career_is_seldom_called_improving(count, per_day):
    # One time in 40, and three standard errors of a share of 1,000.
    assert share_improving(1000, count=count, mood=0.05, per_day=per_day) <= 0.025 + 0.015


def test_a_few_wins_get_an_answer_and_how_sure_it_is():
    progress = ss.progress(runs_of([60, 52, 66, 58, 49, 63, 55, 61, 50, 59, 48, 57]))
    change, usual = progress.trend.change, progress.styles[0].usual_s
    assert change.low < change.value < 0 < change.high
    assert (usual.low, usual.value, usual.high) == (50, 57.5, 61)  # the 3rd and the 10th of 12
    assert "in your last 12 wins, but that may be chance" in findings(progress)["Trend"]
    assert "This is from only 12 wins" in findings(progress)["Form"]


@pytest.mark.parametrize("mood", [0, 0.03])
def test_a_ten_percent_gain_over_500_games_is_found(mood):
    assert share_improving(200, gain=0.1, mood=mood) >= 0.8


def test_the_trend_of_a_table_keeps_days_whole():
    runs = runs_of(np.repeat([60, 50, 58, 45, 47], 100), started_at=after(days=np.repeat(range(5), 100)))
    assert ss.trend(runs).verdict == "too few games to say"
    assert ss.progress(runs).trend == ss.trend(runs)


@pytest.mark.parametrize(
    ("residuals", "variance"),
    [
        ([0, 1, -1, -1, 1, 0], 4 / 4 / 17.5),
        # Residuals at the ends weigh more: x squared over 1 - leverage, which is 10/21 and 74/105.
        ([1, -1, 0, 0, -1, 1], (12.5 * 21 / 10 + 4.5 * 105 / 74) / 17.5**2),
    ],
)
def test_the_interval_is_that_of_a_line_through_the_blocks(residuals, variance):
    # Six blocks fall by 0.1 each, and 5.8 such steps lie between the first game and the last.
    logs = -0.1 * np.arange(6) + 0.01 * np.array(residuals)
    change = trend_of(np.exp(np.repeat(logs, 5))).change
    reach = 2.776 * 0.01 * variance**0.5 * 5.8
    assert np.log1p([change.value, change.low, change.high]) == approx(
        [-0.58, -0.58 - reach, -0.58 + reach], abs=1e-4
    )


def test_an_evening_of_slow_wins_hides_no_gain():
    times = np.geomspace(60, 54, 500)
    times[470:485] *= 3
    assert ss.trend(runs_of(times)).verdict == "improving"


def test_three_days_cannot_tell_skill_from_mood():
    runs = runs_of(np.geomspace(60, 50, 60), started_at=after(days=np.repeat(range(3), 20)))
    assert ss.trend(runs).verdict == "too few games to say"
    assert "from only 3 days" in findings(ss.progress(runs))["Trend"]


@pytest.mark.parametrize(
    ("times", "verdict"),
    [
        (np.geomspace(60, 50, 30), "improving"),
        (np.geomspace(50, 60, 30), "slowing"),
        (np.full(30, 50.0), "flat"),
        (np.geomspace(60, 50, 10), "improving"),
        (np.geomspace(60, 50, 9), "too few games to say"),
        (np.repeat([40, 80, 40, 40, 80, 40], 5), "too few games to say"),
    ],
)
def test_verdicts(times, verdict):
    assert ss.trend(runs_of(times)).verdict == verdict


def test_a_trend_within_one_day_says_so():
    runs = runs_of(np.geomspace(60, 50, 40), started_at=after(minutes=range(40)))
    assert "only 1 day of play" in findings(ss.progress(runs))["Trend"]


def test_easier_boards_are_not_improvement():
    bbbv = np.linspace(220, 120, 200).round()
    assert ss.trend(runs_of(2 * bbbv**0.65, bbbv=bbbv)).verdict == "flat"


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
