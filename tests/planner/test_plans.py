import pytest

import speedstats as ss
from speedstats.planner import WORK_LIMIT, sweep
from speedstats.planner.chords import Remaining
from speedstats.planner.work import Work
from tests.limits import set_limit
from tests.support import chord, left, right, run_of

RING = ["...", ".*.", "..."]


def wins_in_that_many(found):
    game = ss.analyze(found.to_run())
    return (game.result, game.clicks) == ("won", found.least_clicks)


def losses(rows, *actions, **options):
    return [(lost.reason, lost.clicks) for lost in ss.lost_clicks(run_of(rows, *actions, **options)).lost]


@pytest.mark.parametrize("seed", range(4))
def test_turning_a_board_changes_the_sweep_and_not_the_least(seed):
    board = ss.deal(16, 16, 45, seed=seed)
    found = [ss.least_clicks(each) for each in (board, board.mirrored(), board.transposed())]
    assert len({each.least_clicks for each in found}) == 1
    assert all(each.proven and wins_in_that_many(each) for each in found)


@pytest.mark.parametrize("seed", range(20))
def test_pruning_keeps_the_least(seed, monkeypatch):
    start = Remaining.start(ss.deal(6, 5, 5, seed=seed))
    least = []
    for small_table in (0, 2**17):
        set_limit(monkeypatch, unpruned_table=small_table)
        least.append(start.cost(sweep.best_chords(start, Work(10 * WORK_LIMIT))))
    assert least[0] == least[1]


def test_a_board_of_mines_needs_no_click():
    found = ss.least_clicks(ss.Board.from_rows(["**"]))
    assert (found.least_clicks, found.proven, found.best_ioe) == (0, True, None)


@pytest.mark.parametrize("work_limit", [0, 20_000_000])
def test_past_the_work_limit_the_plan_wins_and_is_no_worse_than_zini(work_limit):
    board = ss.deal(30, 16, 99, seed=1)
    found, zinis = ss.least_clicks(board, work_limit=work_limit), ss.analyze_board(board)
    assert not found.proven and wins_in_that_many(found)
    assert ss.least_clicks(board).least_clicks <= found.least_clicks <= min(zinis["zini"], zinis["hzini"])


def test_a_board_too_wide_for_the_sweep_is_improved_strip_by_strip():
    board = ss.deal(50, 50, 500, seed=1)
    found = ss.least_clicks(board, work_limit=WORK_LIMIT // 20)
    assert not found.proven and wins_in_that_many(found)
    assert found.least_clicks < ss.least_clicks(board, work_limit=0).least_clicks


def test_the_losses_of_a_win_add_up_and_a_plan_loses_nothing():
    game = ss.analyze(ss.sample_run())
    judged = ss.lost_clicks(game)
    assert (judged.total, judged.unjudged) == (game.clicks - judged.least.least_clicks, 0)
    assert ss.lost_clicks(judged.least.to_run()).lost == ()


def test_past_the_work_limit_clicks_are_left_unjudged_and_never_guessed():
    board = ss.deal(16, 16, 40, seed=1)
    run = run_of(board.rows(), *(left(*board.xy(cell)) for cell in sorted(Remaining.start(board).closed)))
    whole, part = ss.lost_clicks(run), ss.lost_clicks(run, work_limit=8_000_000)
    assert part.unjudged and not whole.unjudged
    assert {(c.index, c.clicks) for c in part.lost} < {(c.index, c.clicks) for c in whole.lost}


def test_a_left_click_that_a_chord_would_do_is_lost():
    (lost,) = ss.lost_clicks(run_of(RING, left(1, 0), left(0, 0))).lost
    assert (lost.index, lost.t_ms, lost.x, lost.y, lost.reason) == (1, 200, 0, 0, "needless_left")
    assert [(c.type, c.x, c.y) for c in lost.better] == [("right", 1, 1), ("chord", 1, 0)]


def test_a_wrong_flag_loses_two_and_taking_it_off_nothing():
    assert losses(RING, left(1, 0), right(0, 0), right(0, 0)) == [("wrong_flag", 2)]


def test_taking_off_a_flag_that_is_needed_loses_two_and_three_if_it_leaves_a_question_mark():
    actions = left(1, 0), right(1, 1), right(1, 1)
    assert losses(RING, *actions) == [("flag_taken_off", 2)]
    assert losses(RING, *actions, question_marks=True) == [("flag_taken_off", 3)]


def test_a_flood_that_a_wrong_flag_stops_loses_a_click():
    assert losses(["....."], right(2, 0), left(0, 0)) == [("wrong_flag", 2), ("needless_left", 1)]


def test_the_click_on_a_mine_is_not_judged():
    assert losses(RING, left(1, 0), right(1, 1), chord(1, 0), right(1, 1), left(1, 1)) == [
        ("flag_taken_off", 2)
    ]
