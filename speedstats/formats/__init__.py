"""Bytes to runs and back, one module per format."""

from speedstats.formats.reading import Source, read, read_all, read_board
from speedstats.formats.writing import convert, write

__all__ = ["Source", "convert", "read", "read_all", "read_board", "write"]
