import pytest

from speedstats.coaching.guesses import needless_guesses
from speedstats.coaching.sample import Sample
from speedstats.coaching.steps import Play, Step


def wins_with_a_guess(at_ms, risk):
    row = {"id": "abc", "result": "won", "time_s": 50.0, "bbbv": 150, "bbbv_solved": 150}
    step = Step(at_ms, 400, 3, 4, "needless_guess", risk, chord=False, news=0)
    return Sample([(row, Play([step], [], 200))] * 30)


def test_a_guess_in_a_win_stands_for_those_that_failed():
    advice = needless_guesses(wins_with_a_guess(20_000, 0.25))
    assert advice.wins_lost.value == pytest.approx(0.25)
    assert advice.moment.command == "speedstats replay abc --at 20.00"


def test_a_gamble_at_the_start_of_a_game_costs_no_wins():
    assert needless_guesses(wins_with_a_guess(4_000, 0.25)) is None
