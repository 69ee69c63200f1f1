import zlib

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
        deal_no_guess(2, 30, 15, seed=0, first_click=(0, 0))  # one row must have a mine beside a safe cell


def cleared(board, first):
    """A solver that shares nothing with ours: bounds on the cells that two numbers share, and the total."""
    safe, mined = {first}, set()
    while True:
        before = len(safe) + len(mined)
        assert not any(board.layout[cell] for cell in safe)
        rest = set(range(len(board.layout))) - safe - mined
        sums = [(rest, board.mines - len(mined))]
        for cell in safe:
            if closed := rest.intersection(board.neighbours[cell]):
                sums.append((closed, board.numbers[cell] - len(mined.intersection(board.neighbours[cell]))))
        for cells, mines in sums:
            for others, theirs in [(set(), 0), *sums]:
                own, shared = cells - others, cells & others
                if mines - min(theirs, len(shared)) == len(own):
                    mined |= own
                elif mines == max(0, theirs - len(others - cells)):
                    safe |= own
        if len(safe) + len(mined) == before:
            return len(safe) == len(board.layout) - board.mines


@pytest.mark.parametrize("size", [(16, 16, 80), (30, 16, 130), (9, 9, 35), (30, 16, 200)])
def test_a_dense_board_is_dealt_and_logic_clears_it(size):
    for seed, (x, y) in enumerate([(0, 0), (8, 8), (4, 0)]):
        board = deal_no_guess(*size, seed=seed, first_click=(x, y))
        first = y * size[0] + x
        assert (board.mines, board.numbers[first]) == (size[2], 0)
        assert cleared(board, first)
        assert board == deal_no_guess(*size, seed=seed, first_click=(x, y))
    random = ss.deal(*size, seed=1)
    assert not cleared(random, random.layout.index(0))


@pytest.mark.parametrize("seed", range(15))
def test_listing_every_layout_solves_a_dense_board(seed):
    board = deal_no_guess(5, 3, 6, seed=seed, first_click=(seed % 5, seed % 3))
    assert brute_force.left_in_doubt(board, {seed % 3 * 5 + seed % 5}) == set()


def test_a_dense_board_is_in_its_3bv_range():
    assert deal_no_guess(9, 9, 30, seed=1, first_click=(4, 4), bbbv=(20, 20)).bbbv == 20


@pytest.mark.parametrize(
    ("size", "checksum"),
    [((8, 8, 10), 892658324), ((9, 9, 10), 661385881), ((16, 16, 40), 346126502), ((30, 16, 99), 691094449)],
)
def test_a_seed_gives_the_released_board_on_the_usual_levels(size, checksum):
    assert zlib.crc32(deal_no_guess(*size, seed=1, first_click=(3, 3)).layout) == checksum
