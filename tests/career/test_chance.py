import numpy as np
import pandas as pd
import pytest
from pytest import approx

import speedstats as ss
from speedstats import Library, findings
from speedstats.career.chance import forecasts
from tests.career.careers import runs_of, simulated_runs, two_styles


@pytest.mark.parametrize(("t", "share"), [(0, 0.5), (-1.812, 0.05), (-2.764, 0.01), (-4.144, 0.001)])
def test_the_chance_follows_the_tables_of_students_distribution(t, share):
    # The last 100 log times are 0.1 either side of their median.
    spread = 0.95 * 0.1 * (1 + np.pi / 200) ** 0.5
    past = forecasts(runs_of(50 * np.exp([t * spread, *[-0.1, 0.1] * 50, 0])), places=(51 if t == 0 else 1,))
    assert past["chance"].iloc[-1] == approx(share, rel=0.002)


def test_a_best_at_students_five_percent_point_falls_to_one_win_in_20():
    # The last 100 log times are 0.1 either side of their median, which is itself a little unsure.
    spread = 0.95 * 0.1 * (1 + np.pi / 200) ** 0.5
    record = ss.record_chance(runs_of(50 * np.exp([-1.8125 * spread, *[-0.1, 0.1] * 50])))
    assert record.chance.value == approx(0.05, abs=1e-4)
    assert record.wins_for_even_odds.value == 14
    assert record.chance.low < record.chance.value < record.chance.high
    assert record.wins_for_even_odds.low < 14 < record.wins_for_even_odds.high


def test_a_best_of_unknown_3bv_is_still_the_one_to_beat():
    assert ss.record_chance(runs_of([30, *range(50, 80)], bbbv=[None] + [150] * 30)).best_s == 30


def test_ten_wins_give_a_chance_that_is_called_rough():
    assert ss.record_chance(runs_of(range(50, 59))) is None
    assert "rough estimate from only 10 wins" in findings(ss.progress(runs_of(range(50, 60))))["Next record"]


def test_a_very_small_chance_gets_no_number():
    told = findings(ss.progress(runs_of([30, *[49, 51] * 50])))["Next record"]
    assert told == "Your next win has only a very small chance to beat 30.00 s."


def test_the_backtest_forecasts_from_the_past_alone():
    runs = simulated_runs(0, 11)
    runs.loc[10, "time_s"] = 1
    table = ss.backtest_record_chance(runs)
    assert table["wins"].sum() == table["records"].sum() == 1
    assert table["expected"].sum() == approx(ss.record_chance(runs[:10]).chance.value)


def test_the_chance_is_calibrated_on_simulated_careers():
    total = sum(ss.backtest_record_chance(simulated_runs(seed, 200)) for seed in range(30)).sum()
    assert total["records"] == approx(total["expected"], abs=3 * total["expected"] ** 0.5)


def test_the_chance_is_calibrated_on_many_times_for_players_of_two_styles():
    careers = (two_styles(seed, np.random.default_rng(seed).random(150) < 0.4) for seed in range(20))
    past = pd.concat(forecasts(runs, places=(1, 3, 10)) for runs in careers)
    for _, rows in past.groupby("place"):
        assert rows["came"].sum() == approx(rows["chance"].sum(), abs=3 * rows["chance"].sum() ** 0.5)


def test_a_chance_that_hangs_on_one_rare_board_has_a_wide_interval():
    bbbv = np.array([2] + [20] * 400)
    times = 5 * (bbbv / 20) ** 0.65 * np.exp([0.2, *[-0.1, 0.1] * 200])
    chance = ss.record_chance(runs_of(times, bbbv=bbbv)).chance
    assert chance.low < chance.value / 10 and chance.high > 2 * chance.value


def test_the_real_careers_records_came_as_often_as_forecast(corpus, tmp_path):
    library = Library(tmp_path)
    library.add(corpus / "career" / "stats_csv.csv")
    runs = library.runs()
    past = pd.concat(forecasts(runs, level, (1, 5, 20)) for level in ("beginner", "intermediate", "expert"))
    for _, rows in past.groupby("place"):
        assert rows["came"].sum() == approx(rows["chance"].sum(), abs=2 * rows["chance"].sum() ** 0.5)
