import math

import pytest

from speedstats import SpeedstatsError
from tests.support import at, left, left_down, left_up, measure, move, right, run_of

BOARD = [".*."]


def test_clock_runs_from_the_first_opened_cell_to_the_deciding_event():
    first = at(200, left_down(0, 0)) + at(1000, left_up(0, 0))
    assert measure(BOARD, right(1, 0), first, at(3500, left(2, 0)), at(9000, move(0, 0))).time_s == 2.5
    assert measure(BOARD, first, at(1700, left(1, 0)), at(9000, left(2, 0))).time_s == 0.7


def test_unfinished_game_runs_to_its_last_event():
    game = measure(BOARD, at(0, left(0, 0)), at(4000, move(9, 9)))
    assert (game.result, game.time_s) == ("unfinished", 4)


def test_start_ms_is_the_clocks_zero():
    assert measure(BOARD, at(300, left(0, 0)), at(1000, left(2, 0)), start_ms=0).time_s == 1


@pytest.mark.parametrize("origin", [0, -700, 1_770_000_000_000])
def test_time_is_whole_milliseconds_wherever_the_log_starts(origin):
    assert measure(BOARD, at(origin + 0.25, left(0, 0)), at(origin + 1235, left(2, 0))).time_s == 1.235


def test_board_at_any_moment_includes_the_events_of_that_moment():
    game = measure(BOARD, at(5000, left(0, 0)), at(6001, right(1, 0)), at(7000, left(2, 0)))
    views = [game.game_at(time_s).view()[0] for time_s in (-1, 0, 1, 1.001, 2, math.inf)]
    assert views == ["___", "1__", "1__", "1#_", "1#1", "1#1"]
    assert (game.game_at(1.999).result, game.result) == ("unfinished", "won")


@pytest.mark.parametrize("actions", [[], right(1, 0), left_down(0, 0), right(0, 0) + left(0, 0)])
def test_log_that_never_opens_a_cell_is_an_error(actions):
    with pytest.raises(SpeedstatsError, match="no cell is opened"):
        measure(BOARD, actions)


def test_game_cannot_end_before_its_clock_starts():
    with pytest.raises(SpeedstatsError, match="before its clock starts"):
        measure(BOARD, left(1, 0), start_ms=5000)


def test_time_cannot_run_backwards():
    with pytest.raises(SpeedstatsError, match="event 3: the time goes back from 50 to 49 ms"):
        run_of(BOARD, at(50, left(0, 0)), at(49, left(2, 0)))


@pytest.mark.parametrize("bad", [math.nan, math.inf, -1e300])
def test_times_positions_and_sizes_must_be_real_numbers(bad):
    for action in (move(bad, 0), move(0, bad), at(bad, move(0, 0))):
        with pytest.raises(SpeedstatsError, match="event 1: a time or a position is too large"):
            run_of(BOARD, action)
    with pytest.raises(SpeedstatsError, match="cell size"):
        run_of(BOARD, cell_size=bad)
    with pytest.raises(SpeedstatsError, match="start_ms"):
        run_of(BOARD, start_ms=bad)


def test_events_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        run_of(BOARD, left(0, 0)).events.x[0] = 2
