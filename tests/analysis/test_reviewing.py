import math
import random
from collections import Counter

import pytest

import speedstats as ss
from speedstats import deal
from tests.replay.viewing import marks
from tests.solver import brute_force
from tests.support import (
    at,
    chord,
    left,
    left_down,
    left_up,
    play,
    right,
    run_of,
    whole_chord,
    whole_left,
    whole_right,
)

WALL = ["*..*.", ".....", "....."]
"""From the bottom row, a row of 1s under a closed wall."""
COUNTED = ["..*...*."]
ENCLOSED = ["*.......*.", "..*......."]
"""Nothing can ever tell the two cells of the first column apart."""


def reviewed(rows, *actions, **options):
    return ss.review(run_of(rows, *actions, **options))


def verdicts(review):
    return [(move.verdict, move.risk) for move in review.moves]


def careless_game(seed):
    """Clicks, flags and chords at random, mostly lucky. Each move comes with what it was made on."""
    rng = random.Random(seed)
    width, height = rng.choice([(4, 4), (5, 3), (7, 2)])
    board = deal(width, height, rng.randint(2, 5), seed=seed, first_click=(0, 0))
    rows = board.rows()
    actions, moves = [whole_left(0, 0)], []
    while len(actions) < 60 and (game := play(rows, *actions)).result not in ("won", "lost"):
        opened = set(filter(game.is_open, range(width * height)))
        cell, cells = rng.randrange(width * height), []
        if cell in opened:
            around = board.neighbours[cell]
            if sum(map(game.is_flagged, around)) == board.numbers[cell]:
                cells = [other for other in around if other not in opened and not game.is_flagged(other)]
            actions.append(whole_chord(*board.xy(cell)))
        elif rng.random() < (0.9 if board.layout[cell] else 0.3):
            actions.append(whole_right(*board.xy(cell)))
        else:
            cells = [] if game.is_flagged(cell) else [cell]
            actions.append(whole_left(*board.xy(cell)))
        if cells:
            moves.append((opened, cells))
    return board, reviewed(rows, *actions), moves


def test_every_move_is_judged_as_listing_every_layout_judges_it():
    met = Counter()
    for seed in range(250):
        board, review, moves = careless_game(seed)
        for move, (opened, cells) in zip(review.moves, moves, strict=True):
            risk, least, verdict = brute_force.judgement(board, opened, cells)
            assert (move.risk, move.least_risk, move.verdict) == (
                pytest.approx(risk),
                float(least),
                verdict,
            ), seed
            if risk:
                x, y = move.safest
                assert brute_force.chances(board, opened)[y * board.width + x] == least, seed
            met[move.kind, verdict] += 1
    assert len(met) == 10, "each verdict is met for a left click and for a chord"


def test_an_enclosed_fifty_fifty_taken_early_is_no_mistake():
    move = reviewed(ENCLOSED, left(4, 0), left(2, 0), left(1, 0), left(1, 1), left(0, 1)).moves[-1]
    assert (move.verdict, move.risk, move.least_risk) == ("early_guess", 0.5, 0)


def test_a_move_that_only_the_mine_count_proves_is_safe():
    move = reviewed(["..*.."], left(1, 0), left(3, 0), left(0, 0)).moves[-1]
    assert (move.verdict, move.pattern) == ("safe", "mine count")


def test_a_guess_that_only_the_mine_count_would_have_settled_is_needless():
    # Only the total proves the last cell safe, and its number then settles all the others.
    assert [cell.pattern for cell in ss.solve(["_1_1_1__"], 2).certain] == ["mine count"]
    move = reviewed(COUNTED, left(1, 0), left(3, 0), left(5, 0), left(0, 0)).moves[-1]
    assert (move.verdict, move.risk, move.safest) == ("needless_guess", 0.5, (7, 0))


def test_pluck_counts_the_guesses_survived_and_not_the_fatal_one():
    assert reviewed(["*.", ".."], left(1, 1), left(1, 0), left(0, 1)).pluck == pytest.approx(math.log10(3))
    assert reviewed(["*.", ".."], left(1, 1), left(1, 0), left(0, 0)).pluck == pytest.approx(math.log10(1.5))


@pytest.mark.parametrize(
    ("rows", "actions", "cause", "words"),
    [
        (["*."], [left(0, 0)], "first_click", "The first click hit a mine"),
        (
            ["*.", ".."],
            [left(1, 1), left(0, 0)],
            "forced_guess",
            "No cell was sure to be safe. The risk was 33%",
        ),
        (
            COUNTED,
            [left(1, 0), left(3, 0), left(5, 0), left(2, 0)],
            "needless_guess",
            "(2, 0) lost the game at 0.60 s. Playing the safe cells first would have given the answer. "
            "The risk was 50%. (7, 0) was safe.",
        ),
        (
            ENCLOSED,
            [left(4, 0), left(2, 0), left(1, 0), left(1, 1), left(0, 0)],
            "early_guess",
            "would not have given the answer",
        ),
        (["..*.."], [left(0, 0), left(2, 0)], "misread", "(2, 0) was a mine. Pattern: single number."),
        (
            WALL,
            [left(0, 2), right(1, 0), chord(0, 1)],
            "wrong_flag",
            "A wrong flag at (1, 0) lost the game at 0.50 s. The chord on (0, 1) opened a mine.",
        ),
        (
            WALL,
            [left(0, 2), left_down(2, 0), left_up(3, 0)],
            "slip",
            "hit the mine at (3, 0), next to the safe cell (2, 0)",
        ),
        (WALL, [left(0, 2), left(3.1, 0.5)], "slip", "next to the safe cell (2, 0)"),
    ],
)
def test_a_loss_is_explained_in_a_sentence(rows, actions, cause, words):
    loss = reviewed(rows, *actions).loss
    assert loss.cause == cause
    assert words in loss.sentence


def test_a_chord_on_a_wrong_flag_is_judged_without_the_flag():
    review = reviewed(["..*.."], left(0, 0), left(3, 0), right(4, 0), chord(3, 0))
    assert verdicts(review) == [("safe", 0), ("blunder", 1)]
    assert review.loss.cause == "wrong_flag"


def test_pauses_are_the_runs_own_and_name_what_the_next_move_needed():
    times = (0, 3000, 3100, 3200, 3300, 3400)
    actions = left(0, 2), left(2, 0), right(3, 0), right(3, 0), right(3, 0), left(4, 0)
    review = reviewed(WALL, *map(at, times, actions))
    (pause,) = review.pauses()
    assert (pause.t_ms, pause.duration_ms, pause.x, pause.y, pause.needed) == (0, 3000, 2, 0, "1-1")
    assert [(mark["t_ms"], mark["end_ms"]) for mark in marks(review.game)["pause"]] == [(0, 3000)]


def test_a_run_too_hard_to_count_is_not_exact_and_estimates_nothing():
    board = deal(255, 255, 13_000, seed=1)
    safe = random.Random(1).sample([cell for cell, mine in enumerate(board.layout) if not mine], 1000)
    review = reviewed(board.rows(), *(whole_left(*board.xy(cell)) for cell in safe))
    assert (review.exact, review.pluck, review.to_dict()["exact"]) == (False, None, False)
    assert review.moves[0].verdict is not None
    assert all(move.risk is move.least_risk is None for move in review.moves if move.verdict is None)


def test_real_wins_hold_no_blunder_and_no_cell_called_safe_is_a_mine(corpus):
    files = sorted((corpus / "career").rglob("*.avf"))
    assert len(files) == 2000
    for file in files:
        review = ss.review(file)
        board = review.game.board
        assert (review.exact, review.counts["blunder"]) == (True, 0), file.name
        called_safe = [move.safest for move in review.moves if move.safest and move.least_risk == 0]
        middle = ss.solve(review.game, at_s=review.game.time_s / 2)
        called_safe += [(cell.x, cell.y) for cell in middle.certain if not cell.mine]
        assert not any(board.layout[y * board.width + x] for x, y in called_safe), file.name
