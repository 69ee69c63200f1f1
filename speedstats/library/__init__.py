"""The Parquet store, and importing into it."""

from speedstats.library.import_summary import ImportSummary
from speedstats.library.library import Library

__all__ = ["ImportSummary", "Library"]
