"""What fuzzing found, each as the smallest case of its kind."""

import pytest

import speedstats as ss
from speedstats.formats.histories import HistoryOptions, read_history
from tests.fuzz.seeds import seeds
from tests.library.games import as_bytes, counts, win, zipped


def test_a_database_whose_error_quotes_bytes_that_are_not_text_is_damaged(library):
    (error,) = library.add(seeds("archives")[-1].replace(b"CREATE TABLE", b"CREATE \xffABLE")).errors
    assert "the database is damaged" in error.cause


def test_a_zip_member_with_no_name_is_still_read(library):
    assert counts(library.add(zipped({"x.json": as_bytes(win(2))}).replace(b"x.json", b"\0.json"))) == (
        1,
        0,
        0,
        0,
    )


def test_a_panel_of_labels_alone_is_a_bad_row():
    history = read_history(b"Time: 5\n3BV: 9\n3BV:\n", HistoryOptions(level="beginner"))
    assert (len(history.rows), [problem.place for problem in history.problems]) == (1, ["line 3"])


@pytest.mark.parametrize(
    ("total", "plus_one"), [("1e-320", False), ("0.0001", False), ("3", True), ("2", True)]
)
def test_a_ranked_time_of_nothing_is_left_out_with_a_warning(total, plus_one):
    table = ss.read_ranking(f"Name,Expert,Total\na,40,{total}\nb,50,70\n".encode(), plus_one=plus_one)
    assert "line 2: the Total time is 0 or less" in table.warnings[0]
    assert (ss.rank(table, (2, 10, 45)).rank, ss.rank(table, (2, 10, 45)).of) == (1, 2)
