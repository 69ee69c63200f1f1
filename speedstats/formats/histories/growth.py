"""What it takes to read only the lines that a history gains later."""

import io
import re
from dataclasses import replace
from itertools import islice

from speedstats.formats.histories.columns import Layout, key_of
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.histories.notation import Notation
from speedstats.formats.tables import TextTable, web_page

_NO_PLAIN_LINES = re.compile(rb"\0|\r(?!\r?\n)")


def settle(
    data: bytes, table: TextTable, layout: Layout, notation: Notation, options: HistoryOptions
) -> tuple[int, HistoryOptions] | tuple[None, None]:
    """`History.heading` and `History.settled`."""
    if not (table.header.line and table.rows and notation.is_steady and _can_be_cut(data, options.encoding)):
        return None, None
    columns = dict(options.columns)
    if layout.format == "table" and "result" in layout.columns:
        columns["result"] = table.headings[layout.columns["result"]]
    if "level" in layout.columns:
        heading = table.header.cells[layout.columns["level"]]
        if layout.format == "table" and key_of(heading) == "game_mode":
            columns["level"] = heading
    elif "game_mode" in layout.columns and layout.format == "table":
        return None, None  # more rows may yet show that this column holds levels
    settled = replace(
        options,
        columns=columns,
        day_first=notation.day_first,
        decimal_mark=notation.decimal_mark,
        layout=layout.format,
        encoding=options.encoding or "utf-8",
    )
    return sum(map(len, islice(io.BytesIO(data), table.rows[0].line - 1))), settled


def _can_be_cut(data: bytes, encoding: str | None) -> bool:
    """Whether each line can be read alone. A guessed encoding, or an open quote, depends on the others."""
    if _NO_PLAIN_LINES.search(data) or data.count(b'"') % 2 or web_page.recognises(data):
        return False
    return encoding is not None or data.decode(errors="ignore").encode() == data
