"""A position as text: a character a cell, perhaps spaced out, or boxed with a cell in every second column."""

import re
from collections.abc import Sequence
from itertools import islice

from speedstats.errors import FormatError, at_line, quoted
from speedstats.formats.text import numbered_lines
from speedstats.game.limits import MAX_SIDE, check_size, uneven_row
from speedstats.language import message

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
