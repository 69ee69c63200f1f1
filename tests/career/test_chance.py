import numpy as np
from pytest import approx

from speedstats import career
from tests.career.careers import runs_of, simulated_runs


def test_a_best_two_spreads_away_falls_to_one_win_in_44():
    # The last 100 log times are 0.1 either side of their median, and the best is 0.2 below it.
    record = career.record_chance(runs_of(50 * np.exp([-0.2, *[-0.1, 0.1] * 50])))
    assert record.chance.value == approx(0.02275, abs=1e-5)
    assert record.wins_for_even_odds.value == 31
    assert record.chance.low < record.chance.value < record.chance.high
    assert record.wins_for_even_odds.low < 31 < record.wins_for_even_odds.high


def test_a_best_of_unknown_3bv_is_still_the_one_to_beat():
    assert career.record_chance(runs_of([30, *range(50, 80)], bbbv=[None] + [150] * 30)).best_s == 30


def test_29_wins_give_no_chance():
    assert career.record_chance(runs_of(range(50, 79))) is None


def test_the_backtest_forecasts_from_the_past_alone():
    runs = simulated_runs(0, 31)
    runs.loc[30, "time_s"] = 1
    table = career.backtest_record_chance(runs)
    assert table["wins"].sum() == table["records"].sum() == 1
    assert table["expected"].sum() == approx(career.record_chance(runs[:30]).chance.value)


def test_the_chance_is_calibrated_on_simulated_careers():
    total = sum(career.backtest_record_chance(simulated_runs(seed, 200)) for seed in range(30)).sum()
    assert total["records"] == approx(total["expected"], abs=3 * total["expected"] ** 0.5)


def test_a_chance_that_hangs_on_one_rare_board_has_a_wide_interval():
    bbbv = np.array([2] + [20] * 400)
    times = 5 * (bbbv / 20) ** 0.65 * np.exp([0.2, *[-0.1, 0.1] * 200])
    chance = career.record_chance(runs_of(times, bbbv=bbbv)).chance
    assert chance.low < chance.value / 10 and chance.high > 2 * chance.value
