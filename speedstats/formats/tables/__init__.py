"""Tables as people save them: delimited text or a workbook, and the numbers and dates in their cells."""

from speedstats.formats.tables.cells import CellError, decimal_mark, number, seconds, share, whole, word
from speedstats.formats.tables.dates import DayOrderError, Stamp, day_order, stamp
from speedstats.formats.tables.table import (
    Row,
    Table,
    find_table,
    heading_key,
    is_summary,
    sheets_with,
    table_text,
)

__all__ = [
    "CellError",
    "DayOrderError",
    "Row",
    "Stamp",
    "Table",
    "day_order",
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
