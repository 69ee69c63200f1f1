import pytest

from speedstats import Board, analyze_board, deal
from speedstats.metrics import rates
from speedstats.replay.text import why_not_rankable
from tests.support import at, chord, left, measure, right

# 3BV 4, all lone numbers. ZiNi is 4 too, as no chord saves a click.
STRIP = [".*..*."]
START = at(0, left(2, 0)) + right(1, 0) + chord(2, 0) + left(2, 0) + chord(3, 0) + right(2, 0) + left(2, 0)


def figures(game, expected):
    return {key: getattr(game, key) for key in expected}


def test_every_figure_of_a_win():
    game = measure(STRIP, START, left(0, 0), at(8000, left(5, 0)))
    expected = {
        "time_s": 8,
        "bbbv": 4,
        "bbbv_solved": 4,
        "zini": 4,
        "play_style": "FL",
        "left_clicks": 5,
        "right_clicks": 2,
        "chords": 2,
        "clicks": 9,
        "left_effective": 3,
        "right_effective": 1,
        "chords_effective": 1,
        "clicks_effective": 5,
        "wasted_clicks": 4,
        "wasted_left": 2,
        "wasted_right": 1,
        "wasted_chords": 1,
        "bbbv_per_s": 0.5,
        "clicks_per_s": 1.125,
        "ioe": 4 / 9,
        "correctness": 5 / 9,
        "throughput": 0.8,
        "estimated_time_s": 8,
        "rqp": 16,
        "ios": 2 / 3,
        "qg": 8.574188,
        "stnb": None,
        "zne": 4 / 9,
        "znt": 0.8,
    }
    assert figures(game, expected) == pytest.approx(expected)


def test_loss_is_measured_on_the_3bv_it_solved():
    game = measure(STRIP, START, at(4000, left(4, 0)))
    expected = {
        "bbbv_solved": 2,
        "bbbv_per_s": 0.5,
        "ioe": 0.25,
        "throughput": 0.5,
        "estimated_time_s": 8,
        "rqp": 8,
        "ios": 0.5,
        "qg": 5.278032,
        "zne": None,
        "znt": None,
    }
    assert figures(game, expected) == pytest.approx(expected)


def test_ratio_with_a_zero_divisor_is_null():
    instant = measure(["..*"], left(0, 0))
    assert (instant.time_s, instant.bbbv_per_s, instant.clicks_per_s) == (0, None, None)
    nothing_solved = measure(["..*"], left(1, 0), at(5000, left(2, 0)))
    nulls = dict.fromkeys(("estimated_time_s", "rqp", "qg", "ios"))
    assert figures(nothing_solved, nulls) == nulls
    assert nothing_solved.bbbv_per_s == 0


def test_figure_with_an_unknown_input_is_null():
    known = {name: value for name, value in rates.with_derived({"time_s": 5}).items() if value is not None}
    assert known == {"time_s": 5, "rankable": False}


def test_a_history_tells_only_the_wasted_clicks_that_it_can_know(library):
    library.add(b"level,time,3bv,left,right,chords,effective left\nexpert,80,150,190,0,7,160\n")
    wasted = library.runs().filter(like="wasted").iloc[0]
    assert wasted.dropna().to_dict() == {"wasted_left": 30, "wasted_right": 0}


def test_ios_is_null_up_to_one_second():
    assert [rates.ios(time_s, 4) for time_s in (0.5, 1, 2)] == [None, None, pytest.approx(2)]


@pytest.mark.parametrize(
    ("level", "stnb"),
    [("beginner", 36), ("intermediate", 162), ("expert", 435), ("beginner_9x9", None), ("custom", None)],
)
def test_stnb_has_a_factor_for_three_levels(level, stnb):
    # A quarter solved halves it, and so a QG of 1/2 leaves the factor alone.
    assert rates.stnb(level, time_s=1, bbbv=8, bbbv_solved=2) == stnb


def test_stnb_is_null_with_no_time_or_nothing_solved():
    assert [rates.stnb("expert", 0, 8, 8), rates.stnb("expert", 5, 8, 0)] == [None, None]


def test_opening_is_solved_only_with_its_whole_border():
    held_back = right(2, 0) + left(0, 0)
    assert measure(["...*."], held_back).bbbv_solved == 0
    assert measure(["...*."], held_back, right(2, 0), left(2, 0)).bbbv_solved == 1


def test_only_an_effective_right_click_makes_a_flagger():
    assert measure(STRIP, left(0, 0), right(0, 0), chord(0, 0)).play_style == "NF"
    assert measure(STRIP, left(0, 0), right(1, 0), right(1, 0)).play_style == "FL"


@pytest.mark.parametrize(
    ("level", "least"), [("beginner", 2), ("beginner_9x9", 2), ("intermediate", 30), ("expert", 100)]
)
def test_ranked_time_needs_the_levels_least_3bv(level, least):
    assert rates.rankable("won", 9, level, least, "standard")
    game = {"result": "won", "time_s": 9, "level": level, "bbbv": least - 1, "game_mode": "standard"}
    assert f"below {least}" in why_not_rankable(game)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"result": "lost"}, "lost"),
        ({"result": "unfinished"}, "not finished"),
        ({"time_s": 0}, "no time"),
        ({"level": "custom"}, "custom"),
        ({"bbbv": None}, "unknown"),
        ({"game_mode": "no_guess"}, "no guess"),
        ({"game_mode": "known_board"}, "known"),
        ({"game_mode": "assisted"}, "aids"),
        ({"game_mode": "other"}, "standard"),
    ],
)
def test_only_a_timed_standard_win_on_a_ranked_level_is_rankable(change, why):
    game = {"result": "won", "time_s": 50, "level": "expert", "bbbv": 150, "game_mode": "standard"} | change
    assert not rates.rankable(**game)
    assert why in why_not_rankable(game)


def test_replayed_beginner_win_is_rankable():
    board = deal(8, 8, 10, seed=1, bbbv=(10, 30))
    clicks = [left(*board.xy(cell)) for cell, mine in enumerate(board.layout) if not mine]
    game = measure(board.rows(), *clicks)
    assert (game.rankable, game.to_dict()["why_not_rankable"]) == (True, None)
    assert not measure(board.rows(), *clicks, game_mode="known_board").rankable


@pytest.mark.parametrize(
    ("rows", "zini", "hzini"),
    [
        (["..."], 1, 1),
        ([".*."], 2, 2),
        # Greedy opens an edge, flags, and chords twice for the sides and once for the last cell.
        # Human starts in a corner, and so needs a chord more.
        (["...", ".*.", "..."], 5, 6),
    ],
)
def test_zini_by_hand(rows, zini, hzini):
    found = analyze_board(Board.from_rows(rows))
    assert (found["zini"], found["hzini"]) == (zini, hzini)
