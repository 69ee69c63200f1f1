"""One comparison, with each kind of other side."""

import math

import pandas as pd
import pytest

import speedstats as ss
from tools.planted import wins


def costs(found):
    """Every level of the tree must add up, the largest first."""
    by_factor = {one.factor: one.cost_s.value for one in found.factors}
    assert list(by_factor.values()) == sorted(by_factor.values(), reverse=True)
    assert sum(by_factor.values()) == pytest.approx(found.game_s - found.others.game_s)
    for one in (one for one in found.factors if one.habits):
        assert sum(habit.cost_s.value for habit in one.habits) == pytest.approx(one.cost_s.value)
    return by_factor


def test_each_side_of_the_field_and_the_best_games(library):
    library.add(wins(12))
    usual_s = ss.progress(library.runs()).quartiles_s[1]
    sides = {"faster": {}, "goal": {"goal_s": 12}, "field": {"beside": "field"}, "best": {"beside": "best"}}
    found = {whom: ss.profile(library, **side) for whom, side in sides.items()}
    assert all(costs(one) and (one.others.whom, one.game_s) == (whom, usual_s) for whom, one in found.items())
    times = [one.others.game_s for one in found.values()]
    assert times[:3] == pytest.approx([0.9 * usual_s, 12, usual_s], abs=0.005) and times[3] < usual_s
    assert repr(found["goal"]).startswith(f"To reach 12 s you need {usual_s - 12:.2f} s.\nYou lose ")
    assert "already" in repr(ss.profile(library, goal_s=99))
    beyond = ss.profile(library, goal_s=3)
    assert costs(beyond) and beyond.others.outside == "faster"


def test_the_shares_are_stated_on_the_usual_time_of_all_wins_and_slow_games_are_left_out(library):
    library.add(wins(10, style="NF") + wins(3, 10, style="NF", think_ms=900))
    runs = library.runs()
    history = runs.assign(replay=None, time_s=0.8 * runs["time_s"].median(), id="x" + runs["id"])
    found = ss.profile(library, runs=pd.concat([runs, history, history], ignore_index=True))
    assert costs(found) and found.game_s == history["time_s"].iloc[0]
    assert found.wins <= 10
    assert sum(yours for yours, _ in found.shares_s.values()) == pytest.approx(found.game_s)


@pytest.mark.parametrize(
    ("habits", "whom", "outside"),
    [({"think_ms": 5, "pointer_speed": 4}, "best", "faster"), ({"think_ms": 900}, "faster", "slower")],
)
def test_beyond_the_field_it_says_so(library, habits, whom, outside):
    library.add(wins(12, **habits))
    found = ss.profile(library)
    assert costs(found) and (found.others.whom, found.others.outside) == (whom, outside)


def test_a_rival_differs_by_what_was_planted_even_on_a_level_with_no_field(library):
    name, small = "<b>{n}$x^$", {"level": "beginner_9x9", "style": "NF"}
    library.add(wins(14, pointer_speed=0.4, **small) + wins(14, 20, name=name, **small))
    library.mark_rivals(name)
    assert ss.profile(library, goal_s=3).why_none == "no_field"
    assert ss.profile(library).others.whom == "best"
    found = ss.profile(library, rival=name)
    assert next(factor for factor in costs(found) if factor != "boards") == "rhythm"
    assert "&lt;b&gt;{n}" in found._repr_html_()
    assert ss.plot_profile(found)._repr_png_()


def test_the_earlier_self_is_as_many_wins_from_just_before_the_date(library):
    library.add(wins(4, 50, year=2023) + wins(11, year=2024, pattern_ms=1200) + wins(11))
    found = ss.profile(library, split="2025")
    assert (list(costs(found))[-1], found.others.wins) == ("pauses", found.wins)
    assert "s faster than before 2025." in repr(found)
    assert ss.profile(library, split="2024").why_none == "few_of_theirs"


def test_a_game_that_a_table_has_twice_is_looked_at_once(library):
    library.add(wins(3))
    assert ss.profile(library, runs=pd.concat([library.runs()] * 2)).wins == ss.profile(library).wins


def test_with_no_win_there_is_no_profile(library):
    found = ss.profile(library)
    assert (found.why_none, found.to_dicts()) == ("few_wins", [])
    assert ss.plot_profile(found).axes


@pytest.mark.parametrize(
    "options",
    [
        *({"goal_s": goal} for goal in (0, math.nan, "fast")),
        {"goal_s": 50, "split": "2025"},
        {"rival": "nobody"},
        {"split": "then"},
        {"beside": "luck"},
        {"games": 0},
        {"runs": []},
    ],
    ids=str,
)
def test_wrong_arguments_are_refused(library, options):
    with pytest.raises(ss.SpeedstatsError):
        ss.profile(library, **options)
