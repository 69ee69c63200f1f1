import asyncio
import time
from contextlib import closing

import pytest

import speedstats as ss
from speedstats import EventType, deal
from speedstats.playing import games, live, recorder
from speedstats.playing.messages import Mouse, NewGame
from speedstats.playing.options import Options
from speedstats.playing.sitting import BoardKind, Played, SittingSoFar, sitting_so_far
from tests.limits import set_limit


def started(request, x, y, last=None):
    game = live.LiveGame(live.prepare(request, None, last), request)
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
        ({"no_guess": True}, "no_guess"),
        ({"no_guess": True, "seed": "0"}, "known_board"),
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


def click(t_ms, x, y):
    return [(t_ms, kind, 16 * x, 16 * y) for kind in (EventType.LEFT_DOWN, EventType.LEFT_UP)]


@pytest.mark.parametrize("first", [(0, 0), (7, 3), (4, 4)])
def test_a_no_guess_board_is_dealt_for_the_cell_first_clicked(first):
    game = started(NewGame(size=(8, 8, 10), no_guess=True, seed="5"), *first)
    assert game.replay.run.board == ss.deal_no_guess(8, 8, 10, seed=5, first_click=first)


def test_the_wait_for_a_no_guess_board_is_not_on_the_clock(monkeypatch):
    monkeypatch.setattr(live, "perf_counter", iter([10.0, 12.0]).__next__)
    board = ss.Board.from_rows(["..*..."])
    game = live.LiveGame(live.Deal(board, lambda _: board, "no_guess", slow=True), NewGame())
    game.feed(click(1000, 0, 0) + click(1500, 3, 0) + click(3400, 5, 0))
    played = ss.analyze(game.to_run(None))
    assert (played.result, played.time_s, played.replay.click_ms) == ("won", 0.4, [0, 0, 400])


def test_a_no_guess_deal_that_fails_is_reported_and_play_goes_on(monkeypatch):
    def only_from_the_centre(*size, first_click, **options):
        if first_click != (4, 4):
            options["bbbv"] = (50, 54)  # out of reach
        return ss.deal_no_guess(*size, first_click=first_click, **options)

    set_limit(monkeypatch, boards_tried=50)
    monkeypatch.setattr(live, "deal_no_guess", only_from_the_centre)
    sent = []

    async def send(message):
        sent.append(message.__struct_config__.tag)

    async def visit():
        visitor = games.Games(None).visit(send)
        request = NewGame(size=(8, 8, 10), no_guess=True, seed="5")
        await visitor.handle(NewGame(size=(8, 8, 60), no_guess=True))
        await visitor.handle(request)
        await visitor.handle(Mouse(1, click(0, 0, 0)))
        await visitor.handle(Mouse(1, click(9, 1, 1)))
        await visitor.handle(request)
        await visitor.handle(Mouse(2, click(20, 4, 4)))

    asyncio.run(visit())
    assert sent == ["refused", "game", "undealt", "game", "cells"]


@pytest.mark.parametrize(
    ("size", "bbbv", "remedy"),
    [((8, 8, 10), (50, 54), "remove the 3BV range"), ((2, 12, 9), (5, 12), "use fewer mines")],
)
def test_a_refused_no_guess_board_blames_what_is_in_the_way(size, bbbv, remedy, monkeypatch):
    set_limit(monkeypatch, boards_tried=50)
    with pytest.raises(ss.SpeedstatsError) as refusal:
        live.prepare(NewGame(size=size, bbbv=bbbv, no_guess=True, seed="1"), None, None)
    assert refusal.value.remedy == remedy


def test_a_game_is_on_disk_before_the_page_sees_its_end(library, monkeypatch):
    save, on_disk, when_sent = recorder.save, [], []

    def slow_save(path, data):
        time.sleep(0.2)
        save(path, data)
        on_disk.append(path)

    async def send(message):
        when_sent.append((type(message).__name__, len(on_disk)))

    async def visit(store):
        visitor = games.Games(store, Options(board=["*.."])).visit(send)
        await visitor.handle(NewGame(board="given"))
        await visitor.handle(Mouse(1, click(0, 0, 0)))

    monkeypatch.setattr(recorder, "save", slow_save)
    with closing(recorder.Recorder(library, print)) as store:
        asyncio.run(visit(store))
    assert when_sent[:3] == [("Dealt", 0), ("Cells", 1), ("End", 1)]


def test_the_sitting_keeps_levels_and_modes_apart():
    beginner, expert = (
        BoardKind("beginner", 8, 8, 10, "standard"),
        BoardKind("expert", 30, 16, 99, "standard"),
    )
    known = expert._replace(game_mode="known_board")
    played = [Played(expert, time) for time in (90, 50, None, 60, 70, None, 80, 100)] + [Played(known, 30)]
    assert sitting_so_far([], expert) is None
    assert sitting_so_far(played, expert) == SittingSoFar(expert, 8, 6, 50, 70, [90, 50, 60, 70, 80, 100])
    assert sitting_so_far(played, beginner) == SittingSoFar(known, 1, 1, 30, None, [30])
