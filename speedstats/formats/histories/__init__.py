"""Lists of games with no replays. The readers load on first use, as a folder of replays needs none."""

from speedstats.formats.histories.model import History, HistoryOptions, HistoryRow

__all__ = ["History", "HistoryOptions", "HistoryRow", "read_history", "sheet_options"]


def read_history(data: bytes, options: HistoryOptions) -> History:
    """The games in a history of any known kind, recognised by content."""
    from speedstats.formats.histories import reading

    return reading.read_history(data, options)


def sheet_options(data: bytes, options: HistoryOptions) -> list[HistoryOptions]:
    """How to read each sheet of a workbook that lists games."""
    from speedstats.formats.histories import reading

    return reading.sheet_options(data, options)
