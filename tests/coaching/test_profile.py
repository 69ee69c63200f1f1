"""Simulated players beside the shipped yardstick, beside each other, and beside their earlier selves."""

import json
import math
from dataclasses import replace
from datetime import timedelta
from functools import cache

import pytest

import speedstats as ss
from speedstats.career.selection import records
from speedstats.coaching import profile_text as wording
from speedstats.coaching import text as coach_words
from speedstats.coaching.habits import FACTORS, tallies
from speedstats.coaching.steps import stored_plays
from speedstats.language import speaking
from tests.coaching.players import games
from tests.made_up_language import MadeUp, english_in

ORDINARY = {"pattern_ms": 200, "wasted_click_rate": 0.08, "one_five_share": 0.7, "lucky": True}


@cache
def wins(count=10, level="intermediate", **habits):
    return games(count, level, **ORDINARY | habits)


def costs(found):
    return {one.factor: one.cost_s.value for one in found.factors}


def habits(found):
    return {habit.figure: habit for one in found.factors for habit in one.habits}


def test_the_factors_multiply_to_the_time_per_3bv(library):
    library.add(wins()[:2])
    found = stored_plays(library, records(library.runs()))
    assert len(found) == 2
    for row, play in found:
        figures = {name: amount / out_of for name, (amount, out_of) in tallies(row, play).items() if out_of}
        assert math.prod(figures[name] for name in FACTORS) == pytest.approx(row["time_s"] / row["bbbv"])


@pytest.mark.parametrize(
    ("planted", "factor", "figure"),
    [
        ({"pattern_ms": 2500}, "pauses", "hesitation"),
        ({"unused_flag_rate": 0.9}, "moves", "paying_flags"),
        ({"pointer_speed": 0.35, "think_ms": 40}, "rhythm", "pointer_speed"),
    ],
    ids=str,
)
def test_a_planted_weakness_is_named_first(library, planted, factor, figure):
    library.add(wins(**planted))
    found = ss.profile(library)
    first = found.factors[0]
    assert (first.factor, first.habits[0].figure.split()[0]) == (factor, figure)
    assert first.habits[0].verdict == "worse"
    assert sum(costs(found).values()) == pytest.approx(0, abs=0.01)
    assert "With 30 wins or more, the answer is surer." in wording.basis(found)


def test_the_factors_add_up_to_the_way_to_a_goal(library):
    library.add(wins())
    found = ss.profile(library, goal_s=15)
    assert list(costs(found).values()) == sorted(costs(found).values(), reverse=True)
    assert sum(costs(found).values()) == pytest.approx(found.game_s - 15, abs=0.01)
    assert "already reached" in wording.basis(ss.profile(library, goal_s=28))


def test_beyond_the_field_the_lines_are_not_followed_and_it_says_so(library):
    library.add(wins(think_ms=900))
    slow, fast, faster = (ss.profile(library, goal_s=goal) for goal in (None, 5, 2))
    assert (slow.others.outside, fast.others.outside) == ("slower", "faster")
    assert slow.others.game_s < slow.game_s
    assert costs(fast) == costs(faster)
    assert "no figures for players this slow" in wording.basis(slow)
    assert "no figures for players as slow as you" in coach_words.summary(ss.coach(library))


def test_a_rival_differs_by_what_was_planted_even_on_a_level_with_no_field(library):
    library.add([*wins(level="beginner_9x9", pointer_speed=0.5), *wins(level="beginner_9x9", name="Ann")])
    assert ss.profile(library).why_none == "no_field"
    found = ss.profile(library, rival="ann")
    assert (found.wins, found.others.wins, found.others.rival) == (10, 10, "Ann")
    assert (found.factors[0].factor, found.factors[0].verdict) == ("rhythm", "worse")
    assert habits(found)["pointer_speed"].yours < 0.7 * habits(found)["pointer_speed"].theirs
    assert sum(costs(found).values()) == pytest.approx(found.game_s - found.others.game_s)


def test_the_earlier_self_shows_what_changed(library):
    later = [run.replace(started_at=run.started_at + timedelta(days=60)) for run in wins()]
    library.add([*wins(pattern_ms=2500), *later])
    found = ss.profile(library, split="2025-02")
    assert [(one.factor, one.verdict) for one in found.factors if one.sure] == [("pauses", "better")]
    assert wording.headline(found).startswith("You stop less. That gains you about")
    assert "You have 0 before 2024" in wording.headline(ss.profile(library, split="2024"))
    with speaking(MadeUp()):
        assert english_in(repr(found) + str([*map(tuple, wording.parts(found)[0].rows)])) == set()


def test_too_few_wins_say_how_many_there_are(library):
    assert ss.profile(library).factors == []
    library.add(wins()[:9])
    found = ss.profile(library)
    assert (found.why_none, found.to_dicts()) == ("few_wins", [])
    assert wording.headline(found).endswith("You have 9.")
    assert ss.plot_profile(found).axes


def test_what_a_style_never_does_is_not_shown(library):
    library.add(wins(style="NF"))
    assert habits(ss.profile(library)).keys() & {"flags", "paying_flags", "one_five", "path"} == {"path"}


def test_the_coach_ranks_by_excess_and_names_a_strength(library):
    library.add(wins(20, wasted_click_rate=0.3, unused_flag_rate=0.08))
    found = ss.coach(library)
    by_cost = sorted(found.advice, key=lambda one: -one.cost_s.value)
    assert found.advice == sorted(found.advice, key=lambda one: -one.excess_s.value) != by_cost
    for one in found.advice:
        assert one.excess_s.value == pytest.approx(one.cost_s.value - one.field_s)
    assert found.strength.excess_s.high < 0
    assert (found.strength.topic, found.strength.pattern) not in [(a.topic, a.pattern) for a in found.advice]
    assert "not from an experiment" in coach_words.summary(found)


def test_with_no_field_the_coach_ranks_by_cost(library):
    library.add(wins(20, "beginner_9x9", wasted_click_rate=0.5, unused_flag_rate=0.5))
    found = ss.coach(library)
    seconds = [one.cost_s.value for one in found.advice]
    assert len(seconds) > 1 and seconds == sorted(seconds, reverse=True)
    assert (found.compared, found.strength, found.advice[0].to_dict()["excess_s"]) == (None, None, None)


def test_the_command_prints_the_answer_its_json_and_its_picture(cli, library, tmp_path):
    library.add(wins(pointer_speed=0.5))
    brief, full = (" ".join(cli("profile", *more).out.split()) for more in ([], ["--details"]))
    assert brief.startswith("You beside players of your speed You click more slowly.")
    for detail in ("very likely between", "Golden Sheep Cup"):
        assert detail in full and detail not in brief
    lines = cli("profile", "--json", "--out", tmp_path / "me.png").records
    assert lines == json.loads(json.dumps(ss.profile(library).to_dicts()))
    assert 0 < lines[0]["cost_s_low"] < lines[0]["cost_s"] < lines[0]["cost_s_high"]
    assert (tmp_path / "me.png").read_bytes().startswith(b"\x89PNG")


def test_the_details_tell_a_gain_as_a_gain(library):
    library.add(wins(pointer_speed=0.5))
    found = ss.profile(library)
    worst, *_, best = wording.parts(found)
    gain = found.factors[-1].cost_s
    assert worst.details.startswith("The estimated cost is ")
    assert best.details == (
        f"The estimated gain is {-gain.value:.1f} s a game. "
        f"It is very likely between {-gain.high:.1f} s and {-gain.low:.1f} s."
    )


def test_a_rivals_name_stays_text(library):
    library.add(wins())
    found = ss.profile(library)
    found = replace(found, others=replace(found.others, whom="rival", rival="<b>{n}$x^$"))
    assert "&lt;b&gt;{n}" in found._repr_html_()
    assert ss.plot_profile(found)._repr_png_()


@pytest.mark.parametrize(
    "options",
    [
        *({"goal_s": goal} for goal in (0, math.nan, "fast")),
        {"goal_s": 50, "split": "2025"},
        {"rival": "nobody"},
        {"split": "then"},
        {"games": 0},
        {"runs": []},
    ],
    ids=str,
)
def test_wrong_arguments_are_refused(library, options):
    with pytest.raises(ss.SpeedstatsError):
        ss.profile(library, **options)
