"""Tables as people save them: delimited text or a workbook, and the numbers and dates in their cells."""

from speedstats.formats.tables.cells import CellError, decimal_mark, number, seconds, share, whole, word
from speedstats.formats.tables.dates import DayOrderError, PartialDateError, Stamp, day_orders, stamp
from speedstats.formats.tables.table import (
    TextRow,
    TextTable,
    find_table,
    heading_key,
    is_summary,
    sheets_with,
    table_text,
)

__all__ = [
    "CellError",
    "DayOrderError",
    "PartialDateError",
    "Stamp",
    "TextRow",
    "TextTable",
    "day_orders",
    "decimal_mark",
    "find_table",
    "heading_key",
    "is_summary",
    "number",
    "seconds",
    "share",
    "sheets_with",
    "stamp",
    "table_text",
    "whole",
    "word",
]
