"""Rows pasted from a browser, where empty cells, tabs or the header may have been lost."""

import re
from itertools import islice

from speedstats.errors import FormatError, quoted
from speedstats.formats.rankings import short_rows
from speedstats.formats.rankings.model import NO_TIME, SCORES, UNKNOWN, Page
from speedstats.formats.tables import CellError, seconds
from speedstats.formats.text import numbered_lines
from speedstats.language import message

_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}")
_SCORE = re.compile(r"\d[\d:.,]*s?")
_DECIMAL = re.compile(r"[\d:]+[.,]\d+s?")
_RANK = re.compile(r"#?([0-9]{1,9})\.?")
_TRIAL_LINES = 200

_Scores = tuple[list[str], list[float]]
"""The words before a row's scores, and the scores."""


def read_pasted(text: str) -> Page | None:
    """Lines that end in three times and their sum. That they add up is what proves the reading right."""
    if not any(_whole(_words(line)) for _, line in islice(numbered_lines(text), _TRIAL_LINES)):
        return None
    numbers: dict[str, list[float]] = {key: [] for key in ("rank", *SCORES)}
    page = Page([], [], numbers)
    for number, line in numbered_lines(text):
        words = _words(line)
        if found := _whole(words) or _short(words, number, page):
            before, times = found
            rank = _RANK.fullmatch(before[0]) if before else None
            page.lines.append(number)
            page.names.append(" ".join(before[bool(rank) :]))
            numbers["rank"].append(float(rank[1]) if rank else UNKNOWN)
            for key, time in zip(SCORES, times, strict=True):
                numbers[key].append(UNKNOWN if time in NO_TIME else time)
        elif _looks_like_a_player(words):
            cause = message("{text} does not end in three times and their sum", text=quoted(line))
            page.problems.append(
                FormatError(
                    cause,
                    message("correct it, or save the page instead"),
                    place=message("line {line}", line=number),
                )
            )
    return page


def _words(line: str) -> list[str]:
    return [word for word in line[:1000].split() if not _DATE.fullmatch(word)]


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
    for step in (1, 2):  # classic saolei has a 3BV/s after each time
        if len(words) >= 4 * step and short_rows.add_up(times := _times(words[-4 * step :: step])):
            return words[: -4 * step], times
    return None


def _short(words: list[str], line: int, page: Page) -> _Scores | None:
    """A row with three of its four scores. Decimals tell them from a number that ends a name."""
    if [bool(_DECIMAL.fullmatch(word)) for word in words[-4:]] != [False, True, True, True]:
        return None
    if not (times := _times(words[-3:])):
        return None
    if (scores := short_rows.from_three(*times)) is None:
        page.warnings.append(short_rows.doubt(line))
    return words[:-3], scores or [*times, UNKNOWN]
