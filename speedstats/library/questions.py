"""The tables that wait for an answer, and a few rows as each answer would read them."""

from dataclasses import dataclass, field

from speedstats.analysis.intake import Original
from speedstats.errors import SpeedstatsError
from speedstats.formats.histories import HistoryOptions, read_history
from speedstats.formats.histories.model import Doubt, Way
from speedstats.library.schema import Row

_SHOWN = ("started_at", "level", "time_s", "result", "bbbv", "player")
_DECIDED_BY = {"level": ("level",), "dates": ("started_at",)}
_ROWS_SHOWN = 3


@dataclass(frozen=True)
class Question:
    """A table of which nothing is stored until its doubts are settled. With no doubts, it is stored."""

    table: Original
    origin: str | None
    doubts: list[Doubt]
    """The first is asked first."""


@dataclass(frozen=True)
class Preview:
    """A table as some options read it."""

    rows: dict[int, Row] = field(default_factory=dict)
    """Its games by line, without what an open question decides."""
    columns: dict[str, str | None] = field(default_factory=dict)
    """What each heading is taken for."""
    problems: list[SpeedstatsError] = field(default_factory=list)
    doubts: list[Doubt] = field(default_factory=list)


@dataclass(frozen=True)
class Answer:
    way: Way
    rows: list[Row]
    """A few games as it reads them."""
    games: int
    loses_rows: bool


def preview(table: Original, options: HistoryOptions) -> Preview:
    try:
        history = read_history(table.data, options)
    except SpeedstatsError as error:
        return Preview(problems=[error])
    undecided = {key for doubt in history.doubts for key in _DECIDED_BY.get(doubt.topic, ())}
    shown = [key for key in _SHOWN if key not in undecided]
    rows = {
        row.line: {key: row.figures[key] for key in shown if row.figures.get(key)} for row in history.rows
    }
    return Preview(rows, history.columns, history.problems, history.doubts)


def answers(question: Question) -> list[Answer]:
    """To its first doubt. A way that reads no game at all is no answer."""
    read = [(way, preview(question.table, way.options)) for way in question.doubts[0].ways]
    read = [(way, seen) for way, seen in read if seen.rows or not (seen.problems or way.value == "skip")]
    # The rows that the answers read differently are the ones that help to choose.
    lines = sorted({line for _, seen in read for line in seen.rows})
    lines.sort(key=lambda line: all(seen.rows.get(line) == read[0][1].rows.get(line) for _, seen in read))
    return [
        Answer(
            way,
            [seen.rows[n] for n in lines if n in seen.rows][:_ROWS_SHOWN],
            len(seen.rows),
            bool(seen.problems),
        )
        for way, seen in read
    ]
