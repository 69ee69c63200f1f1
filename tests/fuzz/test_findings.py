"""What fuzzing found, each as the smallest case of its kind."""

import tracemalloc

import pytest

import speedstats as ss
from speedstats.contests.rules import parse_rules, read_rules
from speedstats.errors import LimitError
from speedstats.formats.histories import HistoryOptions, read_history
from tests.fuzz.false_sizes import seven_zip_of_files, seven_zip_of_zeros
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
def test_a_ranked_time_of_nothing_is_asked_about_and_can_be_left_out(total, plus_one):
    data = f"Name,Expert,Total\na,40,{total}\nb,50,70\n".encode()
    with pytest.raises(ss.SpeedstatsError, match="line 2: a time is"):
        ss.read_ranking(data, plus_one=plus_one)
    table = ss.read_ranking(data, plus_one=plus_one, odd_rows="skip")
    assert "line 2" in table.warnings[0]
    assert (ss.rank(table, (2, 10, 45)).rank, ss.rank(table, (2, 10, 45)).of) == (1, 2)


@pytest.mark.parametrize(
    "make",
    [
        lambda: seven_zip_of_zeros("DEFLATE", 30_000_000, stated=1000),
        lambda: seven_zip_of_zeros("LZMA2", 1000, stated=2000),
        lambda: seven_zip_of_files(200_000),
    ],
    ids=["longer than stated", "shorter than stated", "claimed files"],
)
def test_a_7z_that_is_not_what_it_says_is_damaged_and_takes_little_memory(make, library):
    data = make()
    tracemalloc.start()
    try:
        (error,) = library.add(data).errors
        assert tracemalloc.get_traced_memory()[1] < 15_000_000
    finally:
        tracemalloc.stop()
    assert "the archive is damaged" in error.cause


@pytest.mark.parametrize("parts", [5000, 50_000])
def test_rules_have_a_limit_on_length(parts, tmp_path):
    (file := tmp_path / "rules.toml").write_text("a." * parts + "a = 1")
    with pytest.raises(LimitError, match="longer than the limit of 10,000 characters"):
        read_rules(file)


def test_a_long_key_of_the_rules_is_cut_short_in_its_error():
    with pytest.raises(ss.SpeedstatsError, match=r'^"9{40}\.\.\.": the rules have no such key'):
        parse_rules("9" * 5000 + " = 1", "")


def test_rules_may_have_the_spaces_of_a_web_page_or_a_chinese_keyboard():
    level = parse_rules("[expert]\nbest =\xa05\nmost_s\u3000= 240", "").levels["expert"]
    assert (level.best, level.most_s) == (5, 240)


def test_a_nul_early_in_a_table_is_named_with_its_line(library):
    (error,) = library.add(b"Level,Time\nexpert,50\nexp\0ert,60\n").errors
    assert "line 3: this line has an invisible NUL" in str(error)
    with pytest.raises(ss.SpeedstatsError, match="line 2: this line has an invisible NUL"):
        ss.read_ranking(b"Name,Total\r\na\0,50\r\n")
