from collections import Counter

import pytest

from speedstats import SpeedstatsError, deal
from tests.limits import set_limit
from tests.strategies import cells_of


@pytest.mark.parametrize("seed", [7, "daily"])
def test_seed_decides_the_board(seed):
    assert deal(30, 16, 99, seed=seed) == deal(30, 16, 99, seed=seed) != deal(30, 16, 99, seed=8)


def test_only_the_mine_under_the_first_click_moves():
    board = deal(9, 7, 20, seed=3)
    mines = set(cells_of(board, mine=True))
    for cell in map(board.xy, range(63)):
        dealt = set(cells_of(deal(9, 7, 20, seed=3, first_click=cell), mine=True))
        assert len(dealt) == 20
        assert mines - dealt == mines & {cell}


def test_first_click_is_safe_on_the_fullest_board():
    assert deal(3, 2, 5, seed=1, first_click=(2, 0)).rows() == ["**.", "***"]


def test_every_layout_is_about_as_likely():
    seen = Counter(deal(2, 2, 2, seed=seed, first_click=(0, 0)) for seed in range(3000))
    assert len(seen) == 3
    assert all(900 < count < 1100 for count in seen.values())  # four standard deviations


def test_3bv_range_includes_both_ends():
    assert {deal(8, 8, 10, seed=seed, first_click=(0, 0), bbbv=(14, 15)).bbbv for seed in range(20)} == {
        14,
        15,
    }


@pytest.mark.parametrize(
    ("size", "options", "message"),
    [
        ((3, 3, 9), {}, "cannot have 9 mines"),
        ((3, 3, -1), {}, "cannot have -1 mines"),
        ((0, 3, 0), {}, "no cells"),
        ((256, 3, 1), {}, "limit"),
        ((3, 3, 1), {"first_click": (3, 0)}, "outside the board"),
        ((8, 8, 10), {"bbbv": (20, 10)}, "smaller number first"),
        ((2, 2, 1), {"bbbv": (1, 2)}, "try 3 to 3"),
    ],
)
def test_impossible_deal_is_refused(size, options, message):
    with pytest.raises(SpeedstatsError, match=message):
        deal(*size, seed=0, **options)


@pytest.mark.parametrize("bbbv", [(1, 1), (50, 54), (55, 65025)])
def test_the_range_that_a_refusal_suggests_can_be_dealt(bbbv, monkeypatch):
    set_limit(monkeypatch, boards_tried=1000)
    with pytest.raises(SpeedstatsError) as refusal:
        deal(8, 8, 10, seed=0, bbbv=bbbv)
    least, most = refusal.value.remedy.values["least"], refusal.value.remedy.values["most"]
    assert least <= deal(8, 8, 10, seed=0, bbbv=(least, most)).bbbv <= most
    assert sum(least <= deal(8, 8, 10, seed=seed).bbbv <= most for seed in range(100)) > 80
