"""Telling a list of games from any other file, and reading it."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from speedstats.errors import FormatError, UnknownFormatError, at_line, one_of, quoted
from speedstats.formats.histories import doubts, growth, panel, values
from speedstats.formats.histories.columns import DATES, SITE, SITE_HEADINGS, Layout, find_columns, layout_of
from speedstats.formats.histories.model import History, HistoryOptions
from speedstats.formats.histories.notation import notation_of, rejoin_dates
from speedstats.formats.histories.rows import read_rows
from speedstats.formats.reading import REPLAY_SUFFIXES
from speedstats.formats.tables import (
    TextRow,
    TextTable,
    find_table,
    heading_key,
    sheets_with,
    web_page,
    word,
    workbook,
)
from speedstats.formats.tables.table import filled
from speedstats.formats.text import check_no_nul, text_head
from speedstats.game.limits import check_bytes
from speedstats.language import joined, message, nmessage

_ONLY_IN_MINESWEEPER = frozenset(("bbbv", "bbbv_per_s", "mines", "zini", "hzini", "nf"))
_RANKS = frozenset(("rank", "ranking", "place", "pos", "position", "排名", "名次"))
_FILES = frozenset(("file", "filename", "path", "replay"))
_SITE_ROW = re.compile(r"#?\d+\.?\t\d[^\t]*\t[^\t]*\t\d+(?: ?/ ?\d+)?\t[\d.,]+\t[\d.,]+ ?%\t[^\t]+\t*")
_NO_GAMES = re.compile(r"goal|target|plan|summary|ziel|objecti|目标|目標|计划|汇总")
_SAMPLE_ROWS = 200
_PAGE_START = 2**14


def read_history(data: bytes, options: HistoryOptions) -> History:
    """The games in a history of any known kind. Anything else is an `UnknownFormatError`."""
    check_bytes(len(data))
    found = _recognise(data, options)
    if isinstance(found, History):
        return found
    table, layout, is_plain = found
    if table.rows and options.layout not in (None, layout.format):
        raise FormatError(
            message("these rows are not written like the earlier ones"), message("import the whole file")
        )
    rejoin_dates(table, layout)
    notation = notation_of(table, layout, options)
    heading, settled = growth.settle(data, table, layout, notation, options)
    lacks_level = bool(table.rows) and not options.level and not _gives_level(table, layout)
    history, odd = read_rows(
        table, layout, notation, replace(options, level="expert") if lacks_level else options
    )
    warnings = [*notation.warnings, *history.warnings]
    found_doubts = (
        [doubts.of_sheet(options)] if options.sheet_in_doubt and options.sheet not in options.sheets else []
    )
    asked = [doubts.of_level(options) if lacks_level else None, notation.doubt]
    if layout.format == "table" and not layout.is_our_export:
        timed = [] if lacks_level else history.rows
        asked = [
            doubts.of_time_column(table, layout, options),
            *asked,
            doubts.of_result(table, layout, options),
        ]
        asked.append(None if asked[0] else doubts.of_unit(table, layout, options, timed))
        odd |= doubts.odd_wins(table, layout, options, timed)
        warnings += doubts.notes(table, layout, options)
    found_doubts += filter(None, asked)
    if odd and options.odd_rows == "skip":
        history = replace(history, rows=[row for row in history.rows if row.line not in odd])
        note = nmessage(
            "{n:,} row is left out, as you said", "{n:,} rows are left out, as you said", len(odd)
        )
        warnings.append(joined(": ", at_line(min(odd)), note))
    elif odd and not options.odd_rows and not found_doubts:  # until then, any row may seem odd
        found_doubts.append(doubts.of_rows(odd, options))
    key_at = {index: key for key, index in layout.columns.items()}
    columns = {name: key_at.get(index) for index, name in enumerate(table.headings[:256])}
    return replace(
        history,
        warnings=warnings,
        heading=heading,
        settled=settled,
        doubts=found_doubts,
        is_plain=is_plain,
        columns=columns,
    )


def sheet_options(data: bytes, options: HistoryOptions) -> list[HistoryOptions]:
    """How to read each sheet of a workbook that has times. One named for a level holds that level."""
    headers = sheets_with(data, lambda cells: _has_time(cells, 1, options))
    if missing := [name for name in options.sheets if headers and name not in headers]:
        raise FormatError(
            message("there is no sheet {name} with times", name=quoted(missing[0])),
            one_of(headers, typed_by_user=True),
        )
    # The list of games is the first with dates that is not called otherwise, and others are like it.
    keys = {name: set(find_columns(header[:256], options.columns)) for name, header in headers.items()}
    lists = [name for name in headers if not _NO_GAMES.search(word(name))]
    main = max(lists, key=lambda name: not keys[name].isdisjoint((*DATES, "year")), default=None)
    found = []
    for sheet in headers:
        level = values.level_named(sheet) if len(sheet) > 1 else None
        is_plain = bool(level) or (sheet in lists and keys[sheet] == keys[str(main)])
        if level is None or (level == "beginner" and options.level == "beginner_9x9"):
            level = options.level
        way = replace(options, sheet=sheet, level=level and level.removesuffix("_8x8"))
        is_settled = is_plain and (not options.sheets or sheet in options.sheets)
        found.append(replace(way, sheets=()) if is_settled else replace(way, sheet_in_doubt=True))
    return found


def _recognise(data: bytes, options: HistoryOptions) -> tuple[TextTable, Layout, bool] | History:
    """The table, its layout and whether it is plainly of Minesweeper; or no more than a question about it."""
    if table := panel.find_panels(data, options.encoding):
        columns = {key: index for index, key in enumerate(panel.KEYS)}
        return table, Layout("result_panel", columns, SITE, required=("bbbv",), may_log_losses=False), True
    if table := _arbiters_page(data, options) or _find_games(data, options):
        layout = layout_of(table, find_columns(table.headings, options.columns, options.ignored), options)
        is_plain = _lists_games(table, layout, options)
        has_times = is_plain is None and doubts.of_headings(table, options)
        if is_plain or (has_times and not _gives_level(table, layout)):
            _check_chosen(table, layout, options)
            return table, layout, bool(is_plain) or not doubts.unused(table, layout, options)
        table = table if is_plain is None else None
    elif table := _find(data, _has_several_cells, options) or _find(data, any, options):
        _refuse_a_ranking(table, options)
    if table and (doubt := doubts.of_headings(table, options)):
        return History(
            "", False, [], [], doubts=[doubt], is_plain=False, columns=dict.fromkeys(table.headings[:256])
        )
    check_no_nul(data)
    may_be_a_table = text_head(data) is not None or workbook.recognises(data)
    raise UnknownFormatError(
        message("this is no replay or list of games that speedstats knows"),
        message("choose a replay, or a table with a column of times")
        if may_be_a_table
        else message("choose a replay, or a list of games"),
    )


def _arbiters_page(data: bytes, options: HistoryOptions) -> TextTable | None:
    """Arbiter also writes its history as a page. The times on other pages, such as reports, are no games."""
    start = None
    with suppress(FormatError):
        start = _page_table(data[:_PAGE_START], None) if web_page.recognises(data) else None
    if start and layout_of(start, find_columns(start.headings[:256], {}), options).is_arbiters:
        return _page_table(data, options.encoding)
    return None


def _page_table(data: bytes, encoding: str | None) -> TextTable | None:
    # A page may be all on one line, so its rows are numbered as in the CSV.
    cells = (cells for _, cells in web_page.read(data, encoding=encoding)[1])
    rows = list(filled(enumerate(cells, 1)))
    return TextTable(rows[0], rows[1:]) if rows else None


def _has_several_cells(cells: list[str]) -> bool:
    """A title above a table has one."""
    return sum(map(bool, cells)) > 1


def _has_time(cells: list[str], least: int, options: HistoryOptions) -> bool:
    columns = find_columns([cell[:100] for cell in cells[:256]], options.columns, options.ignored)
    return len(columns) >= least and ("time_s" in columns or "time_ms" in columns)


def _is_site_row(cells: list[str]) -> bool:
    return len(cells) >= 7 and _SITE_ROW.fullmatch("\t".join(cells)[:300]) is not None


def _find(data: bytes, is_header: Callable[[list[str]], bool], options: HistoryOptions) -> TextTable | None:
    return find_table(data, is_header, options.sheet, encoding=options.encoding)


def _find_games(data: bytes, options: HistoryOptions) -> TextTable | None:
    table = _find(data, lambda cells: _has_time(cells, 2, options) or _is_site_row(cells), options)
    # It was copied without its header, or with one in another language.
    if table and _is_site_row(table.header.cells):
        return TextTable(TextRow(0, SITE_HEADINGS), [table.header, *table.rows])
    return table or _find(data, lambda cells: _has_time(cells, 1, options), options)


def _lists_games(table: TextTable, layout: Layout, options: HistoryOptions) -> bool | None:
    """None if the table does not show it."""
    columns = layout.columns
    names = [heading_key(heading) for heading in table.headings]
    if layout.format != "table" or any(heading_key(heading) in names for heading in options.columns.values()):
        return True
    sample = TextTable(table.header, table.rows[:_SAMPLE_ROWS])
    _refuse_a_ranking(table, options)
    files = (cell for index, name in enumerate(names) if name in _FILES for cell in sample.column(index))
    suffixes = (*REPLAY_SUFFIXES, ".json")
    if "id" not in names and any(file.lower().endswith(suffixes) for file in files):
        return False  # figures about replays, which are better imported themselves
    if options.level or options.layout or not _ONLY_IN_MINESWEEPER.isdisjoint(columns):
        return True
    cells = sample.column(columns["level"]) if "level" in columns else []
    levels = [values.split_style(cell)[0] for cell in cells if cell]
    return (
        2 * sum(len(cell) > 1 and values.level_named(cell) is not None for cell in levels) > len(levels)
        or None
    )


def _refuse_a_ranking(table: TextTable, options: HistoryOptions) -> None:
    headings = table.headings[:256]
    has_ranks = not _RANKS.isdisjoint(map(heading_key, headings))
    if has_ranks and "player" in find_columns(headings, options.columns, options.ignored):
        raise UnknownFormatError(
            message("this is a ranking, not a list of games"),
            message("you can look for your place in it").settled_by("rank"),
        )


def _check_chosen(table: TextTable, layout: Layout, options: HistoryOptions) -> None:
    """A misspelt heading must not pass for a column that the table lacks. Known formats need none."""
    names = [heading_key(heading) for heading in table.headings]
    for key, heading in (*options.columns.items(), *(("KEY", heading) for heading in options.ignored)):
        if layout.format == "table" and heading_key(heading) not in names:
            raise FormatError(
                message("there is no column {heading}", heading=quoted(heading)),
                one_of(table.header.cells, typed_by_user=True).settled_by(
                    "columns", key=key, heading="HEADING"
                ),
                place=at_line(table.header.line),
            )


def _gives_level(table: TextTable, layout: Layout) -> bool:
    if {"width", "height", "mines"} <= layout.columns.keys():
        return True
    return "level" in layout.columns and any(table.column(layout.columns["level"]))
