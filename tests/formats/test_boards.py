import pytest

from speedstats import read_board
from tests.formats.games import BOARD, game, refusal
from tools.encoders import avf, mvf

ROWS = ["*..", "...", "..*"]
FILE = """# MINESWEEPER-BOARD v0.1
# Render: ascii
rows: 3
columns: 3
mines: 2
game_mode: Standard

[view]
#UU
UUU
UUU
[real]
*10
121
01*
"""
EMOJI = FILE.replace("ascii", "emoji").replace("*10\n121\n01*", "💣1️⃣⬜\n1️⃣2️⃣1️⃣\n⬜1️⃣💣")


@pytest.mark.parametrize(
    "source",
    [
        bytes((3, 3, 0, 2, 2, 2, 0, 0)),
        b"03 03 00 02\r\n0000 0202\r\n",
        FILE.encode(),
        FILE.replace("\n", "\r\n").encode("utf-16"),
        EMOJI.encode(),
        "?b=0303&m=g2",
        "https://example.org/#/solve?m=G2&x=1&b=0303",
        b"?b=0303&m=g2\r\n",
    ],
    ids=["mbf", "hex", "board", "notepad", "emoji", "query", "link", "link in a file"],
)
def test_every_form_gives_the_board(source):
    assert read_board(source).rows() == ROWS


@pytest.mark.parametrize(
    ("size", "width", "height"),
    [
        (1, 9, 9),
        (2, 16, 16),
        (3, 30, 16),
        (2010, 20, 10),
        (88, 8, 8),
        (812, 8, 12),
        (1208, 12, 8),
        (8100, 8, 100),
        (10100, 10, 100),
        (100008, 100, 8),
    ],
)
def test_link_sizes(size, width, height):
    board = read_board(f"?b={size}&m=" + "8".ljust(-(-width * height // 5), "0"))
    assert (board.width, board.height, board.mines, board.rows()[0][:3]) == (width, height, 1, ".*.")


def test_board_file_is_not_taken_for_the_old_mvf_that_begins_alike():
    assert read_board(mvf(game(), generation="0.96")[:24]) == BOARD == read_board(avf(game()))


@pytest.mark.parametrize(
    ("source", "part"),
    [
        ("?b=7&m=g2", 'b=: "7" is not a board size'),
        ("?b=0303&m=g", "m=: the link does not have the right mines for a 3x3"),
        ("?b=0303&m=gz", "m=: the link does not have the right mines for a 3x3"),
        ("?b=0303&m=g2", "only a board, with no game"),
        ("https://example.org/game/1", "does not open web pages"),
        (bytes((3, 3, 0, 1, 3, 0)), "byte 4: the mine at (3, 0) is outside"),
        (bytes((3, 3, 0, 2, 1, 1, 1, 1)), "byte 4: the mine at (1, 1) is listed twice"),
        (FILE.partition("[real]")[0].encode(), "[real]: the file does not say where the mines are"),
        (FILE.removesuffix("01*\n").encode(), 'rows: the file says "3", but the board has 2'),
        (FILE.replace("121", "1x1").encode(), 'line 14: "x" is not a cell'),
        (FILE.replace("121", "12").encode(), "board row 2: this row has 2 cells"),
    ],
)
def test_fault_is_named_with_its_place(source, part):
    assert part in refusal(source)
