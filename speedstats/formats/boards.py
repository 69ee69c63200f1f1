"""Boards and positions as players write them."""

import re
from collections.abc import Sequence
from itertools import islice

from speedstats.errors import FormatError, at_line, quoted
from speedstats.formats.fields import COPY_AGAIN, Cursor
from speedstats.formats.text import decode_text, numbered_lines, text_head
from speedstats.game import Board
from speedstats.game.limits import MAX_SIDE, check_size, uneven_row
from speedstats.language import message

_LINK_SIZES = {"1": (9, 9), "2": (16, 16), "3": (30, 16)}
_DIGITS = "0123456789abcdefghijklmnopqrstuv"
_BOARD_FILE = "# minesweeper-board"
_EMOJI_MINES = "💣💥"
_VIEW_CELLS = str.maketrans("UFX@0", "_#__.")  # the mines that a loss shows were closed to the player
_LARGEST = 2**21  # a full 255x255 board in any of these forms is smaller


def is_link(text: str) -> bool:
    """Whether one line of text carries a board as the query of a link."""
    return len(text.split()) == 1 and all(_link_field(text, key) is not None for key in "bm")


def _link_field(text: str, key: str) -> str | None:
    found = re.search(rf"(?:^|[?&#]){key}=([^&#\s]*)", text.strip())
    return found[1] if found else None


def read_link(text: str) -> Board:
    size, mines = _link_field(text, "b") or "", (_link_field(text, "m") or "").lower()
    sizes = _link_sizes(size)
    width, height = next((sides for sides in sizes if _link_length(*sides) == len(mines)), sizes[0])
    check_size(width, height)
    length = _link_length(width, height)
    if len(mines) != length or mines.strip(_DIGITS):
        cause = message(
            "the link does not have the right mines for a {width}x{height} board", width=width, height=height
        )
        raise FormatError(cause, message("copy the whole link again"), place="m=")
    bits = "".join(f"{_DIGITS.index(char):05b}" for char in mines)
    return Board(width, height, bytes(map(int, bits[: width * height])))


def _link_sizes(size: str) -> list[tuple[int, int]]:
    """What `b` can mean, the likeliest first. The height has at least as many digits as the width."""
    if size in _LINK_SIZES:
        return [_LINK_SIZES[size]]
    if not re.fullmatch("[0-9]{2,6}", size):
        remedy = message("use 1, 2 or 3, or the width and then the height, such as 2010 for 20x10")
        raise FormatError(message("{text} is not a board size", text=quoted(size)), remedy, place="b=")
    return [(int(size[:cut]), int(size[cut:])) for cut in range(len(size) // 2, 0, -1)]


def _link_length(width: int, height: int) -> int:
    return (width * height + 4) // 5


def recognises(data: bytes) -> bool:
    if len(data) > _LARGEST:
        return False
    if _is_mbf(data):
        return True
    head = (text_head(data, _LARGEST) or "").strip()
    return head.lower().startswith(_BOARD_FILE) or is_link(head) or _is_mbf(_from_hex(head))


def read(data: bytes) -> Board:
    if not _is_mbf(data):
        text = decode_text(data).strip()
        if is_link(text):
            return read_link(text)
        if text.lower().startswith(_BOARD_FILE):
            return _read_board_file(text)
        data = _from_hex(text)
    return Cursor(data).sized_board()


def _is_mbf(data: bytes) -> bool:
    mines = int.from_bytes(data[2:4], "big")
    return len(data) == 4 + 2 * mines and 0 not in data[:2] and mines <= data[0] * data[1]


def _from_hex(text: str) -> bytes:
    try:
        return bytes.fromhex("".join(text.split()))
    except ValueError:
        return b""


def _blocks(text: str) -> tuple[dict[str, str], dict[str, list[tuple[int, str]]]]:
    """The fields of a `.board` file, and the numbered lines of each block."""
    fields: dict[str, str] = {}
    blocks: dict[str, list[tuple[int, str]]] = {}
    block = None
    for number, line in numbered_lines(text):
        if line.lower() in ("[real]", "[view]"):
            block = blocks.setdefault(line.lower(), [])
        elif block is not None:
            block.append((number, line))
        elif not line.startswith("#"):
            key, _, value = line.partition(":")
            fields[key.strip().lower()] = value.strip()
    return fields, blocks


def read_view(text: str) -> tuple[list[str], int | None] | None:
    """The position in a `.board` file, and its mine total. None for any other text."""
    if not text.lstrip().lower().startswith(_BOARD_FILE):
        return None
    fields, blocks = _blocks(text)
    # A row can begin with #, which is a wrong flag. Only a comment has a space after it.
    lines = [
        (number, line) for number, line in blocks.get("[view]", ()) if not line.startswith(("# ", "```"))
    ]
    if not lines:
        return None
    for number, line in lines:
        if odd := line.strip("012345678UF?X@#"):
            cause = message("{text} is not a cell", text=quoted(odd[0]))
            remedy = message("use U for a closed cell, F for a flag, and 0 to 8 for the numbers")
            raise FormatError(cause, remedy, place=at_line(number))
        if len(line) != len(lines[0][1]):
            raise FormatError(*uneven_row(len(line), len(lines[0][1])), place=at_line(number))
    rows = [line.translate(_VIEW_CELLS) for _, line in lines]
    check_size(len(rows[0]), len(rows))
    _check_fields(fields, rows=len(rows), columns=len(rows[0]))
    mines = fields.get("mines", "")
    return rows, int(mines) if re.fullmatch("[0-9]{1,9}", mines) else None


VIEW_LETTERS = dict(zip("_#?.12345678", "UF?012345678", strict=True))
"""How a `.board` file writes each cell of a position."""


def view_head(board: Board) -> str:
    """What goes before the rows of a position on this board. It does not say where the mines are."""
    fields = f"rows: {board.height}\ncolumns: {board.width}\nmines: {board.mines}\ngame_mode: classic"
    return f"{_BOARD_FILE.upper()} v0.1\n# Render: ascii\n{fields}\n[view]\n"


def _read_board_file(text: str) -> Board:
    fields, blocks = _blocks(text)
    rows = [_real_row(line, number) for number, line in blocks.get("[real]", ()) if not line.startswith("#")]
    if not rows:
        cause = message("the file does not say where the mines are")
        raise FormatError(cause, message("save the board again, with its mines"), place="[real]")
    board = Board.from_rows(rows)
    _check_fields(fields, rows=board.height, columns=board.width, mines=board.mines)
    return board


def _check_fields(fields: dict[str, str], **found: int) -> None:
    for key, actual in found.items():
        if fields.get(key, str(actual)) != str(actual):
            cause = message(
                "the file says {stated}, but the board has {actual}",
                stated=quoted(fields[key]),
                actual=actual,
            )
            raise FormatError(cause, COPY_AGAIN, place=key)


def _real_row(line: str, number: int) -> str:
    if line.isascii() and (odd := line.strip("*012345678")):
        cause = message("{text} is not a cell", text=quoted(odd[0]))
        raise FormatError(
            cause, message("use * for a mine, and 0 to 8 for a safe cell"), place=at_line(number)
        )
    cells = re.sub("[\ufe0f\u20e3 ]", "", line)  # an emoji digit is a digit with these after it
    return "".join("*" if char in "*" + _EMOJI_MINES else "." for char in cells)


_NOT_A_CELL = re.compile(r"[^_#?.0-8]")
_NOT_A_BORDER = re.compile(r"[^|_ ]")
_TOP_BORDER = re.compile(r"_(?: _)*+|[_ ]+")
_CELL = re.compile(r"\S")
_TOUCHING = re.compile(r"\S\S")
_LEGEND = message("use _ for a closed cell, # for a flag, . for an open 0, and 1 to 8 for the numbers")


def read_position(text: str) -> list[str]:
    """The rows of a view. A Markdown fence, blank lines and indentation are passed over."""
    lines = [line for line in islice(numbered_lines(text), MAX_SIDE + 4) if not line[1].startswith("```")]
    boxed = any(line.startswith("|") for _, line in lines[:2])
    if boxed and _TOP_BORDER.fullmatch(lines[0][1]):
        del lines[0]
    if not lines:
        raise FormatError(message("the position is empty"), _LEGEND, place=at_line(1))
    starts = text.split("\n", lines[-1][0])
    # Where any two cells touch, a space could as well stand for an open cell.
    spaced = not boxed and not any(_TOUCHING.search(line) for _, line in lines)
    rows: list[str] = []
    for number, line in lines:
        indent = len(starts[number - 1]) - len(starts[number - 1].lstrip(" \t"))
        row, columns = _cells(line, boxed=boxed, spaced=spaced)
        if odd := _NOT_A_CELL.search(row):
            place = at_line(number, indent + 1 + columns[odd.start()])
            raise FormatError(message("{text} is not a cell", text=quoted(odd[0])), _LEGEND, place=place)
        if boxed and (odd := _NOT_A_BORDER.search(line[::2])):
            place = at_line(number, indent + 1 + 2 * odd.start())
            cause = message("{text} is between two cells", text=quoted(odd[0]))
            raise FormatError(cause, message("put a cell only in every second column"), place=place)
        if rows and len(row) != len(rows[0]):
            place = at_line(number, indent + 1 + columns[min(len(row), len(rows[0]))])
            raise FormatError(*uneven_row(len(row), len(rows[0])), place=place)
        rows.append(row.replace("0", "."))
        check_size(len(row), len(rows))
    return rows


def _cells(line: str, *, boxed: bool, spaced: bool) -> tuple[str, Sequence[int]]:
    """A line's cells, and the place in the line of each, and of one more."""
    if boxed:
        return line[1::2], range(1, len(line) + 2, 2)
    if spaced:
        columns = [cell.start() for cell in islice(_CELL.finditer(line), MAX_SIDE + 1)]
        return "".join(line[column] for column in columns), [*columns, len(line)]
    return line, range(len(line) + 1)
