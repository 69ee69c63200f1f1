"""Simulated careers are told as they were made."""

import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx

import speedstats as ss
from speedstats.career.skill import fit_board
from speedstats.career.trend import trend_of
from speedstats.language import speaking
from tests.career.careers import after, career, runs_of, simulated, simulated_runs

SEEDS = 200
MONTH = pd.Timedelta(days=31)


def trends(**options):
    """From bare arrays, as making so many tables would take far longer than their trends."""
    careers = (simulated(seed, **options) for seed in range(SEEDS))
    return [trend_of(times, fit_board(times, bbbv).adjust(times, bbbv), at) for times, bbbv, at in careers]


def share_improving(found):
    return np.mean([trend.verdict == "improving" for trend in found])


def told(runs):
    return ss.findings(ss.progress(runs)).get("Trend", "")


def times_in(text):
    return [float(time) for time in re.findall(r"([\d.]+) s\b", text)]


@pytest.mark.parametrize(
    ("count", "mood", "per_day"),
    [
        *[(500, 0, 10), (500, 0.05, 10), (500, 0.08, 60), (500, 0.08, 200), (3000, 0.05, 10)],
        *[(10, 0.05, 1), (10, 0.05, 4), (20, 0.05, 2), (20, 0.05, 50), (150, 0.05, 50)],
    ],
)
def test_a_flat_career_is_rarely_told_of_a_change(count, mood, per_day):
    found = trends(count=count, mood=mood, per_day=per_day)
    assert share_improving(found) <= 0.025
    assert np.mean([len(trend.stages) > 1 for trend in found]) <= 0.05


@pytest.mark.parametrize("mood", [0, 0.03])
def test_a_ten_percent_gain_over_500_games_is_found(mood):
    assert share_improving(trends(gain=0.1, mood=mood)) >= 0.8


def test_a_plateau_is_told_with_its_date_and_what_came_before():
    runs = career(("2021-01", 300, 70), ("2021-11", 120, 55), ("2022-03", 730, 46.5))
    found = ss.trend(runs)
    assert found.verdict == "flat"
    assert [f"{stage.since:%Y-%m}" for stage in found.stages] == ["2021-01", "2021-11", "2022-03"]
    assert re.fullmatch(
        r"You were at about \S+ s from March 2022 to February 2024\. Before that, it was about \S+ s\. "
        r"At the start, up to October 2021, it was about \S+ s\.",
        told(runs),
    )
    assert times_in(told(runs)) == approx([46.5, 55, 70], rel=0.02)


def test_only_a_career_that_goes_on_is_told_in_the_present():
    start = pd.Timestamp.now().normalize() - pd.Timedelta(days=300)
    runs = career((start, 150, 22), (start + pd.Timedelta(days=150), 150, 15))
    since = ss.trend(runs).stages[-1].since
    assert abs(pd.Timestamp(since) - start - pd.Timedelta(days=150)) < MONTH / 4
    assert told(runs).startswith("You got faster. You have been at about")
    assert f"since {since:%B %Y}. Before that" in told(runs)
    assert times_in(told(runs)) == approx([15, 22], rel=0.02)
    with speaking("zh"):
        assert f"{since.year}年{since.month}月" in ss.progress(runs)._repr_html_()
    assert "have been" not in told(runs.assign(started_at=runs["started_at"] - pd.Timedelta(days=1100)))


def test_a_break_and_a_slower_comeback_are_told():
    runs = career(("2016-01", 200, 60), ("2016-08", 240, 45), ("2020-05", 105, 58), ("2020-08-15", 190, 50))
    text = told(runs)
    assert text.startswith("You got faster. You were at about")
    assert "from August 2020 to February 2021" in text
    assert "You were fastest from August 2016 to March 2017" in text
    assert text.endswith("You took a break from this level between March 2017 and May 2020.")
    assert times_in(text) == approx([50, 58, 45, 60], rel=0.03)


def test_a_filter_makes_up_no_break_and_a_rare_player_has_none():
    runs = career(("2016-01", 50, 60), ("2020-05", 50, 60))
    assert "a break" in told(runs)
    runs.attrs["filtered_by"] = {"style": "FL"}
    assert "a break" not in told(runs)
    assert "a break" not in told(runs_of([50] * 12, started_at=after(days=np.arange(-12, 0) * 200)))


def test_a_change_of_style_is_told_as_that_and_not_as_a_gain():
    runs = career(("2021-01", 420, 62, "FL"), ("2022-03", 500, 48, "NF"))
    assert re.fullmatch(
        r"NF: You were at about \S+ s from March 2022 to July 2023\. "
        r"You changed from FL to NF in March 2022\. With FL, your usual time was \S+ s\.",
        told(runs),
    )
    assert times_in(told(runs)) == approx([48, 62], rel=0.03)


def test_a_spell_in_the_other_style_is_no_change_of_style():
    runs = career(("2021-01", 150, 48, "NF"), ("2021-06", 60, 62, "FL"), ("2021-08", 100, 48, "NF"))
    assert "From June 2021 to August 2021 you played mostly FL" in told(runs)


def test_a_few_wins_get_an_answer_and_how_sure_it_is():
    progress = ss.progress(runs_of([60, 52, 66, 58, 49, 63, 55, 61, 50, 59, 48, 57]))
    change, usual = progress.trend.change, progress.styles[0].usual_s
    assert change.low < change.value < 0 < change.high
    assert (usual.low, usual.value, usual.high) == (50, 57.5, 61)  # the 3rd and the 10th of 12
    assert "in your last 12 wins, but that may be chance" in ss.findings(progress)["Trend"]
    assert "This is from only 12 wins" in ss.findings(progress)["Form"]


def test_the_interval_holds_the_true_change_95_times_in_100():
    held = [trend.change.low < 0 < trend.change.high for trend in trends(mood=0.05)]
    assert 0.9 <= np.mean(held) <= 0.99


def test_the_trend_of_a_table_keeps_days_whole():
    runs = runs_of(np.repeat([60, 50, 58, 45, 47], 100), started_at=after(days=np.repeat(range(5), 100)))
    assert ss.trend(runs).verdict == "too few games to say"
    assert ss.progress(runs).trend == ss.trend(runs)


def test_an_evening_of_slow_wins_hides_no_gain():
    runs = simulated_runs(0, gain=0.15, noise=0.07)
    runs.loc[470:484, "time_s"] *= 3
    assert ss.trend(runs).verdict == "improving"


def test_a_few_days_cannot_tell_skill_from_mood():
    runs = runs_of(np.geomspace(60, 50, 60), started_at=after(days=np.repeat(range(3), 20)))
    assert ss.trend(runs).verdict == "too few games to say"
    assert "from only 3 days" in told(runs)
    assert told(runs.assign(started_at=after(minutes=range(60)))) == ""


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


def test_easier_boards_are_not_improvement():
    bbbv = np.linspace(220, 120, 200).round()
    assert ss.trend(runs_of(2 * bbbv**0.65, bbbv=bbbv)).verdict == "flat"


def test_wins_with_no_dates_are_told_by_their_number():
    text = told(runs_of(np.repeat([60, 50], 100), started_at=None))
    assert "at about 50.0 s for your last 100 wins. Before that, it was about 60.0 s." in text
