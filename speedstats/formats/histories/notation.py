"""How a table writes its dates and numbers, which only all its rows together can tell."""

from dataclasses import dataclass

from speedstats.formats import tables
from speedstats.formats.histories.headings import DATES
from speedstats.formats.histories.layouts import Layout
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.tables import Table, dates


@dataclass(frozen=True)
class Notation:
    day_first: bool | None
    decimal_mark: str | None
    is_steady: bool
    """No row speaks against it, so more rows like these cannot change it."""
    warnings: list[str]


def notation_of(table: Table, layout: Layout, options: HistoryOptions) -> Notation:
    def cells(*keys: str) -> set[str]:
        return {cell for key in keys if key in layout.columns for cell in table.column(layout.columns[key])}

    days, times = cells(*DATES), cells("time_s", "bbbv_per_s")
    orders = dates.day_orders(days) if options.day_first is None else {options.day_first}
    day_first = next(iter(orders)) if len(orders) == 1 else None
    mark = options.decimal_mark or tables.decimal_mark(times)
    one_mark = all(tables.decimal_mark([time]) in (None, mark) for time in times)
    warnings = []
    if options.decimal_mark and not one_mark:
        warnings.append("some times have a decimal point and others a decimal comma; write them all one way")
    return Notation(day_first, mark, one_mark and len(orders) < 2, warnings)
