import pytest

from speedstats import Board, SpeedstatsError, deal


def test_number_counts_the_mines_among_eight_neighbours():
    assert Board.from_rows(["***.", "*.*.", "***."]).view() == ["***2", "*8*3", "***2"]


def test_numbers_do_not_wrap_round_an_edge():
    assert Board.from_rows(["...*", "....", "...."]).view() == ["..1*", "..11", "...."]


def test_cells_are_column_then_row_from_the_top_left():
    assert Board.from_mines(3, 2, [(2, 0)]).rows() == ["..*", "..."]


@pytest.mark.parametrize(
    ("rows", "openings", "islands", "bbbv"),
    [
        (["."], 1, 0, 1),
        (["*..", "...", "..*"], 2, 0, 2),
        (["...", ".*.", "..."], 0, 1, 8),
        (["...*", "....", "....", "*..."], 1, 0, 1),  # 0s that touch only at a corner
        ([".*", "*."], 0, 1, 2),  # lone numbers that do
        ([".*.*..."], 1, 2, 3),
    ],
)
def test_3bv_is_openings_plus_lone_numbers(rows, openings, islands, bbbv):
    board = Board.from_rows(rows)
    assert (board.openings, board.islands, board.bbbv) == (openings, islands, bbbv)


@pytest.mark.parametrize(
    ("size", "level"),
    [
        ((8, 8, 10), "beginner"),
        ((9, 9, 10), "beginner_9x9"),
        ((16, 16, 40), "intermediate"),
        ((30, 16, 99), "expert"),
        ((16, 30, 99), "expert"),
        ((30, 16, 100), "custom"),
        ((24, 20, 99), "custom"),
    ],
)
def test_level_comes_from_the_size(size, level):
    assert deal(*size, seed=0).level == level


def test_levels_are_understood_as_people_write_them(library):
    library.add(b"Level,Time\nExpert,70\nIntermediate,20\nbeginner_9x9,5\n")
    found = [list(library.runs(text)["level"]) for text in (" Expert", "int", "9x9")]
    assert found == [["expert"], ["intermediate"], ["beginner_9x9"]]
    with pytest.raises(SpeedstatsError, match="not a level"):
        library.runs("hard")


def test_mirroring_and_transposing():
    board = Board.from_rows(["**.", "..."])
    assert board.mirrored().rows() == [".**", "..."]
    assert board.transposed().rows() == ["*.", "*.", ".."]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no cells"),
        ([""], "no cells"),
        (["...", ".."], "row 2: this row has 2 cells"),
        (["...", ".x."], 'row 2: "x" is not a cell'),
        (["." * 256], "larger than the limit"),
    ],
)
def test_bad_rows_are_refused(rows, message):
    with pytest.raises(SpeedstatsError, match=message):
        Board.from_rows(rows)


@pytest.mark.parametrize(
    ("mines", "message"), [([(2, 0)], "outside the"), ([(0, -1)], "outside the"), ([(1, 1)] * 2, "twice")]
)
def test_bad_mines_are_refused(mines, message):
    with pytest.raises(SpeedstatsError, match=message):
        Board.from_mines(2, 2, mines)
