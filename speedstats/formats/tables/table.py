"""From bytes to a header and rows of text cells, whatever separator, encoding or title the file has."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from speedstats.formats.tables import workbook
from speedstats.formats.tables.cells import word
from speedstats.formats.text import decode_text, text_head
from speedstats.game.limits import check_rows

_SEPARATORS = ("\t", ";", ",", "|")
_SEP_LINE = re.compile(r'\s*"?sep=(.)', re.IGNORECASE)
_UNIT = re.compile(r"[(\[,/] ?(?:in )?(?:s|secs?|seconds?|秒|%|px)[)\]]?$")
_RATE = re.compile(r"/ ?(?:s|secs?|seconds?|秒)$")
_SUMMARY = re.compile(
    r"(?:(?:grand )?totals?|sum|average|avg|mean|median|best|合计|总计|平均值?)(?: time)?:?"
)
_HEAD_LETTERS = 2**16
_HEAD_ROWS = 40
_CELL_LINES = 50


class Row(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class Table:
    header: Row
    rows: list[Row]
    """What follows the header, without blank rows and repeats of the header. Rows may differ in length."""

    def column(self, index: int) -> list[str]:
        return [cells[index] if index < len(cells) else "" for _, cells in self.rows]


def heading_key(heading: str) -> str:
    """A heading without its letter case, accents, spacing and plain unit.

    >>> heading_key(" Time (s) "), heading_key("3BV/sec"), heading_key("Left_Clicks")
    ('time', '3bv/s', 'leftclicks')
    """
    text = word(heading)
    text = _RATE.sub("/s", text) if _RATE.search(text) else _UNIT.sub("", text)
    return re.sub(r"[\s_.:*?!()\[\]-]+", "", text)


def is_summary(cell: str) -> bool:
    """Whether a row that begins like this sums up the others, as under a spreadsheet's table."""
    return cell[:1].isalpha() and _SUMMARY.fullmatch(word(cell)) is not None


def find_table(
    data: bytes,
    is_header: Callable[[list[str]], bool],
    sheet: str | None = None,
    *,
    encoding: str | None = None,
) -> Table | None:
    """The table under the first row that `is_header`, or None. Only a file's start is searched for it."""
    if workbook.recognises(data):
        sheets = (rows for name, rows in workbook.sheets(data).items() if sheet in (None, name))
        tables = (_under_header(filled(rows), is_header) for rows in sheets)
        return next((table for table in tables if table), None)
    if text_head(data) is None:
        return None
    text = decode_text(data, encoding=encoding)
    head = text[:_HEAD_LETTERS]
    stated = _SEP_LINE.match(head)
    widths = {}
    for separator in (stated[1],) if stated else _SEPARATORS:
        rows = islice(filled(_split(head, separator)), _HEAD_ROWS)
        if header := next((row for row in rows if is_header(row.cells)), None):
            widths[separator] = len(header.cells)
    if not widths:
        return None
    separator = max(widths, key=widths.__getitem__)
    # One column has no separator, so its commas are decimal commas.
    check_rows(text.count("\n"))
    rows_of_text = _split(text, separator if widths[separator] > 1 else "\t")
    return _under_header(filled(rows_of_text), is_header)


def sheets_with(data: bytes, is_header: Callable[[list[str]], bool]) -> list[str]:
    """The names of a workbook's sheets that have such a header."""
    return [
        name
        for name, rows in (workbook.sheets(data) if workbook.recognises(data) else {}).items()
        if any(is_header(row.cells) for row in islice(filled(rows), _HEAD_ROWS))
    ]


def table_text(data: bytes, *, encoding: str | None = None) -> str:
    """A whole table's text, within the limit on rows."""
    text = decode_text(data, encoding=encoding)
    check_rows(text.count("\n"))
    return text


def _under_header(rows: Iterator[Row], is_header: Callable[[list[str]], bool]) -> Table | None:
    header = next((row for row in islice(rows, _HEAD_ROWS) if is_header(row.cells)), None)
    if header is None:
        return None
    return Table(header, [row for row in rows if row.cells != header.cells])


def filled(rows: Iterable[tuple[int, list[str]]]) -> Iterator[Row]:
    for line, cells in rows:
        if any(trimmed := list(map(str.strip, cells))):
            yield Row(line, trimmed)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    lines = text.replace("\ufeff", "").split("\n")
    index = 0
    while index < len(lines):
        line, used = lines[index], 1
        if '"' in line:
            cells, used = _quoted_row(lines[index : index + _CELL_LINES], separator)
        else:
            cells = line.split(separator)
        yield index + 1, cells
        index += used


def _quoted_row(lines: list[str], separator: str) -> tuple[list[str], int]:
    """The first row's cells and its number of lines. A stray quote must not swallow the rows after it."""
    reader = csv.reader(
        (line + "\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=True
    )
    try:
        cells = next(reader)
    except (csv.Error, ValueError):
        return [cell.strip().strip('"') for cell in lines[0].split(separator)], 1
    return cells, reader.line_num
