from random import Random

import pytest

from speedstats import Board, Events, Game, Run, least_clicks, lost_clicks
from tests.limits import set_limit
from tests.planner.search import KINDS, after, least_by_search

SIZES = [(3, 3), (4, 3), (3, 4), (5, 2), (9, 1)]


@pytest.fixture(autouse=True)
def prune_at_every_step(monkeypatch):
    """Tables of so small a board would never be pruned."""
    set_limit(monkeypatch, unpruned_table=0)


def small_board(random):
    width, height = random.choice(SIZES)
    mines = random.sample(range(width * height), random.randint(1, 3))
    return Board.from_mines(width, height, [(cell % width, cell // width) for cell in mines])


def clumsy_run(random):
    """A win with wasted clicks, wrong flags that stop floods, flags taken off, and maybe question marks."""
    board, question_marks = small_board(random), random.random() < 0.3
    game, events = Game(board, question_marks=question_marks), []
    while game.result != "won":
        cell = random.randrange(len(board.layout))
        kind = "right" if len(events) < 2 else random.choice(["left", "left", "right", "chord", "chord"])
        then = after(game, kind, cell)
        if then.result != "lost" and (then.clicks[0].effective or random.random() < 0.05):
            events.append((100 * len(events), KINDS[kind], *board.xy(cell)))
            game = then
    return Run(board, Events.of(events), question_marks=question_marks)


@pytest.mark.parametrize("seed", range(60))
def test_the_least_from_the_start_is_what_a_search_finds(seed):
    board = small_board(Random(seed))
    found = least_clicks(board)
    assert (found.least_clicks, found.proven) == (least_by_search(Game(board)), True)


@pytest.mark.parametrize("seed", range(12))
def test_each_loss_is_what_a_search_finds_and_the_better_clicks_lose_nothing(seed):
    run = clumsy_run(Random(seed))
    judged = lost_clicks(run)
    lost = {click.index: click for click in judged.lost}
    game = Game(run.board, question_marks=run.question_marks)
    least = least_by_search(game, known := {})
    for index, (_, event, x, y) in enumerate(run.events):
        if click := lost.get(index):
            instead = game
            for better in click.better:
                instead = after(instead, better.type, better.y * run.board.width + better.x)
            assert least_by_search(instead, known) == least - len(click.better)
            assert bool(click.better) == (click.reason != "no_change")
        kind = next(kind for kind in KINDS if KINDS[kind] == event)
        game, before = after(game, kind, int(y * run.board.width + x)), least
        least = least_by_search(game, known)
        assert (click.clicks if click else 0) == 1 + least - before
    assert judged.unjudged == 0
