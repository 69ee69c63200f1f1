"""Rows pasted from a browser, where empty cells, tabs or the header may have been lost."""

import re
from itertools import islice

from speedstats.errors import FormatError, SpeedstatsError, quoted
from speedstats.formats.rankings.model import SCORES, UNKNOWN, Page
from speedstats.formats.tables import CellError, seconds
from speedstats.formats.text import numbered_lines

_DATE = re.compile(r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}")
_SCORE = re.compile(r"\d[\d:.,]*s?")
_RANK = re.compile(r"#?([0-9]{1,9})\.?")
_TRIAL_LINES = 200


def read_pasted(text: str) -> Page | None:
    """Lines that end in three times and their sum. That they add up is what proves the reading right."""
    if not any(_player(line) for _, line in islice(numbered_lines(text), _TRIAL_LINES)):
        return None
    page = Page([], [], {key: [] for key in ("rank", *SCORES)})
    problems: list[SpeedstatsError] = page.problems
    for number, line in numbered_lines(text):
        if player := _player(line):
            page.lines.append(number)
            page.names.append(player[0])
            for column, value in zip(page.numbers.values(), player[1], strict=True):
                column.append(value)
        elif re.match(r"#?\d+\.?\s.*\d[.,]\d\d", line[:300]):
            cause = f"{quoted(line)} does not end in three times and their sum"
            problems.append(
                FormatError(cause, "correct it, or save the page instead", place=f"line {number}")
            )
    return page


def _player(line: str) -> tuple[str, list[float]] | None:
    words = [word for word in line[:1000].split() if not _DATE.fullmatch(word)]
    if len(words) < 4 or not all(map(_SCORE.fullmatch, words[-4:])):
        return None
    try:
        times = [seconds(word) for word in words[-4:]]
    except CellError:
        return None
    if abs(sum(times[:3]) - times[3]) > 0.035 or not all(times):
        return None
    rank = _RANK.fullmatch(words[0]) if len(words) > 4 else None
    return " ".join(words[bool(rank) : -4]), [float(rank[1]) if rank else UNKNOWN, *times]
