import numpy as np

import speedstats as ss
from speedstats import findings
from speedstats.career.bests_text import beside_usual, outcome, sitting_summary
from speedstats.career.today import today
from speedstats.language import speaking
from tests.career.careers import after, career, runs_of, two_styles


def test_a_sitting_stands_beside_the_wins_before_it_in_the_same_style():
    earlier = [day * 1440 for day in range(12)]
    runs = runs_of(
        [50, 90] * 6 + [44, 46, 49, 3, 95],
        started_at=after(minutes=earlier + [20_000 + 2 * n for n in range(5)]),
        play_style=["NF", "FL"] * 6 + ["NF"] * 4 + ["FL"],
        result=["won"] * 15 + ["lost", "won"],
        rankable=[True] * 15 + [False, True],
    )
    sitting = today(runs).sitting
    flags, no_flags = sitting.levels
    assert (no_flags.wins, no_flags.median_s, no_flags.usual_s, no_flags.best_id) == (3, 46, 50, "g12")
    assert [beside_usual(flags), beside_usual(no_flags)] == [
        "5.00 s slower than usual",
        "4.00 s faster than usual",
    ]
    assert sitting_summary(sitting).endswith("You won 4 of 5 games.")
    assert [outcome(game) for game in sitting.last_games[:2]] == ["95.00", "Lost"]
    with speaking("zh"):
        assert outcome(sitting.last_games[1]) == "负"
    assert sitting.new_bests == ["expert"]


def test_a_first_sitting_has_no_usual():
    (wins,) = today(runs_of([50] * 8, started_at=after(minutes=range(8)))).sitting.levels
    assert (wins.usual_s, wins.change_s) == (None, None)


def test_games_with_no_time_of_day_are_in_no_sitting():
    assert today(runs_of([50, 60], stamp_step_s=86400)).sitting is None
    assert today(runs_of([50, 60], started_at=None)).sitting is None


def test_todays_form_is_that_of_progress():
    runs = two_styles(0, np.arange(600) % 3 == 0, fl_gain=0.3)
    assert today(runs).styles == ss.progress(runs).styles


def test_a_trend_that_has_turned_is_told_without_contradiction():
    runs = career(("2023-01", 100, 80), ("2023-05", 200, 50), ("2023-12", 100, 58))
    told = findings(ss.progress(runs))["Trend"]
    assert told.startswith("You got slower.") and "got faster" not in told
    assert "At the start, up to April 2023" in told
