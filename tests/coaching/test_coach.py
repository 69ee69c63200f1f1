"""Simulated players, each with one planted weakness or with none."""

import pytest

import speedstats as ss
from speedstats.coaching import text as wording
from speedstats.language import speaking
from tests.coaching.players import games
from tests.made_up_language import MadeUp, english_in
from tests.support import left, run_of


def coached(library, runs, **options):
    library.add(runs)
    return ss.coach(library, **options)


@pytest.mark.parametrize(
    ("habits", "topics"),
    [
        ({"pattern_ms": 600}, {"hesitation"}),
        ({"wasted_click_rate": 0.4}, {"wasted_chord", "wasted_left"}),
        ({"wasted_click_rate": 0.4, "style": "NF", "unused_flag_rate": 0.5}, {"wasted_left"}),
        ({"unused_flag_rate": 0.5}, {"unused_flags"}),
        ({"one_five_share": 0}, {"one_five"}),
        ({"one_five_share": 0.3}, {"one_five"}),
        ({"detour_rate": 0.3}, {"detours"}),
        ({"needless_guess_rate": 0.08, "count": 60}, {"needless_guesses"}),
    ],
    ids=lambda value: str(sorted(value) if isinstance(value, set) else value),  # a set has no fixed order
)
def test_a_planted_weakness_is_named_and_nothing_else(library, habits, topics):
    coaching = coached(library, games(**habits))
    assert {one.topic for one in coaching.advice} == topics
    in_json = [one.to_dict() for one in coaching.advice]
    with speaking(MadeUp()):
        said = [
            wording.summary(coaching),
            wording.summary_details(coaching),
            *map(tuple, wording.tips(coaching)),
        ]
        assert in_json == [one.to_dict() for one in coaching.advice]
    assert english_in(str(said)) == set()


@pytest.mark.parametrize(
    ("habit", "topic"),
    [
        ({"pattern_ms": 1500}, "hesitation"),
        ({"wasted_click_rate": 0.6}, "wasted_left"),  # it wastes chords too, but so does the field
        ({"unused_flag_rate": 0.5}, "unused_flags"),
        ({"one_five_share": 0}, "one_five"),
        ({"detour_rate": 0.5}, "detours"),
        ({"needless_guess_rate": 0.25, "lucky": True}, "needless_guesses"),
    ],
    ids=str,
)
def test_a_planted_weakness_comes_before_ordinary_faults(library, habit, topic):
    ordinary = {"pattern_ms": 200, "wasted_click_rate": 0.08, "detour_rate": 0.03, "one_five_share": 0.7}
    advice = coached(library, games(**ordinary | habit)).advice
    assert len(advice) > 1
    assert advice[0].topic == topic


@pytest.mark.parametrize("habits", [{}, {"style": "NF"}, {"think_ms": 500, "pointer_speed": 0.5}], ids=str)
def test_a_player_with_no_weakness_gets_no_advice_however_slow(library, habits):
    coaching = coached(library, games(**habits))
    assert coaching.advice == []
    assert "We found no habit" in wording.summary(coaching)


def test_the_estimate_is_the_time_that_the_habit_really_took(library):
    slow = games(one_five_share=0.4, lucky=True)
    (advice,) = coached(library, slow).advice
    # Each pair pays the simulated hand's release (48 ms) and second press (25 ms).
    assert advice.cost_s.value == pytest.approx(0.073 * advice.cases / len(slow), rel=0.15)


def test_the_moment_shows_the_pattern_that_it_is_cited_for(library):
    advice = coached(library, games(pattern_ms=600)).advice[0]
    moves = ss.review(library.read(advice.moment.id)).moves
    move = next(move for move in moves if move.t_ms > round(advice.moment.at_s * 1000))
    assert move.pattern == advice.pattern
    assert f"({move.x}, {move.y})" in advice.moment.shows


def test_guesses_cost_the_same_wins_whether_or_not_losses_are_saved(library):
    library.add(games(120, needless_guess_rate=0.08))
    (every,), (wins,) = (ss.coach(library, runs=library.runs(result=r)).advice for r in (None, "won"))
    assert every.cost_s is None
    assert wins.wins_lost.low < every.wins_lost.value < wins.wins_lost.high


@pytest.mark.parametrize("count", [1, 3, 9])
def test_a_few_games_get_a_first_impression_and_how_sure_it_is(library, count):
    coaching = coached(library, games(count, unused_flag_rate=0.5, lucky=True))
    first = coaching.advice[0]
    assert (coaching.games, coaching.rough, first.topic, first.games) == (count, True, "unused_flags", count)
    assert 0 <= first.cost_s.low < first.cost_s.value < first.cost_s.high
    assert wording.summary(coaching).startswith("Here is a first impression.")
    assert "Not sure. In these games it probably cost between" in wording.tips(coaching)[0].lines["How sure"]
    assert first.to_dict()["rough"] is True


def test_a_few_games_without_a_weakness_do_not_clear_the_player(library):
    coaching = coached(library, games(4))
    assert coaching.advice == []
    assert wording.summary(coaching).startswith("No habit stands out yet. You may still have one.")


def test_one_game_of_one_click_gets_an_answer(library):
    assert "only 1 " in wording.summary(coached(library, [run_of(["*.", ".."], left(0, 0))]))


def test_games_on_a_known_board_are_left_out(library):
    assert coached(library, [run.replace(game_mode="known_board") for run in games(3)]).games == 0


@pytest.mark.parametrize(
    "options", [{"games": 0}, {"top": "3"}, {"level": "hard?"}, {"library": 3}, {"runs": []}]
)
def test_wrong_arguments_are_refused(options):
    with pytest.raises(ss.SpeedstatsError):
        ss.coach(**options)
