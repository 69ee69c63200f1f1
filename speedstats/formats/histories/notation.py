"""How a table writes its dates and numbers, which only all its rows together can tell."""

import re
from dataclasses import dataclass

from speedstats.errors import quoted
from speedstats.formats import tables
from speedstats.formats.histories.headings import DATES
from speedstats.formats.histories.layouts import Layout
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.tables import TextTable, dates
from speedstats.language import N_, message

_AFTER_A_COMMA = re.compile(r"\d{4}|(?:\D+ ?)?\d\d?:\d\d\D*(?::\d\d\D*)?")


@dataclass(frozen=True)
class Notation:
    day_first: bool | None
    year_first: bool
    decimal_mark: str | None
    is_steady: bool
    """No row speaks against it, so more rows like these cannot change it."""
    warnings: list[str]


def rejoin_dates(table: TextTable, layout: Layout) -> None:
    """Put together each date that was split at its comma, as in `1 January 2025, 09:00` with no quotes."""
    column = layout.columns.get("started_at", 0)
    if column <= layout.columns.get("time_s", column):
        return  # the cell after the date could be the game's time
    width = max(index for index, heading in enumerate(table.header.cells) if heading) + 1
    for _, cells in table.rows:
        while any(cells[width:]) and _AFTER_A_COMMA.fullmatch(cells[column + 1][:40]):
            cells[column] += ", " + cells.pop(column + 1)


def notation_of(table: TextTable, layout: Layout, options: HistoryOptions) -> Notation:
    def cells(*keys: str) -> set[str]:
        return {cell for key in keys if key in layout.columns for cell in table.column(layout.columns[key])}

    days, times = cells(*DATES), cells("time_s", "bbbv_per_s")
    orders = dates.day_orders(days) if options.day_first is None else {options.day_first}
    day_first = next(iter(orders)) if len(orders) == 1 else None
    mark = options.decimal_mark or tables.decimal_mark(times)
    one_mark = all(tables.decimal_mark([time]) in (None, mark) for time in times)
    year_first = dates.has_year_first(days, options.saved_on) if options.day_first is None else False
    warnings = [] if year_first is False else [_year_warning(days, year_first)]
    if options.decimal_mark and not one_mark:
        warnings.append(
            message("some times have a decimal point and others a decimal comma; write them all one way")
        )
    is_steady = one_mark and len(orders) < 2 and year_first is False
    return Notation(day_first, bool(year_first), mark, is_steady, warnings)


def _year_warning(days: set[str], year_first: bool | None) -> str:
    example = quoted(min(day for day in days if dates.with_century(day) != day))
    if year_first:
        text = N_(
            "dates like {date} were read with the year first; "
            "if the day is first, import the file again and say so"
        )
    else:
        text = N_(
            "dates like {date} were read with the year last, but the year may be first; "
            "write the year with four digits, or say that the day is first"
        )
    return message(text, date=example).settled_by("day_is_first")
