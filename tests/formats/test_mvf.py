import pytest

from speedstats import analyze, read
from speedstats.formats.mvf import bit_order
from tests.formats.games import BOARD, EVENTS, START, game, named, outcome, patched, refusal
from tools.encoders import MVF_GENERATIONS, mvf

OLD, DATED = MVF_GENERATIONS[:3], MVF_GENERATIONS[3:]


@pytest.mark.parametrize("generation", DATED)
def test_dated_generations_keep_the_run(generation):
    run = read(mvf(game(question_marks=True), generation=generation))
    assert (run.board, run.events, run.player, run.started_at) == (BOARD, game().events, "Ada", START)
    assert (run.question_marks, run.extra["claimed"]["time_s"]) == (True, 1.25)
    assert run.game_mode == ("known_board" if generation == "funny" else "standard")


@pytest.mark.parametrize("generation", OLD)
def test_old_generations_release_a_button_left_down(generation):
    run = read(mvf(game(), generation=generation))
    assert named(run) == [*EVENTS, (1250, "right_up", 40, 24)]
    assert (run.board, run.started_at) == (BOARD, None)
    assert run.player == (None if generation == "0.75" else "Ada")


@pytest.mark.parametrize(
    "stale", [bytes(7), bytes((0, 0, 50, 1, 0, 9, 0, 9)), bytes((0, 9, 0, 1, 0, 9, 0, 9))]
)
def test_stale_samples_of_an_old_file_are_dropped(stale):
    data = mvf(game(), generation="0.96")
    assert read(data[:-125] + stale + data[-125:]) == read(data)


def test_claims_list_chords_before_right_clicks():
    claimed = read(mvf(game(), generation="0.97")).extra["claimed"]
    assert [claimed[key] for key in ("bbbv", "left_clicks", "chords", "right_presses")] == [2, 1, 2, 1]


def test_clones_own_count_of_right_clicks_is_no_cause_for_a_warning():
    run = read(mvf(game(), generation="0.97"))
    claimed = run.extra["claimed"]
    assert "right_clicks" not in claimed
    more = claimed | {"right_presses": claimed["right_presses"] + 1}
    assert analyze(run.replace(extra={"claimed": more})).warnings == analyze(run).warnings


def test_bit_order_for_a_known_key():
    assert bit_order(40000, 6)[:8] + bit_order(40000, 6)[-3:] == [7, 15, 43, 2, 6, 13, 20, 22, 42, 46, 47]
    assert bit_order(40000, 5)[:8] + bit_order(40000, 5)[-3:] == [7, 15, 2, 6, 13, 20, 22, 12, 17, 32, 33]


@pytest.mark.parametrize("key", [2241, 6765, 13617, 36720, 38944])
@pytest.mark.parametrize("last_digits", [False, True])
def test_key_with_a_nine_digit_group_is_read_either_way(key, last_digits):
    run = game(*EVENTS[:2], *((step, "move", 70 + step, 70 - step) for step in range(1, 70)))
    assert read(mvf(run, key=key, last_digits=last_digits)).events == run.events


def test_move_comes_before_the_button_of_the_same_sample():
    run = read(mvf(game((0, "left_down", 8, 8), (10, "left_up", 70, 70), (20, "move", -5, -32))))
    assert named(run)[1:] == [(10, "move", 70, 70), (10, "left_up", 70, 70), (20, "move", -5, -32)]
    assert outcome(run)[:2] == ("unfinished", 20)


@pytest.mark.parametrize("mode", ["known_board", "assisted", "other"])
def test_mode_is_read(mode):
    assert read(mvf(game(game_mode=mode))).game_mode == mode


def test_day_0_is_an_unknown_date():
    assert read(patched(mvf(game()), 72, b"\0")).started_at is None


def test_unknown_release_is_refused():
    assert refusal(patched(mvf(game()), 27, b"9")).startswith("byte 27: speedstats does not know")
