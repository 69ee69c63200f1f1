import pytest

import speedstats as ss
from speedstats.game import EventType, deal
from speedstats.web.playing import deals, live
from speedstats.web.playing.messages import NewGame


def started(request, x, y, last=None):
    game = live.LiveGame(deals.prepare(request, None, last), request)
    game.feed([(5, EventType.LEFT_DOWN, 16 * x, 16 * y), (9, EventType.LEFT_UP, 16 * x, 16 * y)])
    return ss.analyze(game.to_run(None))


@pytest.mark.parametrize("bbbv", [None, (28, 30)])
def test_the_first_click_is_safe_wherever_it_falls(bbbv):
    for cell in range(64):
        game = started(NewGame(size=(8, 8, 32), bbbv=bbbv, seed="1"), cell % 8, cell // 8)
        assert (game.result, game.mines) == ("unfinished", 32)
        assert bbbv is None or 28 <= game.bbbv <= 30


@pytest.mark.parametrize(
    ("choice", "mode"),
    [
        ({}, "standard"),
        ({"bbbv": (100, 381)}, "standard"),
        ({"bbbv": (100, 170)}, "other"),
        ({"seed": "0"}, "known_board"),
        ({"board": "again"}, "known_board"),
    ],
)
def test_only_a_board_nobody_chose_is_a_standard_game(choice, mode):
    last = deal(30, 16, 99, seed=1, first_click=(0, 0))
    assert started(NewGame(**choice), 0, 0, last).game_mode == mode


def test_a_known_board_keeps_a_mine_under_the_first_click():
    board = deal(8, 8, 10, seed=1)
    game = started(NewGame(board="again"), *board.xy(board.layout.index(1)), board)
    assert (game.result, game.board) == ("lost", board)
