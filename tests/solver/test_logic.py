import pytest

import speedstats as ss
from speedstats.errors import GameError, UsageError
from speedstats.game import drawing
from speedstats.solver import deal_no_guess
from tests.solver import brute_force


@pytest.mark.parametrize("seed", range(30))
def test_listing_every_layout_solves_a_no_guess_board(seed):
    board = deal_no_guess(5, 4, 4, seed=seed, first_click=(seed % 5, seed % 4))
    first = seed % 4 * 5 + seed % 5
    assert (board.mines, board.numbers[first]) == (4, 0)
    assert brute_force.left_in_doubt(board, {first}) == set()


def test_an_expert_no_guess_board_always_shows_a_safe_cell():
    board = deal_no_guess(30, 16, 99, seed=1, first_click=(3, 3))
    view, safe = ["_"] * 480, [93]
    while safe:
        for cell in safe:
            view[cell] = drawing.OPEN[board.numbers[cell]]
        certain = ss.solve(drawing.rows("".join(view), 30), 99).certain
        safe = [cell.y * 30 + cell.x for cell in certain if not cell.mine]
    assert view.count("_") == 99


def test_a_seed_gives_one_board_and_it_is_in_the_3bv_range():
    one, two = (deal_no_guess(8, 8, 10, seed="a", first_click=(0, 0), bbbv=(20, 22)) for _ in range(2))
    assert one == two
    assert 20 <= one.bbbv <= 22


def test_boards_that_cannot_be_dealt_are_refused():
    with pytest.raises(UsageError, match="too many mines to start with an opening"):
        deal_no_guess(3, 3, 1, seed=0, first_click=(1, 1))
    with pytest.raises(GameError, match="needs no guess"):
        deal_no_guess(30, 16, 300, seed=0, first_click=(9, 9))
