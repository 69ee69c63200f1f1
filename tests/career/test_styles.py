import numpy as np
import pytest
from pytest import approx

import speedstats as ss
from speedstats import findings
from speedstats.career.form import MainForm, main_form
from tests.career.careers import after, runs_of, two_styles

GAMES = np.arange(600)
HABITS = {
    "both all along": GAMES % 3 == 0,
    "fewer and fewer flags": np.random.default_rng(0).random(600) < np.linspace(0.8, 0, 600),
    "gave up flags": GAMES < 300,
    "took up flags": GAMES >= 300,
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_flat_player_is_told_no_trend_whatever_their_styles(habit):
    verdicts = [ss.trend(two_styles(seed, HABITS[habit])).verdict for seed in range(40)]
    assert verdicts.count("improving") <= 3 and verdicts.count("slowing") <= 3
    assert verdicts.count("flat") > 20  # the rest cannot be told


@pytest.mark.parametrize("habit", HABITS)
def test_each_style_gets_its_own_trend(habit):
    progress = ss.progress(two_styles(0, HABITS[habit], fl_gain=0.3, nf_gain=-0.3))
    assert {form.style: form.trend.verdict for form in progress.styles} == {
        "FL": "improving",
        "NF": "slowing",
    }
    assert progress.trend == progress.styles[0].trend
    main = "FL: You got faster" if habit == "took up flags" else "NF: You got slower"
    assert findings(progress)["Trend"].startswith(main)


def test_a_style_that_was_given_up_is_not_told_as_the_present():
    def told(habit):
        found = findings(ss.progress(two_styles(0, HABITS[habit], fl_gain=0.3)))
        return ["FL:" in found[topic] for topic in ("Trend", "Form")]

    assert (told("both all along"), told("gave up flags")) == ([True, True], [False, False])


def test_form_is_of_one_style():
    runs = runs_of([50, 50, 90] * 60, play_style=["NF", "NF", "FL"] * 60)
    assert ss.progress(runs).quartiles_s == (50, 50, 50)
    assert ss.rolling_form(runs)[["style", "q3"]].tail(2).to_numpy().tolist() == [["NF", 50], ["FL", 90]]


def test_no_average_mixes_the_styles():
    runs = runs_of([50, 50, 90, 40] * 4, play_style=["NF", "NF", "FL", "NF"] * 3 + ["NF", "NF", "FL", "FL"])
    assert ss.averages(runs)["current_s"].tolist() == [50]
    assert ss.bests(runs, top=4)["mean_of_best_s"].item() == 42.5
    assert "Averages (NF)" in ss.progress(runs)._repr_html_()


def test_the_main_form_is_that_of_progress():
    runs = two_styles(0, HABITS["took up flags"])
    found = ss.progress(runs)
    assert main_form(runs) == MainForm(found.level, "FL", found.quartiles_s[1], 100)
    assert main_form(runs_of([50, 60], play_style="NF")) == MainForm("expert", "NF", 55, 2)
    assert main_form(runs, "beginner") is main_form(runs.head(0)) is None


def test_a_player_of_one_style_hears_no_word_of_styles():
    runs = runs_of([50, 52] * 30, play_style=["FL", None] * 30)
    assert "FL" not in " ".join(findings(ss.progress(runs)).values())


def test_each_style_has_its_own_slope_on_3bv():
    bbbv, flags = np.tile([100, 144, 196], 200), GAMES % 2 == 0
    times = np.where(flags, 5 * bbbv**0.5, 50 * (bbbv / 144) ** 0.9)
    table = ss.board_adjusted(runs_of(times, bbbv=bbbv, play_style=np.where(flags, "FL", "NF")))
    assert table["adjusted_s"].to_numpy() == approx(np.where(flags, 60, 50), rel=0.01)


def test_a_slow_style_halves_the_chance_of_a_record_if_it_is_half_of_the_wins():
    times = 50 * np.exp([-0.2, *[-0.1, 0.1] * 50])
    alone = ss.record_chance(runs_of(times)).chance.value
    mixed = runs_of(np.column_stack([times * 3, times]).ravel(), play_style=["FL", "NF"] * 101)
    assert ss.record_chance(mixed).chance.value == approx(alone / 2, rel=0.01)


def test_a_change_of_style_is_no_gain_in_speed():
    clicks = np.repeat([3.0, 5.0], 60)
    styles = np.repeat(["FL", "NF"], 60)
    runs = runs_of([50] * 120, play_style=styles, clicks_per_s=clicks, ioe=0.5, bbbv_per_s=clicks / 2)
    assert ss.speed_split(runs).clicks_per_s == approx((5, 5))


def test_starting_each_sitting_in_the_slower_style_is_no_warm_up():
    minutes = [day * 1440 + minute for day in range(8) for minute in (0, 5, 20, 30)]
    runs = runs_of(
        [90, 50, 50, 50] * 8, play_style=["FL", "NF", "NF", "NF"] * 8, started_at=after(minutes=minutes)
    )
    assert ss.sitting_effects(runs).warm_up.value == approx(0)
