"""The tables that wait for an answer, and a few rows as each answer would read them."""

import hashlib
from dataclasses import dataclass, field

from speedstats.analysis.intake import Original
from speedstats.errors import SpeedstatsError
from speedstats.formats.histories import HistoryOptions, read_history
from speedstats.formats.histories.model import Doubt, Way
from speedstats.formats.tables import TextRow as TextRow
from speedstats.formats.tables import TextTable, find_table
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
    path: str = ""
    """The file that has the table, which may be a workbook or an archive."""

    @property
    def id(self) -> str:
        """The table's, for an address."""
        return _digest(self.table.name)

    @property
    def mark(self) -> str:
        """The same for as long as the same is asked, even if the table grows."""
        return _digest(
            [self.table.name, *(way.options.said() for one in self.doubts[:1] for way in one.ways)]
        )


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:12]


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
    shown = [key for key in (*_SHOWN, *options.columns) if key not in undecided]
    rows = {
        row.line: {key: row.figures[key] for key in shown if row.figures.get(key)} for row in history.rows
    }
    return Preview(rows, history.columns, history.problems, history.doubts)


def first_cells(table: Original, options: HistoryOptions, headings: list[str]) -> dict[str, list[str]]:
    """A few cells under each of a preview's headings, as they are written."""

    def is_header(cells: list[str]) -> bool:
        return list(dict.fromkeys(TextTable(TextRow(0, cells[:256]), []).headings)) == headings

    found = find_table(table.data, is_header, options.sheet, encoding=options.encoding)
    columns = enumerate(found.headings[:256]) if found else ()
    return {name: [*filter(None, found.column(n))][:_ROWS_SHOWN] for n, name in columns if found}


def rows_in_doubt(question: Question) -> dict[int, Row]:
    """By line, if it is about odd rows."""
    if question.doubts[0].topic != "odd_rows":
        return {}
    fewer, every = (preview(question.table, way.options).rows for way in question.doubts[0].ways)
    return {line: row for line, row in every.items() if line not in fewer}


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
