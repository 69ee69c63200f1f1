import pytest

from tests.support import at, left, measure, one_five, right


@pytest.fixture
def game():
    return measure(
        ["*..*...*."],
        at(700, right(8, 0)),
        at(1000, left(1, 0)),
        one_five((0, 0), (1, 0)),
        at(2000, right(8, 0) * 2),
        at(3000, left(5, 0) * 2),
        at(4000, left(7, 0)),
        question_marks=True,
    )


def test_click_table_tells_what_each_click_did(game):
    table = game.click_table()[
        ["t_ms", "kind", "x", "y", "effect", "effective", "opened", "bbbv", "one_five"]
    ]
    assert table.to_numpy().tolist() == [
        [-300, "right", 8, 0, "flag", True, 0, 0, False],
        [0, "left", 1, 0, "open", True, 1, 1, False],
        [100, "right", 0, 0, "flag", True, 0, 0, False],
        [300, "chord", 1, 0, "open", True, 1, 1, True],
        [1000, "right", 8, 0, "question mark", True, 0, 0, False],
        [1000, "right", 8, 0, "unmark", True, 0, 0, False],
        [2000, "left", 5, 0, "open", True, 3, 1, False],
        [2000, "left", 5, 0, "wasted", False, 0, 0, False],
        [3000, "left", 7, 0, "blast", True, 1, 0, False],
    ]


def test_timeline_has_the_totals_after_each_click(game):
    assert game.timeline().to_dict("list") == {
        "t_ms": [-300, 0, 100, 300, 1000, 1000, 2000, 2000, 3000],
        "time_s": [-0.3, 0, 0.1, 0.3, 1, 1, 2, 2, 3],
        "bbbv_solved": [0, 1, 1, 2, 2, 2, 3, 3, 3],
        "clicks": [1, 2, 3, 4, 5, 6, 7, 8, 9],
        "clicks_effective": [1, 2, 3, 4, 5, 6, 7, 7, 8],
        "flags": [1, 1, 2, 2, 1, 1, 1, 1, 1],
        "one_five_clicks": [0, 0, 0, 1, 1, 1, 1, 1, 1],
    }
