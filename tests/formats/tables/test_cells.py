import pytest

from speedstats.formats.tables import CellError, decimal_mark, number, seconds, share, whole


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        *[
            (text, 62.35)
            for text in ("1:02.35", "00:01:02,350", "1m 2.35s", "62,35", "62350 ms", "６２．３５秒")
        ],
        ("38.39s", 38.39),
        ("20.500 sec", 20.5),
        ("20,500", 20.5),
        ("1,234.5", 1234.5),
    ],
)
def test_a_time_is_read_in_every_usual_spelling(text, expected):
    assert seconds(text) == expected


@pytest.mark.parametrize(
    "text", ["", "fast", "-1", "nan", "inf", "1e999", "14:32:05", "1:75", "1.2.3", "1_0"]
)
def test_what_is_no_length_of_time_is_refused(text):
    with pytest.raises(CellError):
        seconds(text)


def test_a_time_that_may_hold_thousands_is_refused_among_decimal_points():
    with pytest.raises(CellError, match="decimals or thousands"):
        seconds("1,234", decimal_mark(["38.39", "41.2", "1,234"]))


@pytest.mark.parametrize(
    ("text", "mark", "expected"),
    [("8,708", ".", 8708), ("8.708", ",", 8708), ("8,708", ",", 8.708), ("8\u202f708,5", None, 8708.5)],
)
def test_the_decimal_mark_tells_thousands_from_decimals(text, mark, expected):
    assert number(text, mark) == expected


@pytest.mark.parametrize("text", ["1.5", str(2**31), "9" * 5000])
def test_a_whole_number_has_no_fraction_and_fits_32_bits(text):
    with pytest.raises(CellError):
        whole(text)


def test_a_percentage_becomes_a_ratio():
    assert [share(text) for text in ("7 %", "112%", "1.12", "85,5%")] == [0.07, 1.12, 1.12, 0.855]
