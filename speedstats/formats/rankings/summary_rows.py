"""Rows that sum up a ranking, as under a spreadsheet's table."""

import re
from collections.abc import Sequence
from contextlib import suppress

from speedstats.errors import quoted
from speedstats.formats.tables import CellError, TextRow, is_summary, seconds, word
from speedstats.language import message

_STATISTIC = re.compile(
    r"(?:st(?:an)?d(?:ard)?[. ]*(?:dev(?:iation)?)?|st[. ]*dev(?:\.?[ps])?|variance|count|(?:min|max)imum"
    r"|fastest|slowest|worst|标准差|方差|中位数|人数|最[大小]值|最[快慢])[.:]?"
)
_ALSO_NAMES = {"min": min, "max": max, "best": min}


def players(rows: Sequence[TextRow], score_columns: Sequence[int], warnings: list[str]) -> list[TextRow]:
    """The other rows. Each summary adds a warning."""
    summaries = _find(rows, score_columns)
    warnings += [
        message(
            "line {line}, {label}, is left out, because it looks like a summary and not a player",
            line=rows[index].line,
            label=quoted(label),
        )
        for index, label in summaries.items()
    ]
    return [row for index, row in enumerate(rows) if index not in summaries]


def _find(rows: Sequence[TextRow], score_columns: Sequence[int]) -> dict[int, str]:
    """The index and the label of each summary. A row that begins with a rank is a player's.

    Min, Max and Best are names too. They are summaries only if they repeat the others' extreme times.
    """
    labels = {
        index: label
        for index, row in enumerate(rows)
        if (label := row.cells[0] or next(filter(None, row.cells), ""))[:1].isalpha()
    }
    words = {index: word(label).rstrip(".:") for index, label in labels.items()}
    found = {index for index, text in words.items() if _STATISTIC.fullmatch(text) or is_summary(text)}
    if doubtful := {index for index, text in words.items() if text in _ALSO_NAMES}:
        found -= doubtful
        others = [_times(rows[index], score_columns) for index in {*range(len(rows))} - found - doubtful]
        columns = {column: [times[column] for times in others if column in times] for column in score_columns}
        for index in doubtful:
            extreme, own = _ALSO_NAMES[words[index]], _times(rows[index], score_columns)
            if own and all(time == extreme(columns[column], default=0) for column, time in own.items()):
                found.add(index)
    return {index: labels[index] for index in sorted(found)}


def _times(row: TextRow, columns: Sequence[int]) -> dict[int, float]:
    times = {}
    for column in columns:
        with suppress(CellError, IndexError):
            times[column] = seconds(row.cells[column])
    return times
