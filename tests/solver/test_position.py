import random
from itertools import product

import pytest

import speedstats as ss
from speedstats import deal
from speedstats.errors import GameError, LimitError, UsageError
from speedstats.game import drawing
from tests.solver import brute_force


def reasons(rows, mines):
    return {(cell.x, cell.y): (cell.mine, cell.pattern) for cell in ss.solve(rows, mines).certain}


def drawn(size, is_number):
    return ["".join("2" if is_number(x, y) else "_" for x in range(size)) for y in range(size)]


@pytest.mark.parametrize("seed", range(300))
def test_probabilities_are_those_of_listing_every_layout(seed):
    rng = random.Random(seed)
    width, height = rng.choice([(4, 4), (5, 4), (6, 3), (9, 2), (14, 1)])
    board = deal(width, height, rng.randint(0, 6), seed=seed)
    safe = [cell for cell, mine in enumerate(board.layout) if not mine]
    opened = set(rng.sample(safe, rng.randint(2, 8)))
    view = "".join(
        drawing.OPEN[number] if cell in opened else rng.choice("___#?")
        for cell, number in enumerate(board.numbers)
    )
    solution = ss.solve(drawing.rows(view, width), board.mines)
    found = [chance for row in solution.probabilities for chance in row]
    known = brute_force.chances(board, opened)
    assert found == [float(known[cell]) if cell in known else None for cell in range(len(view))]
    assert sum(filter(None, found)) == pytest.approx(board.mines)
    certain = {cell.y * width + cell.x: cell.mine for cell in solution.certain}
    assert certain == {cell: chance == 1 for cell, chance in known.items() if chance in (0, 1)}


@pytest.mark.parametrize("name", ["midgame_9x9.txt", "midgame_9x9_boxed.txt"])
def test_the_real_position_has_its_listed_probabilities(corpus, name):
    rows = ss.solve(corpus.parent / "positions" / name, 10).probabilities
    listed = {
        1: [(2, 1), (3, 1), (6, 2), (1, 3), (8, 4), (4, 8), (5, 8)],
        1 / 2: [(7, 1), (8, 1)],
        2 / 11: [*product(range(9), [0]), (0, 1), (0, 2)],
        0: [(1, 1), (4, 1), (5, 1), (6, 1), (1, 2), (8, 2), (0, 3), (8, 3)],
    }
    found = {(x, y): p for y, row in enumerate(rows) for x, p in enumerate(row) if p is not None}
    assert found == {cell: chance for chance, cells in listed.items() for cell in cells}


def test_single_numbers_prove_mines_and_then_safe_cells():
    assert reasons(["1_1_"], 1) == {(1, 0): (True, "full number"), (3, 0): (False, "satisfied number")}


WALLS = [
    ("*..*.", 2, False, "1-1"),
    (".*.**..*", 3, True, "1-2"),
    ("*..*.*..*", 3, True, "1-2-1"),
    (".*..**..*.", 4, True, "1-2-2-1"),
]


@pytest.mark.parametrize("prefix", ["", "reduced "])
@pytest.mark.parametrize(("wall", "x", "mine", "pattern"), WALLS)
def test_a_pattern_along_a_wall_is_named(wall, x, mine, pattern, prefix):
    """The wall is closed. A row of mines under the numbers, itself plain to see, makes the reduced form."""
    blank = "." * len(wall)
    board = ss.Board.from_rows([wall, blank, "*" * len(wall) if prefix else blank, blank])
    cells = [
        drawing.OPEN[n] if c >= len(wall) and not board.layout[c] else "_"
        for c, n in enumerate(board.numbers)
    ]
    assert reasons(drawing.rows("".join(cells), len(wall)), board.mines)[x, 0] == (mine, prefix + pattern)


def test_what_no_pair_of_numbers_proves_is_a_longer_chain():
    # Each 1 gives the 4 at most one mine, so the cells above and below it are mines.
    assert reasons(["_______", "_1_4_1_", "_______"], 4)[3, 0] == (True, "longer chain")


def test_the_mine_count_settles_what_the_numbers_leave_open():
    assert reasons(["_1_1_"], 1)[2, 0] == (True, "mine count")
    assert reasons(["_1_1_"], 2)[2, 0] == (False, "mine count")


@pytest.mark.parametrize(
    ("rows", "mines", "words"),
    [
        (["__", "_4"], 3, r"cell \(1, 1\): this 4 does not fit"),
        (["1_", ".."], 1, r"cell \(0, [01]\): this \d does not fit"),
        (["__", "13", "__"], 3, r"cell \([01], 1\): this \d does not fit"),
        (["_1_1_"], 3, r"cell \(1, 0\).*cannot be 3, because the numbers allow 1 to 2"),
        (["__"], 10**30, "the numbers allow 0 to 2"),
    ],
)
def test_a_contradiction_names_a_cell(rows, mines, words):
    with pytest.raises(GameError, match=words):
        ss.solve(rows, mines)


@pytest.mark.parametrize("mines", [None, -1, 1.5, "1"])
def test_a_position_needs_a_whole_mine_total(mines):
    with pytest.raises(UsageError):
        ss.solve(["1_"], mines)


def test_a_lattice_of_numbers_is_refused_and_not_estimated():
    with pytest.raises(LimitError, match="too hard to count exactly"):
        ss.solve(drawn(41, lambda x, y: x % 2 and y % 2), 400)


def test_hundreds_of_regions_that_vary_in_their_mines_are_refused():
    with pytest.raises(LimitError, match="too hard to count exactly"):
        ss.solve(drawn(255, lambda x, y: x % 15 in (1, 3) and y % 15 == 1), 13_000)


def test_the_largest_board_is_solved_if_its_regions_are_simple():
    rows = ss.solve(drawn(255, lambda x, y: x % 10 == y % 10 == 1), 13_000).probabilities
    regions = 26 * 26
    assert (rows[0][0], rows[5][5]) == (2 / 8, (13_000 - 2 * regions) / (255 * 255 - 9 * regions))
