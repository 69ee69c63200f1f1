import random
import re

import pytest

import speedstats as ss
from speedstats.analysis.clicks import clicks_of
from speedstats.coaching.drills import choice
from tests.replay.viewing import marks
from tests.support import at, left, right, run_of

# The left corner holds an opening. A click on (6, 1), (9, 4) or (7, 6) shows one number.
ROWS = [
    "...*.*..*.",
    ".......*..",
    "...*.*...*",
    "*.*....*..",
    "....*...*.",
    ".*....*...",
    "...*....*.",
    "*....*....",
]
OPENING, MINE = (0, 0), (3, 0)


def reviewed(*clicks):
    return ss.review(run_of(ROWS, *(at(t_ms, action) for t_ms, action in clicks)))


@pytest.mark.parametrize(
    ("clicks", "expected"),
    [
        ([(0, left(6, 1)), (150, left(9, 4)), (300, left(*OPENING))], [True, True]),
        ([(0, left(6, 1)), (3000, left(6, 2))], [True]),
        ([(0, left(*OPENING)), (150, left(9, 4)), (900, left(7, 6))], [True, True]),
        ([(0, left(*OPENING)), (5000, left(9, 4)), (5100, left(7, 6))], [False, False]),
        ([(0, left(*OPENING)), (150, left(1, 3))], [False]),
        ([(0, left(*OPENING)), (150, left(3, 0))], [True]),
        ([(0, left(*OPENING)), (600, left(3, 0))], [False]),
        ([(0, left(*OPENING)), (300, right(3, 0)), (600, left(9, 4))], [False]),
        ([(0, left(*OPENING)), (600, left(1, 3)), (800, left(9, 4))], [False, False]),
        ([(0, left(*OPENING)), (150, left(1, 3)), (300, left(9, 4))], [False, True]),
        ([(0, left(*OPENING)), (150, left(1, 3)), (300, left(3, 0))], [False, False]),
    ],
    ids=[
        "until an opening",
        "with no opening yet, at any pace",
        "on from a poor opening",
        "not after a long look",
        "not a safe move",
        "at the edge, too soon to have read it",
        "not at the edge with time to read",
        "not after a flag",
        "not after a move that was read",
        "after one that was safe by chance",
        "not at the edge after a safe move",
    ],
)
def test_which_clicks_are_opening_clicks(clicks, expected):
    assert [move.opening_click for move in reviewed(*clicks).moves] == expected


def test_they_are_counted_apart_and_still_needed_luck(cli, tmp_path):
    review = reviewed((0, left(*OPENING)), (150, left(9, 4)), (300, left(7, 6)))
    assert all(move.verdict.endswith("guess") for move in review.moves)
    assert (review.to_dict()["opening_clicks"], sum(review.counts.values())) == (2, 0)
    ss.write(review.game.run, tmp_path / "run.json")
    assert re.search(r"Moves +0 safe moves, 2 opening clicks\n", cli("review", tmp_path / "run.json").out)
    assert review.pluck > 0
    assert not {kind for kind, found in marks(review.game).items() if found} - {"pause", "wasted"}


def test_a_game_lost_to_one_is_no_mistake_and_no_drill():
    early, late = (reviewed((0, left(*OPENING)), (t_ms, left(*MINE))) for t_ms in (150, 5000))
    assert (early.loss.cause, late.loss.cause) == ("opening_click", "misread")
    assert "in the search for an opening. That is no mistake." in early.loss.sentence
    assert choice.from_loss(early, "id", random.Random(0)) is None
    assert choice.from_loss(late, "id", random.Random(0)).spot.cause == "misread"


def test_the_account_gives_them_to_the_start():
    review = reviewed((0, left(9, 4)), (150, left(*OPENING)), (300, left(1, 1)), (900, left(1, 3)))
    assert clicks_of(review.game.replay)["in_start"][:2] == [True, True]


def test_the_first_clicks_of_real_wins_are_no_needless_guesses(corpus):
    reviews = [ss.review(file) for file in sorted((corpus / "career").rglob("*.avf"))[::10]]
    early = [m for review in reviews for m in review.moves if m.t_ms < 500 and m.verdict != "safe"]
    assert len(early) > 50
    assert sum(move.opening_click for move in early) > 0.9 * len(early)
    assert not any(m.opening_click for review in reviews for m in review.moves if m.t_ms > 10_000)
