"""One documented function per metric, and one declaration of the columns that hold them."""

from speedstats.metrics.columns import BOARD_COLUMNS, COLUMNS, Column, find_column

__all__ = ["BOARD_COLUMNS", "COLUMNS", "Column", "find_column"]
