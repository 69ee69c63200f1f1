"""How a table writes its dates and numbers, which only all its rows together can tell."""

import re
from dataclasses import dataclass

from speedstats.errors import FormatError, at_line, quoted
from speedstats.formats import tables
from speedstats.formats.histories import doubts
from speedstats.formats.histories.columns import DATES, Layout
from speedstats.formats.histories.model import Doubt, HistoryOptions
from speedstats.formats.tables import TextTable, dates
from speedstats.language import message

_AFTER_A_COMMA = re.compile(r"\d{4}|(?:\D+ ?)?\d\d?:\d\d\D*(?::\d\d\D*)?")


@dataclass(frozen=True)
class Notation:
    day_first: bool | None
    year_first: bool
    decimal_mark: str | None
    is_steady: bool
    """No row speaks against it, so more rows like these cannot change it."""
    doubt: Doubt | None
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
    year_first = options.year_first or (
        options.day_first is None and dates.has_year_first(days, options.saved_on)
    )
    doubt = _doubt(table, days, options, year_first, day_first)
    warnings: list[str] = []
    if options.decimal_mark and not one_mark:
        warnings.append(
            message("some times have a decimal point and others a decimal comma; write them all one way")
        )
    is_steady = one_mark and len(orders) < 2 and (year_first is False or options.year_first)
    day_first = True if doubt and day_first is None else day_first
    return Notation(day_first, bool(year_first), mark, is_steady, doubt, warnings)


def _doubt(
    table: TextTable, days: set[str], options: HistoryOptions, year_first: bool | None, day_first: bool | None
) -> Doubt | None:
    def place(day: str) -> str:
        return at_line(next(line for line, cells in table.rows if day in cells))

    short = sorted(day for day in days if dates.with_century(day) != day)
    if year_first is None:
        cause = message("{text} may have the year first or last", text=quoted(short[0]))
        remedy = message("say which comes first").settled_by("year_first")
        doubt = doubts.of_dates(
            FormatError(cause, remedy, place=place(short[0])), options, year_may_be_first=True
        )
        return doubt._replace(ways=doubt.ways[:2])  # its first number is above 12
    for day in (
        sorted(filter(dates.has_year_last, days.difference(short) if year_first else days))
        if day_first is None
        else ()
    ):
        try:
            tables.stamp(day, None, options.saved_on)
        except tables.DayOrderError as error:
            return doubts.of_dates(
                FormatError(error.cause, error.remedy, place=place(day)),
                options,
                year_may_be_first=day in short,
            )
        except tables.CellError:
            continue
    return None
