"""Versions 1 and 2 stored a doubtful table by a guess. Each guess becomes that table's answer."""

from contextlib import suppress
from dataclasses import replace as replace_options

from msgspec.structs import replace

from speedstats.analysis.intake import Contents, Original, examine
from speedstats.errors import SpeedstatsError
from speedstats.formats.histories import HistoryOptions, read_history
from speedstats.formats.histories.columns import key_of
from speedstats.library import matching, reimport
from speedstats.library.journal import Reading

_CODE_PAGES = ("cp1252", "cp1250", "cp1251", "gb18030")  # all that they chose from
_MOST_ANSWERS = 300  # each column may have a question


def with_its_guesses(reading: Reading, data: bytes, zone: str) -> Reading:
    """The answers are those with which today's reader gives the games that were stored."""
    said = reading.options or HistoryOptions()

    def read(options: HistoryOptions) -> Contents:
        return examine(Original(reading.name, data, options=options))

    def fit(options: HistoryOptions) -> tuple[int, int, int]:
        """The stored lines that it reads, those with their names, and those that are the same games."""
        contents = read(options)
        accounts = [account for account in contents.accounts if account.line in reading.ids]
        rows = {account.line: matching.identity(account, zone) for account in accounts}
        return (
            len(accounts),
            sum(reading.names.get(a.line) in (None, a.figures.get("player")) for a in accounts),
            sum(matching.new_id(row, contents.digest, n, ()) == reading.ids[n] for n, row in rows.items()),
        )

    options = said
    if not (said.encoding or said.sheet or data.isascii()):
        options = max([said, *(replace_options(said, encoding=page) for page in _CODE_PAGES)], key=fit)
    options = _without_found_results(data, options)
    for _ in range(_MOST_ANSWERS):
        if not (doubts := read(options).doubts):
            break
        options = max(reversed([way.options for way in doubts[0].ways]), key=fit)
    if options == said:
        return reading
    file = reading.file and replace(reading.file, asked=options.over(reimport.asked(reading)).said())
    return replace(reading, options=options, file=file, unguessed=reimport.asked(reading))


def _without_found_results(data: bytes, options: HistoryOptions) -> HistoryOptions:
    """They knew a column of results by its heading alone."""
    with suppress(SpeedstatsError):
        while found := [
            heading
            for heading, key in read_history(data, options).columns.items()
            if key == "result" != key_of(heading) and "result" not in options.columns
        ]:
            options = replace_options(options, ignored=(*options.ignored, *found))
    return options
