"""From the bytes of one ranking file to its players."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

import msgspec
import numpy as np

from speedstats.errors import FormatError, SpeedstatsError, UnknownFormatError, at_line
from speedstats.formats.rankings import headings, short_rows, summary_rows
from speedstats.formats.rankings.model import NO_TIME, SCORES, UNKNOWN, Numbers, Page, score_title
from speedstats.formats.rankings.pasted import read_pasted
from speedstats.formats.tables import (
    CellError,
    TextRow,
    TextTable,
    decimal_mark,
    find_table,
    heading_key,
    seconds,
    table_text,
    web_page,
    word,
)
from speedstats.formats.tables.cells import free_text
from speedstats.formats.tables.table import filled
from speedstats.formats.text import check_no_nul, decode_text, text_head
from speedstats.game.limits import check_rows
from speedstats.language import message

_BLANKS = frozenset(
    ("", "-", "--", "---", "—", "–", "?", "/", "n/a", "na", "nan", "none", "null", "dnf", "无")
)
_SUB_HEADINGS = frozenset(("", "time", "score", "date", "3bv", "3bv/s", "时间", "成绩", "日期"))
_RANK = re.compile(r"\D{0,3}([0-9]{1,9})(?:[.,]0)?\D{0,3}")
_PLAIN = re.compile("[0-9.]*")
_MOST_PLAIN_S = 10**6
_DECIMAL = re.compile(r"\d[.,]\d")


class _OpenmsReply(msgspec.Struct):
    players: list[str | float | None]


def read_page(
    data: bytes, chosen: Mapping[str, str], level: str | None, *, encoding: str | None = None
) -> Page:
    """`chosen` maps our keys to the table's headings, and `level` says what a lone `Time` column is."""
    headings.check_chosen(chosen)
    head = text_head(data)
    if head is not None and head.lstrip().startswith("{"):
        return _openms(data, encoding)
    if web_page.recognises(data):
        title, rows = web_page.read(data, encoding=encoding)
        if (table := _page_table(list(filled(rows)), chosen)) is None:
            raise FormatError(
                message("this page holds no ranking"),
                message('save it as "Webpage, Complete", or copy its rows'),
            )
    else:
        title, table = _titled_table(data, chosen, encoding)
        unaligned = head is not None and (table is None or not _lines_up(table))
        pasted = read_pasted(table_text(data, encoding=encoding)) if unaligned else None
        if isinstance(pasted, Page):
            return replace(pasted, title=title)
        table = pasted or table
    if table is None:
        check_no_nul(data)
        remedy = message(
            "use headings such as {choices}, or say what a column holds",
            choices="Beginner, Intermediate, Expert, Total",
        ).settled_by("columns", key="total", heading="HEADING")
        raise UnknownFormatError(message("there is no ranking here"), remedy)
    return replace(_players(table, headings.find_columns(table, chosen, level)), title=title)


def _titled_table(
    data: bytes, chosen: Mapping[str, str], encoding: str | None
) -> tuple[str, TextTable | None]:
    titles = []

    def is_header(cells: list[str]) -> bool:
        if not _DECIMAL.search(text := " ".join(cells)):  # a title, or the header itself
            titles.append(text)
        return headings.is_header(cells, chosen)

    # A lone "Expert" is a title, unless no wider header follows.
    table = find_table(data, lambda cells: is_header(cells) and len(cells) > 1, encoding=encoding)
    table = table or find_table(data, is_header, encoding=encoding)
    return " ".join(titles), table


def _page_table(rows: list[TextRow], chosen: Mapping[str, str]) -> TextTable | None:
    """A page has menus and footers in tables too, so rows far narrower than the header are not players."""
    headers = [row for row in rows if len(row.cells) > 1 and headings.is_header(row.cells, chosen)]
    if not headers:
        return None
    header = max(
        headers[:50],
        key=lambda row: len(set(map(headings.key_of, row.cells)) - {None}) * 1000 + len(row.cells),
    )
    below = rows[next(index for index, row in enumerate(rows) if row is header) + 1 :]
    players = (
        row
        for row in below
        if sum(map(bool, row.cells)) > 1
        and (2 * len(row.cells) >= len(header.cells) or _DECIMAL.search(row.cells[-1]))
    )
    return TextTable(header, [row for row in players if row.cells != header.cells])


def _lines_up(table: TextTable) -> bool:
    """False where most rows overrun the header or end before its scores, as when empty cells were lost."""
    header, sample = table.header.cells, table.rows[:50]
    last = max((index for index, cell in enumerate(header) if headings.key_of(cell) in SCORES), default=0)
    odd = sum(len(row.cells) <= last or any(row.cells[len(header) :]) for row in sample)
    return len(header) > 1 and 2 * odd <= len(sample)


def _players(table: TextTable, columns: dict[str, int]) -> Page:
    scores = [key for key in SCORES if key in columns]
    width, last = len(table.header.cells), max(columns.values())
    problems: list[SpeedstatsError] = []
    short_lines: list[int] = []
    rows = []
    for row in table.rows:
        if len(row.cells) > width and any(row.cells[width:]):
            remedy = message("put quotes around any name or number that has a comma in it")
            problems.append(
                FormatError(
                    message("the row has more cells than the header"),
                    remedy,
                    place=at_line(row.line),
                )
            )
        elif row.cells[0][:1].isdigit() or not _is_furniture(row):
            rows.append(_realigned(row, columns, short_lines) if len(row.cells) == last else row)
    warnings: list[str] = []
    rows = summary_rows.players(rows, [columns[key] for key in scores], warnings)
    table = TextTable(table.header, rows)
    cells = {key: table.column(index) for key, index in columns.items()}
    mark = decimal_mark(cell for key in scores for cell in cells[key][:500])
    lines = [row.line for row in rows]
    numbers = {key: _times(cells[key], mark, lines, key, problems) for key in scores}
    if "rank" in columns:
        numbers["rank"] = [
            float(cell) if cell.isdecimal() and len(cell) < 10 else _rank(cell) for cell in cells["rank"]
        ]
    names = cells.get("name", [""] * len(rows))
    return Page(lines, [*map(free_text, names)], numbers, problems, warnings, short_lines)


def _is_furniture(row: TextRow) -> bool:
    """A second line of headings, a rule or a fence."""
    return all(heading_key(cell.strip("`=")) in _SUB_HEADINGS for cell in row.cells)


def _realigned(row: TextRow, columns: dict[str, int], short_lines: list[int]) -> TextRow:
    """A row that is one cell short, with its scores back under their headings where their sizes tell how."""
    start = columns.get("beginner", 0)
    if [columns.get(key) for key in SCORES] != list(range(start, len(row.cells) + 1)):
        return row
    before, cells = row.cells[:start], row.cells[start:]
    with suppress(CellError):
        if short_rows.add_up([seconds(cell) for cell in row.cells[-4:]]):  # it lacks its rank or its name
            lost = columns.get("name" if row.cells[0].isdecimal() else "rank", 0)
            return TextRow(row.line, [*row.cells[:lost], "", *row.cells[lost:]])
    with suppress(CellError):
        if times := short_rows.from_three(*map(seconds, cells)):
            cells.insert(0 if math.isnan(times[0]) else 1, "")
        else:
            short_lines.append(row.line)
    return TextRow(row.line, before + cells)


def _rank(cell: str) -> float:
    found = _RANK.fullmatch(re.sub(r"(?<=\d)[,. ](?=\d{3}\b)", "", cell[:40]))
    return float(found[1]) if found else UNKNOWN


def _times(
    cells: list[str], mark: str | None, lines: list[int], key: str, problems: list[SpeedstatsError]
) -> Numbers:
    # A clean column needs no care cell by cell. Among decimal commas, 1.234 is not clean.
    if mark != "," and _PLAIN.fullmatch("".join(cells)):
        with suppress(ValueError):
            plain = np.array([float(cell or 0) for cell in cells])
            if (plain < _MOST_PLAIN_S).all():
                return np.where(np.isin(plain, NO_TIME), UNKNOWN, plain)
    times = []
    for line, cell in zip(lines, cells, strict=True):
        try:
            time = 0.0 if word(cell) in _BLANKS else seconds(cell, mark)
        except CellError as error:
            error.place = message("line {line}, {level}", line=line, level=score_title(key))
            problems.append(error)
            time = 0
        times.append(UNKNOWN if time in NO_TIME else time)
    return times


def _openms(data: bytes, encoding: str | None) -> Page:
    """That site's reply: one flat list with eight values a player, times in milliseconds and no names."""
    check_rows(data.count(b",") // 8)
    try:
        values = msgspec.json.decode(decode_text(data, encoding=encoding), type=_OpenmsReply).players
        times = [[float(value or 0) / 1000 for value in values[start::8]] for start in (1, 3, 5)]
    except (msgspec.DecodeError, ValueError, RecursionError):
        values = []
    if not values or len(values) % 8:
        raise UnknownFormatError(
            message("this JSON is not a ranking"), message("give a table, or a reply of openms")
        )
    numbers = {
        key: [time if 0 < time < NO_TIME[-1] else UNKNOWN for time in column]
        for key, column in zip(SCORES, times, strict=False)
    }
    return Page(list(range(1, len(values) // 8 + 1)), [f"user {value}" for value in values[::8]], numbers)
