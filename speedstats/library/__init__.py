"""The Parquet store, and importing into it."""

from speedstats.library.importer import ImportSummary
from speedstats.library.library import Library

__all__ = ["ImportSummary", "Library"]
