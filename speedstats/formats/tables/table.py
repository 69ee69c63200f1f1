"""From bytes to a header and rows of text cells, whatever separator, encoding or title the file has."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from speedstats.errors import FormatError, at_line
from speedstats.formats.tables import workbook
from speedstats.formats.tables.cells import word
from speedstats.formats.text import decode_text, text_head
from speedstats.game.limits import check_rows
from speedstats.language import message

_SEPARATORS = ("\t", ";", ",", "|")
_SEP_LINE = re.compile(r'\s*"?sep=([^"\n])', re.IGNORECASE)
_UNIT = re.compile(r"[(\[,/] ?(?:in )?(?:s|secs?|seconds?|秒|%|px)[)\]]?$")
_RATE = re.compile(r"/ ?(?:s|secs?|seconds?|秒)$")
_SUMMARY = re.compile(
    r"(?:(?:grand )?totals?|sum|average|avg|mean|median|best|合计|总计|平均值?)(?: time)?:?"
)
_HEAD_LETTERS = 2**16
_HEAD_ROWS = 40
_CELL_LINES = 50
_WIDE = 12  # columns


class TextRow(NamedTuple):
    line: int
    cells: list[str]


@dataclass(frozen=True)
class TextTable:
    header: TextRow
    rows: list[TextRow]
    """What follows the header, without blank rows and repeats of the header. Rows may differ in length."""

    @property
    def headings(self) -> list[str]:
        """The header's cells. An empty one is called by its number, such as #3."""
        return [cell or f"#{number}" for number, cell in enumerate(self.header.cells, 1)]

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
) -> TextTable | None:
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
    # Most cells of a wide table repeat, and then share one string.
    trim = lru_cache(2**16)(str.strip) if widths[separator] >= _WIDE else str.strip
    return _under_header(filled(rows_of_text, trim), is_header)


def sheets_with(data: bytes, is_header: Callable[[list[str]], bool]) -> dict[str, list[str]]:
    """The header of each of a workbook's sheets that has such a one, by the sheet's name."""
    sheets = workbook.sheets(data) if workbook.recognises(data) else {}
    heads = {name: (row.cells for row in islice(filled(rows), _HEAD_ROWS)) for name, rows in sheets.items()}
    return {name: header for name, head in heads.items() if (header := next(filter(is_header, head), None))}


def table_text(data: bytes, *, encoding: str | None = None) -> str:
    """A whole table's text, within the limit on rows."""
    text = decode_text(data, encoding=encoding)
    check_rows(text.count("\n"))
    return text


def _under_header(rows: Iterator[TextRow], is_header: Callable[[list[str]], bool]) -> TextTable | None:
    header = next((row for row in islice(rows, _HEAD_ROWS) if is_header(row.cells)), None)
    if header is None:
        return None
    return TextTable(header, [row for row in rows if row.cells != header.cells])


def filled(
    rows: Iterable[tuple[int, list[str]]], trim: Callable[[str], str] = str.strip
) -> Iterator[TextRow]:
    for line, cells in rows:
        if any(trimmed := list(map(trim, cells))):
            yield TextRow(line, trimmed)


def _split(text: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row, with the number of its first line. A stray quote must not swallow the rows after it."""
    lines = text.replace("\ufeff", "").split("\n")
    done = 0

    def within_reach(index: int) -> Iterator[str]:
        while index < len(lines) and index < done + _CELL_LINES:
            yield lines[index] + "\n"
            index += 1

    while (start := done) < len(lines):
        reader = csv.reader(within_reach(start), delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                yield done + 1, cells
                done = start + reader.line_num
        except csv.Error:
            done += 1
            yield done, _without_quotes(lines[done - 1], separator, done)


def _without_quotes(line: str, separator: str, number: int) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=separator, quoting=csv.QUOTE_NONE))
    except csv.Error:
        raise FormatError(
            message("a cell is too long"),
            message("shorten it or delete it"),
            place=at_line(number),
        ) from None
    return [cell.strip().strip('"') for cell in cells]
