import numpy as np
import pandas as pd
import pytest
from pytest import approx

import speedstats as ss
from speedstats import findings
from speedstats.career.form import average_of
from speedstats.career.intervals import share, t_quantile
from speedstats.career.selection import records, stray_dates
from tests.career.careers import after, runs_of


def test_dates_with_a_zone_are_read_by_their_wall_clock():
    runs = runs_of(np.linspace(60, 50, 40), clicks_per_s=4.0, ioe=0.75, bbbv_per_s=3.0)
    zoned = runs.assign(started_at=runs["started_at"].dt.tz_localize("+14:00"))
    plain, found = (ss.progress(table, split_at="2025-03-21") for table in (runs, zoned))
    assert (found.trend, found.split) == (plain.trend, plain.split)
    assert found.split.games == (20, 20)


def test_rolling_quartiles_look_only_back():
    table = ss.rolling_form(runs_of([10, 20, 30, 40, 50, 100]), window=5)
    assert table[["q1", "median", "q3"]].tail(2).to_numpy().tolist() == [[20, 30, 40], [30, 40, 50]]


@pytest.mark.parametrize(("count", "dropped"), [(5, 1), (12, 1), (100, 5)])
def test_an_average_drops_five_percent_at_each_end_rounded_up(count, dropped):
    kept = [20, *[50] * (count - 2 * dropped - 2), 110]
    times = np.array([*[999] * dropped, *kept, *[1] * dropped], float)
    assert average_of(times, count) == approx([50 + 30 / len(kept)])


def test_averages_are_current_and_best_and_skip_losses():
    won = np.array([1, 1, 0, 1, 1, 1, 1], bool)
    runs = runs_of([40, 50, 1, 60, 70, 80, 90], rankable=won, result=np.where(won, "won", "lost"))
    assert records(ss.averages(runs)) == [
        {"average": "Ao5", "current_s": 70, "best_s": 60, "best_at": after(days=[5])[0]}
    ]


def test_sub_50_means_under_50():
    rows = records(ss.barriers(runs_of([52, 50, 49.99, 48])))
    assert [(row["under_s"], row["wins"], row["first_id"]) for row in rows] == [
        (55, 4, "g0"),
        (50, 2, "g2"),
        (45, 0, None),
    ]


def test_win_rate_comes_only_from_full_logs():
    runs = runs_of([9] * 5, result=["won", "lost", "lost", "unfinished", "won"])
    assert ss.win_rate(runs) is None
    assert ss.win_rate(runs.assign(logs_every_game=[True] * 4 + [False])).value == 0.25


def test_a_share_has_wilsons_interval():
    assert (share(5, 10).low, share(5, 10).high) == approx((0.2366, 0.7634), abs=1e-4)
    assert (share(0, 10).low, share(0, 10).high) == (0, approx(0.2775, abs=1e-4))


@pytest.mark.parametrize(("degrees", "point"), [(3, 3.182), (4, 2.776), (18, 2.101)])
def test_students_points_match_the_tables(degrees, point):
    assert t_quantile(degrees) == approx(point, rel=0.002)


def test_a_wrong_clock_is_stray_but_a_comeback_is_not():
    assert stray_dates(pd.Series(after(days=[-8000, 0, 1, 2]))).tolist() == [True, False, False, False]
    assert not stray_dates(pd.Series(after(days=[*range(20), *range(3000, 3020)]))).any()


def test_a_sitting_ends_after_more_than_30_idle_minutes():
    table = ss.sittings(runs_of([60, 60, 60], started_at=after(minutes=[0, 31, 62.5])))
    assert table[["minutes", "games"]].to_numpy().tolist() == [[32, 2], [1, 1]]


def test_dates_with_no_time_of_day_make_no_sitting():
    assert ss.sittings(runs_of([60, 60], stamp_step_s=86400)).empty


def test_warm_up_and_fatigue_compare_a_sitting_with_itself():
    minutes = [day * 1440 + minute for day in range(8) for minute in (0, 20, 45, 70)]
    times = [(50 + 5 * day) * factor for day in range(8) for factor in (1.1, 1, 1, 1.05)]
    runs = runs_of(times, started_at=after(minutes=minutes))
    effects = ss.sitting_effects(runs)
    assert (effects.sittings, effects.warm_up.value, effects.fatigue.value) == approx((8, 0.1, 0.05))
    assert ss.sitting_effects(runs[4:]).warm_up is None


def test_a_few_late_games_are_stray_only_in_the_future():
    career_days = np.arange(2000) / 10 - 4000
    assert not stray_dates(pd.Series(after(days=[*career_days, *range(100)]))).any()
    assert stray_dates(pd.Series(after(days=[*career_days, 40_000]))).tolist() == [False] * 2000 + [True]


def test_dated_and_undated_wins_are_never_put_in_one_order():
    def progress(dated):
        dates = [*after(days=range(dated)), *[None] * 120]
        return ss.progress(runs_of([70] * dated + [100] * 120, started_at=dates))

    many, few = progress(100), progress(3)
    assert (many.quartiles_s[1], many.left_out, many.trend.verdict) == (70, 120, "flat")
    assert (few.quartiles_s[1], few.left_out, few.trend.verdict) == (100, 3, "flat")
    assert "the oldest one is listed first" in findings(few)["Dates"]


def test_a_known_or_no_guess_board_is_not_in_the_win_rate():
    modes = ["standard", "known_board", "no_guess"]
    runs = runs_of([50] * 3, result=["lost", "won", "won"], game_mode=modes, logs_every_game=True)
    assert ss.win_rate(runs).value == 0
