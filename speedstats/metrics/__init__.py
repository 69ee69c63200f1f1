"""The figures of a run: what each is called, what it means and how it is worked out."""

from speedstats.metrics.columns import BOARD_COLUMNS, COLUMNS, find_column
from speedstats.metrics.declaration import Column

__all__ = ["BOARD_COLUMNS", "COLUMNS", "Column", "find_column"]
