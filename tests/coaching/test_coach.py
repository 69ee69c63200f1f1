"""Simulated players, each with one planted weakness or change, or with none."""

from dataclasses import replace

import pytest

import speedstats as ss
from speedstats.coaching import text as wording
from speedstats.language import speaking
from tests.made_up_language import MadeUp, english_in
from tests.support import left, run_of
from tools.planted import WEAKNESSES, wins


def coached(library, runs, **options):
    library.add(runs)
    return ss.coach(library, **options)


@pytest.mark.parametrize(("style", "habits", "topics"), WEAKNESSES, ids=str)
def test_a_planted_weakness_is_named_first_with_the_profiles_figures(library, style, habits, topics):
    found = coached(library, wins(16, style=style, **habits))
    assert found.advice[0].topic in topics and len(found.advice) <= 3
    habits = {h.figure: (factor, h) for factor in ss.profile(library).factors for h in factor.habits}
    for one in found.advice:
        factor, habit = habits[one.figure]
        assert (one.excess_s, one.yours, one.theirs) == (habit.cost_s, habit.yours, habit.theirs)
        assert factor.cost_s.value > 0 and one.excess_s.low >= 0.005 * found.profile.game_s
    in_json = found.to_dicts()
    with speaking(MadeUp()):
        assert in_json == found.to_dicts()
        said = [repr(found), *(wording.evidence(one) + wording.practice(one) for one in found.advice)]
    assert english_in(str(said)) == set()


def test_the_moment_shows_the_pattern_and_only_a_long_stop_gets_it_explained(library):
    advice = coached(library, wins(12, pattern_ms=2500)).advice[0]
    moves = ss.review(library.read(advice.moment.id)).moves
    assert next(move for move in moves if move.click >= advice.moment.click).pattern == advice.pattern
    assert "safe" in advice.practice
    assert "safe" not in replace(advice, yours=0.4).practice


def test_lost_games_are_estimated_only_where_losses_are_on_record(library):
    library.add(wins(12, needless_guess_rate=0.2))
    only_wins = ss.coach(library)
    assert all(one.wins_lost is None for one in only_wins.advice)
    assert "guesses a game that logic could settle" in only_wins._repr_html_()
    library.add(wins(40, 100, needless_guess_rate=0.2, lucky=False))
    (guesses,) = (one for one in ss.coach(library).advice if one.wins_lost)
    assert (guesses.topic, guesses.cost_s) == ("needless_guesses", None)


@pytest.mark.parametrize("count", [1, 5])
def test_a_few_games_get_one_first_impression(library, count):
    found = coached(library, wins(count, unused_flag_rate=0.6))
    (first,) = found.advice
    assert (first.rough, first.topic, first.games) == (True, "unused_flags", count)
    assert first.excess_s.low < first.excess_s.value < first.excess_s.high
    assert found._repr_html_().count("first impression") == 1


def test_with_few_games_the_level_with_most_evidence_is_chosen(library):
    found = coached(library, wins(2, level="expert", style="NF") + wins(6, level="beginner", style="NF"))
    assert (found.level, found.games) == ("beginner", 5)  # one is far slower than the rest
    assert "too few replays on Expert (NF)" in found._repr_html_()


def test_a_planted_change_is_told_unasked_and_can_be_plotted(library):
    library.add(wins(24, year=2024, unused_flag_rate=0.4) + wins(24, 50, wasted_click_rate=0.6))
    found = ss.coach(library)
    assert [(one.figure, one.cost_s > 0) for one in found.changes] == [
        ("unused_flags", False),
        ("wasted_chord", True),
    ]
    assert "Worse than in 2024-01: Chords that open nothing, from " in found._repr_html_()
    dots = ss.plot_heading("wasted_chord", library).axes[0].lines[0].get_ydata()
    assert dots[-20:].mean() > 3 * dots[:20].mean()


def test_one_game_of_one_click_gets_an_answer(library):
    assert "no win with a replay" in repr(coached(library, [run_of(["*.", ".."], left(0, 0))]))


def test_games_on_a_known_board_are_left_out(library):
    assert coached(library, [run.replace(game_mode="known_board") for run in wins(1)]).games == 0


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"top": "3"}, {"level": "hard?"}, {"library": 3}, {"runs": []}]
)
def test_wrong_arguments_are_refused(options):
    with pytest.raises(ss.SpeedstatsError):
        ss.coach(**options)
