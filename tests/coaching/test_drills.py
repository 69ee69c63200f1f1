import random
from dataclasses import replace

import pytest

import speedstats as ss
from speedstats.coaching.drills import choice
from speedstats.coaching.drills import text as wording
from speedstats.coaching.drills.due import positions_for
from speedstats.coaching.drills.positions import judge_answer, pose, set_up
from speedstats.coaching.drills.trainers import Attempt, Exercise, Outcome, new_exercise
from speedstats.filters import Filters
from speedstats.language import speaking
from speedstats.solver.patterns import EASIEST_FIRST
from speedstats.ui.scope import Scope
from tests.made_up_language import MadeUp, english_in
from tests.support import at, chord, left, left_down, left_up, one_five, right, right_down, right_up, run_of

# A click at the bottom shows 1 1 2 1 1 under the top row.
WALL = [".*.*.", ".....", "....."]
COIN = ["*.", "..", ".."]


def loss(rows, *actions, seed=0):
    return choice.from_loss(ss.review(run_of(rows, *actions)), "id", random.Random(seed))


def view(position):
    return set_up(position.board, position.opened, position.flags).view()


def test_a_misread_is_retried_from_before_the_fatal_click():
    drill = loss(WALL, at(0, left(0, 2)), at(900, left(1, 0)))
    assert (drill.spot.cause, drill.original_ms) == ("misread", 900)
    assert wording.story(drill) == "You lost here, because you misread the numbers."
    assert sorted("".join(view(drill.position))) == sorted("_____11211.....")


def test_every_orientation_comes_up():
    rows = ["*.*..", ".....", "....."]
    boards = {loss(rows, left(4, 2), left(0, 0), seed=seed).position.board for seed in range(60)}
    board = ss.Board.from_rows(rows)
    upright = [board, board.mirrored(), ss.Board.from_rows(rows[::-1])]
    upright.append(upright[-1].mirrored())
    assert boards == {*upright, *(each.transposed() for each in upright)}


def test_a_lost_coin_toss_is_no_drill():
    assert loss(COIN, left(0, 2), left(0, 0)) is None


def test_only_flags_that_are_provably_right_are_kept():
    position = loss(WALL, right(1, 0), right(4, 0), left(0, 2), left(3, 0)).position
    assert [position.board.layout[cell] for cell in position.flags] == [1]
    lucky = pose(ss.Board.from_rows([".*.*....", "." * 8]), {8}, {1}, [0], random.Random(0))
    assert not lucky.flags


def test_setting_up_floods_nothing():
    assert set_up(ss.Board.from_rows(["...", "..*"]), {0}, {5}).view() == [".__", "__#"]


def test_a_safe_cell_is_right_and_a_mine_wrong_with_the_pattern_that_shows_it():
    position = loss(WALL, left(0, 2), left(1, 0)).position
    for cell in position.inside:
        feedback = judge_answer(position, [cell])
        assert feedback.right == (not position.board.layout[cell])
        assert feedback.pattern in ("1-1", "1-2-1")
        assert "-".join(str(position.board.numbers[at]) for at in feedback.numbers) == feedback.pattern


def test_a_forced_guess_is_judged_by_its_risk_and_not_by_luck():
    # The 1 gives its three neighbours 33% each, and leaves 12.5% for each of the others.
    position = pose(ss.Board.from_rows([".*..*.", "......"]), {0}, (), [1], random.Random(0))
    judged = {
        (round(risk, 3), position.board.layout[cell], judge_answer(position, [cell]).right)
        for cell, risk in position.risks.items()
    }
    assert judged == {(0.333, 0, False), (0.333, 1, False), (0.125, 0, True), (0.125, 1, True)}
    best = [cell for cell in position.risks if position.is_right(cell)]
    assert not judge_answer(position, best[:2]).right


def test_a_guess_is_told_its_risk_and_its_luck():
    position = pose(ss.Board.from_rows([".*..*.", "......"]), {0}, (), [1], random.Random(0))
    assert {wording.verdict(judge_answer(position, [cell])) for cell in position.risks} == {
        "Your guess had a risk of 13%. No cell was clearly better.",
        "Your guess had a risk of 13%. No cell was clearly better. It was a mine, but that is only bad luck.",
        "Your guess had a risk of 33%. The best cell had a risk of 13%.",
        "Your guess had a risk of 33%. The best cell had a risk of 13%. You were lucky to hit no mine.",
    }


def test_an_answer_is_judged_in_the_players_language():
    drill = loss(WALL, left(0, 2), left(1, 0))
    for cell in drill.position.inside:
        feedback = judge_answer(drill.position, [cell])
        with speaking(MadeUp()):
            said = [wording.verdict(feedback), wording.answer_lines(drill, feedback, 500)]
        assert english_in(str(said), drill.spot.run_id) == set()


@pytest.mark.parametrize(("pause_ms", "drilled"), [(300, False), (2000, True), (60_000, False)])
def test_a_hesitation_is_a_long_pause_by_a_player_who_is_still_there(pause_ms, drilled):
    usual_pace = [at(t_ms, right(1, 0)) for t_ms in (100, 200, 300)]
    review = ss.review(run_of(WALL, at(0, left(0, 2)), *usual_pace, at(300 + pause_ms, left(2, 0))))
    drill = choice.from_hesitation(review, "id", random.Random(0))
    assert (drill and drill.original_ms) == (pause_ms if drilled else None)


def test_the_sample_career_gives_questions_with_right_and_wrong_answers(sample_career):
    scope = Scope(sample_career)
    chosen = positions_for(scope, None, 6, random.Random(1)).drills
    assert [wording.story(drill).split()[1] for drill in chosen] == ["lost", "paused"] * 3
    assert chosen == positions_for(scope, None, 6, random.Random(1)).drills
    for position in (drill.position for drill in chosen):
        assert {position.is_right(cell) for cell in set(position.inside) - position.flags} == {True, False}


def why(rows, opened, cells, **options):
    """The reason for an answer, on a board that is not turned."""
    board = ss.Board.from_rows(rows)
    posed = (pose(board, opened, (), cells, random.Random(seed)) for seed in range(99))
    position = next(one for one in posed if (one.board, one.opened) == (board, opened))
    feedback = judge_answer(position, cells)
    assert not feedback.right
    return wording.why_wrong(feedback, **options), feedback.lesson_cell


def test_a_wrong_answer_is_told_what_showed_the_mine():
    assert why(["..*...*"], {0, 1}, [2]) == (
        "The cell with a star had to be a mine. The number with a ring has no other place for its mines.",
        2,
    )
    assert why(WALL, set(range(5, 15)), [2, 3], chord=True)[0].startswith("A flag was on the wrong cell")


def test_a_needless_guess_is_shown_the_safe_cell_and_its_pattern():
    text, cell = why(["*..*..*", ".......", "......."], {7, 8, 14, 15} | {9, 16, 17}, [0])
    assert text.startswith(
        "You did not need to guess. The cell with a star was safe. The numbers with a ring"
    )
    assert "are a 1-1. Look for a 1" in text
    assert cell == 2


def test_a_mine_behind_a_pattern_is_not_said_to_be_part_of_it():
    rows, opened = ["*..*", "....", "...."], set(range(4, 12))
    assert why(rows, opened, [0])[0].endswith("From there, single numbers lead to the star.")
    assert "From there" not in why(WALL, opened, [1])[0]


def test_a_poor_guess_is_shown_the_least_risk():
    assert why([".*..*.", "......"], {0}, [1]) == (
        "No cell was sure to be safe. The cell with a star had the least risk.",
        2,
    )


def test_each_pattern_has_a_reason_of_its_own():
    position = loss(WALL, left(0, 2), left(1, 0)).position
    feedback = judge_answer(position, [next(c for c in position.inside if not position.is_right(c))])
    reasons = {wording.why_wrong(replace(feedback, pattern=pattern)) for pattern in EASIEST_FIRST}
    assert len(reasons) == len(EASIEST_FIRST)


WIN = [at(0, left(0, 2)), *(at(t, right(1, 0)) for t in (100, 200, 300)), at(2300, left(2, 0))]
WIN += [at(2400, left(0, 0)), at(2500, left(4, 0))]


@pytest.mark.parametrize(
    ("kind", "positions", "instead"),
    [("losses", 0, "You can practise your long pauses instead"), (None, 1, "are your long pauses instead")],
)
def test_a_library_of_wins_is_told_why_it_has_no_losses_to_drill(library, kind, positions, instead):
    library.add(run_of(WALL, *WIN))
    found = positions_for(Scope(library), kind, 5, random.Random(0))
    assert len(found.drills) == positions
    assert wording.notice(found).startswith("All your replays are wins, so there is no loss to practise.")
    assert instead in wording.notice(found)
    assert wording.notice(positions_for(Scope(library), "hesitations", 5, random.Random(0))) == ""


def test_a_library_with_a_loss_is_not_said_to_hold_only_wins(library):
    library.add([run_of(WALL, *WIN), run_of(COIN, left(0, 2), left(0, 0))])
    found = [
        positions_for(Scope(library, Filters(**f)), "losses", 5, random.Random(0))
        for f in ({}, {"result": "won"})
    ]
    assert [one.why_none for one in found] == ["no_losses", "losses_filtered_out"]


def test_the_search_for_positions_tells_its_progress(library):
    library.add([run_of(WALL, *WIN), run_of(COIN, left(0, 2), left(0, 0))])
    told = []
    positions_for(Scope(library), None, 5, random.Random(0), lambda *counts: told.append(counts))
    assert told == [(1, 3), (2, 3), (3, 3)]


FLAG, NUMBER = (0, 0), (0, 1)


@pytest.mark.parametrize(
    ("action", "fault", "ms"),
    [
        (one_five(FLAG, NUMBER), None, 200),
        (right_down(*FLAG) + left_down(*NUMBER) + right_up(*NUMBER), None, 200),
        (right(*FLAG) + chord(*NUMBER), "too early, after 100 ms", None),
        (one_five(FLAG, (2, 2)), "wrong cell", 200),
        (one_five(FLAG, FLAG), "on the flag", 200),
        (one_five((1, 0), NUMBER), "flag went on the wrong cell", None),
        (left_down(*FLAG) + right_down(*FLAG) + left_up(*NUMBER), "left button went down first", None),
    ],
)
def test_an_attempt_at_a_one_five_click_is_told_what_went_wrong(action, fault, ms):
    attempt = Attempt(Exercise(ss.Board.from_rows(["*..", "...", "..."]), frozenset(range(3, 9)), 0, 3))
    steps = (attempt.step(100 * n, kind, 3 * y + x) for n, (_, kind, x, y) in enumerate(action))
    outcome = next(filter(None, steps))
    assert outcome.ms == ms
    assert fault in wording.one_five_fault(outcome) if fault else outcome.fault is None


def test_every_generated_exercise_can_be_done():
    rng = random.Random(0)
    for exercise in (new_exercise(rng) for _ in range(100)):
        attempt = Attempt(exercise)
        attempt.step(0, ss.EventType.RIGHT_DOWN, exercise.mine)
        assert attempt.step(90, ss.EventType.LEFT, exercise.number) == Outcome(None, 90)
