from tests.support import left, measure, move

BOARD = [".*..", "....", "....", "....", "...*"]


def test_path_runs_from_the_first_opened_cell_to_the_end():
    game = measure(BOARD, move(3, 0), left(0, 0), move(0, 4), left(3, 4), move(0, 0))
    assert game.path_px == (4 + 3) * 16


def test_path_joins_the_positions_around_a_trip_off_the_board():
    assert measure(BOARD, left(0, 0), move(-3, 0), move(4, 2), move(3, 4)).path_px == 5 * 16


def test_path_is_scaled_to_16_px_cells():
    assert measure(BOARD, left(0, 0), move(30, 40), cell_size=32).path_px == 25


def test_path_is_null_for_a_log_with_no_moves():
    assert measure(BOARD, left(0, 0), left(3, 4)).path_px is None
