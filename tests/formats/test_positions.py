import pytest

from speedstats import SpeedstatsError, solve
from speedstats.errors import FormatError, LimitError
from speedstats.formats.boards import read_position
from speedstats.formats.text import decode_text

ROWS = ["_#1.", "?21."]
BOXED = " _ _ _ _\n|_|#|1 .|\n|?|2_1_.|\n"


@pytest.mark.parametrize(
    "text",
    [
        "_#1.\n?21.",
        "_#10\r\n?210\r\n",
        "\n```text\n  _#1.  \n\n  ?21.\n```\n",
        "_ # 1 .\n? 2 1 0",
        "  _\t#\t1\t.\n?  2  1  . ",
        BOXED,
        BOXED.replace("\n", "\r\n"),
        BOXED.split("\n", 1)[1],
    ],
)
def test_every_form_gives_the_same_rows(text):
    assert read_position(decode_text(text.encode())) == ROWS


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("_ _ _\n_  9 _", "line 2, column 4", '"9" is not a cell'),
        ("__ _\n11 1", "line 1, column 3", '" " is not a cell'),
        ("___\n_9_", "line 2, column 2", '"9" is not a cell'),
        ("\n  ___\n  __x", "line 3, column 5", '"x" is not a cell'),
        ("___\n__", "line 2, column 3", "2 cells, but the board is 3 wide"),
        ("___\n____", "line 2, column 4", "4 cells, but the board is 3 wide"),
        (" _ _\n|_|x|", "line 2, column 4", '"x" is not a cell'),
        (" _ _\n|_|_|\n|_|", "line 3, column 4", "1 cell, but the board is 2 wide"),
        ("|_1_|", "line 1, column 3", "between two cells"),
        (" \n", "line 1", "empty"),
    ],
)
def test_a_ragged_row_or_an_unknown_character_names_its_line_and_column(text, place, words):
    with pytest.raises(FormatError, match=words) as refusal:
        read_position(text)
    assert refusal.value.place == place


@pytest.mark.parametrize("text", ["_" * 256, "_\n" * 256, "```\n _\n" + "|_|\n" * 300])
def test_a_position_over_the_size_limit_is_refused_and_never_cut_short(text):
    with pytest.raises(LimitError):
        read_position(text)


COPIED = "# MINESWEEPER-BOARD v0.1\nrows: 2\ncolumns: 3\nmines: 1\n\n{}[view]\n{}\n111\n"


@pytest.mark.parametrize("real", ["", "[real]\n1*1\n111\n\n"])
@pytest.mark.parametrize("row", ["UUU", "UFU", "#X?"])
def test_a_position_copied_from_metasweeper_is_solved_with_its_own_mine_total(real, row):
    assert solve(COPIED.format(real, row)).to_dict()["probabilities"][0] == [0, 1, 0]


@pytest.mark.parametrize(("row", "mines", "says"), [("UZU", None, 'line 7: "Z"'), ("UUU", 2, "has 1 mine")])
def test_a_copied_position_that_does_not_fit_is_refused(row, mines, says):
    with pytest.raises(SpeedstatsError, match=says):
        solve(COPIED.format("", row), mines)
