import re

import pandas as pd
import pytest

import speedstats as ss
from speedstats.career.records import Total, best_times
from speedstats.career.selection import records
from speedstats.errors import UsageError
from tests.career.careers import after, runs_of


def test_each_best_may_come_from_its_own_game():
    runs = runs_of([50, 40, 60], bbbv_per_s=[3.5, 3.0, 2.0], ioe=[0.8, 0.9, 1.2])
    (best,) = records(ss.bests(runs, top=2))
    assert (best["time_s"], best["id"], best["mean_of_best_s"]) == (40, "g1", 45)
    assert (best["bbbv_per_s"], best["bbbv_per_s_id"], best["ioe"], best["ioe_id"]) == (3.5, "g0", 1.2, "g2")


def test_the_sheet_has_each_styles_records_with_their_games_and_round_numbers_near_the_player():
    runs = runs_of(
        [50, 40, 60, 55, 70],
        play_style=["NF"] * 4 + ["FL"],
        bbbv_per_s=[4.0, 3.2, 3.1, 3.6, 2.0],
        qg=[4.4, 4.5, 6, 5, 9],
        stnb=[99, 97, 72, 87, 48],
        ioe=[0.8, 0.7, 0.7, 0.7, 1.0],
    )
    best = records(ss.bests(runs))[0]
    assert (best["qg"], best["qg_id"], best["stnb"], best["stnb_time_s"]) == (4.4, "g0", 99, 50)
    page = ss.report(runs.iloc[[0, 1, 3, 4]])
    text = " ".join(re.sub("<[^>]*>", " ", page).split())
    assert "3BV/s 4.00 50.00 2.00 70.00 STNB 99.0 50.00 48.0 70.00 QG 4.40 50.00 9.00 70.00" in text
    assert "3BV/s of 4 or more 1 0" in text and "Efficiency of 100% or more 0 1" in text
    assert "3BV/s of 2 or more" not in text


def test_the_sum_of_3bv_per_s_needs_each_level():
    levels = ["beginner", "beginner", "intermediate", "expert"]
    runs = runs_of([2, 3, 11, 40], level=levels, bbbv_per_s=[3, 5, 4.5, 4])
    assert ss.best_total(runs).bbbv_per_s == 13.5
    assert ss.best_total(runs.head(3)).bbbv_per_s is None


def test_too_few_wins_have_no_mean_of_the_best():
    assert records(ss.bests(runs_of([50, 40]), top=3))[0]["mean_of_best_s"] is None


def test_the_earlier_of_two_equal_times_holds_the_record():
    assert ss.bests(runs_of([40, 40], started_at=after(days=[1, 0])))["id"].tolist() == ["g1"]


def test_styles_have_their_own_bests():
    table = ss.bests(runs_of([50, 40, 45], play_style=["FL", "NF", "FL"]), by_style=True)
    assert table.set_index("style")["time_s"].to_dict() == {"FL": 45, "NF": 40}


def test_all_wins_lifts_rankability_but_never_counts_a_loss():
    runs = runs_of([50, 30, 2], rankable=[True, False, False], result=["won", "won", "lost"])
    assert [ss.bests(runs, all_wins=every)["time_s"].item() for every in (False, True)] == [50, 30]


def test_a_rivals_game_is_no_best():
    assert ss.bests(runs_of([50, 30]).assign(rival=[False, True]))["time_s"].item() == 50


def test_custom_sizes_are_never_mixed():
    runs = runs_of([9, 90], level="custom", rankable=False, width=[5, 40], height=5, mines=4)
    table = ss.bests(runs, all_wins=True)
    assert table.set_index("size")["time_s"].to_dict() == {"5x5/4": 9, "40x5/4": 90}


@pytest.mark.parametrize(
    ("levels", "total"),
    [
        (["beginner", "beginner_9x9"], Total(53.3, "beginner", ())),
        (["beginner_9x9", "beginner_9x9"], Total(52.3, "beginner_9x9", ())),
        (["custom", "custom"], Total(None, "beginner", ("beginner",))),
    ],
)
def test_the_sum_takes_9x9_only_without_8x8(levels, total):
    assert ss.best_total(runs_of([2.1, 1.1, 11.1, 40.1], level=[*levels, "intermediate", "expert"])) == total


def test_a_tie_sets_no_record():
    rows = records(ss.record_history(runs_of([50.3, 55, 50.3, 45.1, 44])))
    assert [(row["win_number"], row["gain"]) for row in rows] == [(1, None), (4, 5.2), (5, 1.1)]


def test_a_record_in_speed_is_a_higher_one():
    table = ss.record_history(runs_of([1, 2, 3, 4], bbbv_per_s=[2, None, 1, 3]), metric="bbbv_per_s")
    assert table["bbbv_per_s"].tolist() == [2, 3]


@pytest.mark.parametrize("date", [pd.Timestamp("2002-01-01"), pd.NaT])
def test_a_best_with_no_believable_date_ends_the_history(date):
    runs = runs_of([40, 60, 55, 50], started_at=[date, *after(days=range(3))])
    assert ss.record_history(runs)["time_s"].tolist() == [60, 55, 50]
    rows = records(ss.record_history(runs, dateless=True))
    assert [row["time_s"] for row in rows] == [60, 55, 50, 40]
    assert rows[-1]["started_at"] is None


def test_each_3bv_has_its_best():
    table = ss.best_per_bbbv(runs_of([50, 45, 60, 30], bbbv=[120, 120, 110, None]))
    assert table[["bbbv", "time_s", "wins"]].to_numpy().tolist() == [[110, 60, 1], [120, 45, 2]]


@pytest.mark.parametrize(
    "call",
    [
        lambda runs: ss.bests(runs[["id"]]),
        lambda runs: ss.bests(runs, top=0),
        lambda runs: ss.record_history(runs, metric="player"),
        lambda runs: ss.rolling_form(runs, window=0),
        lambda runs: ss.trend(runs, last=-5),
        lambda runs: ss.speed_split(runs, split_at="spring"),
    ],
)
def test_a_senseless_argument_is_a_usage_error(call):
    with pytest.raises(UsageError):
        call(runs_of([50]))


def test_no_games_have_no_bests_where_text_is_objects_as_in_pandas_2():
    assert best_times(runs_of([50]).astype({"level": object}).head(0)) == {}
