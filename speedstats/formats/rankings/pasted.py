"""Rows pasted from a browser, where empty cells, tabs or the header may have been lost."""

import csv
import re
from contextlib import suppress
from itertools import islice

from speedstats.errors import FormatError, at_line, quoted
from speedstats.formats.rankings import headings, short_rows, summary_rows
from speedstats.formats.rankings.model import NO_TIME, SCORES, UNKNOWN, Page
from speedstats.formats.tables import CellError, TextRow, TextTable, seconds
from speedstats.formats.text import numbered_lines
from speedstats.language import message

_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}")
_SCORE = re.compile(r"\d[\d:.,]*(?:[s秒]|[eE][+-]?\d+)?")
_DECIMAL = re.compile(r"[\d:]+[.,]\d+[s秒]?")
_RANK = re.compile(r"[#=]?(\d{1,9})(?:[.)、=]|st|nd|rd|th)?")
_CHINESE_RANK = re.compile(r"^第\s*(\d+)\s*[位名]")
_SPACED_UNIT = re.compile(r"(?<=\d)\s(?:s|secs?|秒)(?!\w)")
# What saolei shows after a name: the classic site's titles, and the later sites' military ranks.
_TITLE = re.compile(
    r"[\[(【]?(?:雷[帝圣神仙]|状元|榜眼|探花|进士|举人|秀才|书生|童生|布衣"
    r"|大?元帅|[大上中少准][将校尉]|[上中下]士|[上一二]等兵|[列新]兵|预备役)[\])】]?"
)
_CELL_QUOTE = re.compile(r'(?<![^\t])"|"(?![^\t])')
_NARROW = str.maketrans("０１２３４５６７８９．：", "0123456789.:")
_LEAST_EXPERT_S = 15  # no time is below it, and no 3BV/s above it
_SEPARATORS = (";", "|", "，", ",", " ")
_MOST_AFTER_SCORES = 2  # cells, such as the change of place
_TRIAL_LINES = 200

_Scores = tuple[list[str], list[float]]
"""The words before a row's scores, and the scores."""


def read_pasted(text: str) -> Page | TextTable | None:
    """Lines with three times and their sum, or else a table of lines with a rank, a name and one time."""
    trial = [line for _, line in islice(numbered_lines(text), _TRIAL_LINES)]
    rows = {separator: [_words(line, separator) for line in trial] for separator in _SEPARATORS}
    full = {key: sum(bool(_whole(words) or _three(words)) for words in rows[key]) for key in rows}
    lone = {key: sum(bool((cells := _one_time(words)) and cells[0]) for words in rows[key]) for key in rows}
    if max(lone.values()) > max(full.values()):
        return _table_of_one_time(text, max(lone, key=lone.__getitem__))
    return _page(text, max(full, key=full.__getitem__)) if any(full.values()) else None


def _page(text: str, separator: str) -> Page:
    """That a row's times add up is what proves the reading right."""
    numbers: dict[str, list[float]] = {key: [] for key in ("rank", *SCORES)}
    page = Page([], [], numbers)
    rows: list[TextRow] = []
    for number, line in numbered_lines(text):
        words = _words(line, separator)
        if found := _whole(words) or _short(words, number, page):
            before, times = found
            rows.append(TextRow(number, [*_rank_and_name(before), *map(str, times)]))
        elif _looks_like_a_player(words) or _looks_like_a_player(_words(line, " ")):
            cause = message("{text} does not end in three times and their sum", text=quoted(line))
            page.problems.append(
                FormatError(
                    cause,
                    message("correct it, or save the page instead"),
                    place=at_line(number),
                )
            )
    for row in summary_rows.players(rows, range(2, 6), page.warnings):
        rank, name, *scores = row.cells
        page.lines.append(row.line)
        page.names.append(name)
        numbers["rank"].append(float(rank) if rank else UNKNOWN)
        for key, time in zip(SCORES, map(float, scores), strict=True):
            numbers[key].append(UNKNOWN if time in NO_TIME else time)
    return page


def _table_of_one_time(text: str, separator: str) -> TextTable:
    """Its time is called Time, unless the line above the rows names one level or the total."""
    heading = "Time"
    rows: list[TextRow] = []
    for number, line in numbered_lines(text):
        words = _words(line, separator)
        cells = _one_time(words)
        if cells and (cells[0] or rows):
            rows.append(TextRow(number, cells))
        elif any(map(_DECIMAL.fullmatch, words)) or (words and _RANK.fullmatch(words[0]) and words[1:]):
            rows.append(TextRow(number, [_rank_and_name(words)[0], "", line]))  # to be named as no time
        elif rows and re.search(r"\d[.,:]\d\d", line):
            rows.append(TextRow(number, ["", "", line]))
        elif not rows and words:
            above = " ".join(words).split()
            named = [word for word in above if headings.key_of(word) in SCORES]
            heading = above[-1] if named == above[-1:] else "Time"
    return TextTable(TextRow(rows[0].line, ["Rank", "Name", heading]), rows)


def _one_time(words: list[str]) -> list[str] | None:
    """Rank, name and time. Only decimals or a colon tell a time from a number that ends a name."""
    if len(words) < 2 or not _times(words[-1:]):
        return None
    rank, name = _rank_and_name(words[:-1])
    if any(map(_DECIMAL.fullmatch, words[:-1])) or not name or _SCORE.fullmatch(name):
        return None
    if words[-1].isdecimal() and (not rank or words[-2].isdecimal()):
        return None
    return [rank, name, words[-1]]


def _rank_and_name(words: list[str]) -> tuple[str, str]:
    rank = _RANK.fullmatch(words[0]) if words else None
    name = words[bool(rank) :]
    return rank[1] if rank else "", " ".join(name[:-1] if name[1:] and _TITLE.fullmatch(name[-1]) else name)


def _words(line: str, separator: str) -> list[str]:
    line = line[:1000].translate(_NARROW)
    line = _CELL_QUOTE.sub("", line) if separator == " " and '"' in line else line
    line = _SPACED_UNIT.sub("", _CHINESE_RANK.sub(r"\1 ", line))
    cells = line.split()
    if separator != " ":
        with suppress(csv.Error):
            cells = [
                cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            ]
    return [cell for cell in cells if cell and not _DATE.fullmatch(cell)]


def _looks_like_a_player(words: list[str]) -> bool:
    """Two times, or a rank and one. The page's menus and footer have less."""
    times = sum(bool(_DECIMAL.fullmatch(word)) for word in words)
    return times > 1 or (times == 1 and _RANK.fullmatch(words[0]) is not None)


def _times(words: list[str]) -> list[float]:
    try:
        return list(map(seconds, words)) if all(map(_SCORE.fullmatch, words)) else []
    except CellError:
        return []


def _whole(words: list[str]) -> _Scores | None:
    """The first four that add up. Saolei has a 3BV/s after each time, and those add up too."""
    for end in range(len(words) - _MOST_AFTER_SCORES, len(words) + 1):
        for step in (1, 2):
            start = end - 4 * step
            times = _times(words[start:end:step]) if start >= 0 else []
            if short_rows.add_up(times) and (step == 1 or times[2] >= _LEAST_EXPERT_S):
                return words[:start], times
    return None


def _three(words: list[str]) -> list[float]:
    """The times of a row with three of its four scores. Decimals tell them from a number that ends a name."""
    decimals = [bool(_DECIMAL.fullmatch(word)) for word in words]
    return _times(words[-3:]) if decimals[-4:] == [False, True, True, True] and sum(decimals) == 3 else []


def _short(words: list[str], line: int, page: Page) -> _Scores | None:
    if not (times := _three(words)):
        return None
    if (scores := short_rows.from_three(*times)) is None:
        page.short_lines.append(line)
    return words[:-3], scores or [*times, UNKNOWN]
