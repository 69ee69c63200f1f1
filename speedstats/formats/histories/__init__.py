"""Lists of games with no replays, recognised by content."""

from speedstats.formats.histories.model import History, HistoryOptions, HistoryRow
from speedstats.formats.histories.reading import read_history

__all__ = ["History", "HistoryOptions", "HistoryRow", "read_history"]
