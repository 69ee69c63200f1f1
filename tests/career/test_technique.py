from pytest import approx

import speedstats as ss
from speedstats import findings
from speedstats.career.technique import OneFiveHabit
from tests.career.careers import runs_of


def shown(runs):
    """With the details."""
    return ss.progress(runs)._repr_html_()


def test_only_flagging_games_with_button_timing_count():
    runs = runs_of(
        [50] * 4,
        play_style=["FL", "FL", "FL", "NF"],
        one_five_clicks=[10, 30, None, 0],
        one_five_effective=[10, 20, None, 0],
        one_five_rate=[0.25, 0.75, None, None],
        one_five_ms=[100, 140, None, None],
        flag_chord_ms=[300, None, None, None],
    )
    assert ss.one_five_career(runs).overall == OneFiveHabit(2, 20, 0.5, 0.75, 120, 300, 200, 1)


def test_a_history_says_nothing_of_the_one_five_click():
    assert ss.one_five_career(runs_of([50] * 40)) is None


def test_the_first_third_is_set_against_the_last():
    runs = runs_of(
        [50] * 30,
        one_five_clicks=range(30),
        one_five_effective=range(30),
        one_five_ms=[220] * 15 + [120] * 15,
        flag_chord_ms=200,
        one_five_rate=0.6,
    )
    habit = ss.one_five_career(runs)
    assert (habit.early.per_game, habit.recent.per_game) == approx((4.5, 24.5))
    sentence = findings(ss.progress(runs))["1.5 clicks"]
    assert "80 ms faster than a flag and then a chord" in sentence
    assert "At the start, a 1.5 click was about 20 ms slower" in shown(runs)
    assert (habit.early.saved_ms, habit.recent.saved_ms) == (-20, 80)


def test_a_saving_seen_in_a_few_games_or_pairs_is_not_told():
    def finding(compared, rate=0.6):
        separate = [200] * compared + [None] * (45 - compared)
        pairs = {"one_five_ms": 120, "flag_chord_ms": separate, "one_five_rate": rate}
        return shown(runs_of([50] * 45, one_five_clicks=9, one_five_effective=9, **pairs))

    assert "ms faster" not in finding(45, rate=0.99)
    assert "ms faster" not in finding(9)
    assert "80 ms faster than a flag and then a chord" in finding(10)
    assert "both ways in 10 games" in finding(10)


def test_a_change_too_small_to_see_is_not_told():
    ioe = [0.608] * 30 + [0.614] * 30
    runs = runs_of(
        [50] * 60,
        ioe=ioe,
        clicks_per_s=4.0,
        bbbv_per_s=[4 * one for one in ioe],
        one_five_clicks=3,
        one_five_effective=3,
    )
    told = findings(ss.progress(runs))
    assert "Your 3BV/s went from 2.43 to 2.46 (+1%)." in told["Speed"]
    assert "Your efficiency stayed at 61%." in told["Speed"]
    assert "At the start" not in told["1.5 clicks"]
