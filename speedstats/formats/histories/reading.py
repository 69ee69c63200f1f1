"""Telling a list of games from any other file, and reading it."""

import re
from collections.abc import Callable
from dataclasses import replace

from speedstats.errors import FormatError, UnknownFormatError, quoted
from speedstats.formats.histories import growth, misreadings, panel, values
from speedstats.formats.histories.headings import find_columns
from speedstats.formats.histories.layouts import SITE, SITE_HEADINGS, Layout, layout_of
from speedstats.formats.histories.model import History, HistoryOptions
from speedstats.formats.histories.notation import notation_of, rejoin_dates
from speedstats.formats.histories.rows import read_rows
from speedstats.formats.reading import REPLAY_SUFFIXES
from speedstats.formats.tables import Row, TextTable, find_table, heading_key, sheets_with
from speedstats.formats.text import check_no_nul
from speedstats.game.levels import LEVELS
from speedstats.game.limits import check_bytes
from speedstats.language import message

_ONLY_IN_MINESWEEPER = frozenset(("bbbv", "bbbv_per_s", "mines", "zini", "hzini", "nf"))
_RANKS = frozenset(("rank", "ranking", "place", "pos", "position", "排名", "名次"))
_FILES = frozenset(("file", "filename", "path", "replay"))
_SITE_ROW = re.compile(r"#?\d+\.?\t\d[^\t]*\t[^\t]*\t\d+(?: ?/ ?\d+)?\t[\d.,]+\t[\d.,]+ ?%\t[^\t]+\t*")
_SAMPLE_ROWS = 200


def read_history(data: bytes, options: HistoryOptions) -> History:
    """The games in a history of any known kind. Anything else is an `UnknownFormatError`."""
    check_bytes(len(data))
    table, layout = _recognise(data, options)
    if table.rows and not options.level and not _gives_level(table, layout):
        raise FormatError(
            message("these games have no level"),
            message("say which level they are: {choices}", choices=", ".join(LEVELS)).settled_by("level"),
        )
    if table.rows and options.layout not in (None, layout.format):
        raise FormatError(
            message("these rows are not written like the earlier ones"), message("import the whole file")
        )
    rejoin_dates(table, layout)
    notation = notation_of(table, layout, options)
    heading, settled = growth.settle(data, table, layout, notation, options)
    warnings = list(notation.warnings)
    is_typed = layout.format == "table" and not layout.is_our_export
    if is_typed:
        warnings += misreadings.of_time_column(table, layout, options) + misreadings.of_columns(table, layout)
    history = read_rows(table, layout, notation, options)
    warnings += history.warnings
    if is_typed:
        warnings += misreadings.of_times(history.rows, table.header, layout)
    return replace(history, warnings=warnings, heading=heading, settled=settled)


def sheet_options(data: bytes, options: HistoryOptions) -> list[HistoryOptions]:
    """How to read each sheet of a workbook that lists games. One named for a level holds that level."""
    found = []
    for sheet in sheets_with(data, lambda cells: _has_time(cells, 1, options)):
        level = values.level_named(sheet) if len(sheet) > 1 else None
        if level is None or (level == "beginner" and options.level == "beginner_9x9"):
            level = options.level
        found.append(replace(options, sheet=sheet, level=level and level.removesuffix("_8x8")))
    return found


def _recognise(data: bytes, options: HistoryOptions) -> tuple[TextTable, Layout]:
    if table := panel.find_panels(data, options.encoding):
        columns = {key: index for index, key in enumerate(panel.KEYS)}
        return table, Layout("result_panel", columns, SITE, required=("bbbv",), may_log_losses=False)
    if table := _find_games(data, options):
        columns = find_columns(table.header.cells, options.columns)
        layout = layout_of(table, columns)
        if _lists_games(table, layout, options):
            _check_chosen(table, layout, options)
            return table, layout
    elif options.level and (first := _find(data, lambda cells: len(cells) > 1, options)):
        raise UnknownFormatError(
            message(
                "none of these headings means a game's time: {headings}",
                headings=quoted(", ".join(first.header.cells), 120),
            ),
            message('name that column "Time", or say which column it is').settled_by(
                "columns", key="time_s", heading="HEADING"
            ),
            place=message("line {line}", line=first.header.line),
        )
    check_no_nul(data)
    raise UnknownFormatError(
        message("this is no replay or list of games that speedstats knows"),
        message("if it is a table of games, say its level and which column has the time").settled_by(
            "level_and_column", key="time_s", heading="HEADING"
        ),
    )


def _has_time(cells: list[str], least: int, options: HistoryOptions) -> bool:
    columns = find_columns([cell[:100] for cell in cells[:256]], options.columns)
    return len(columns) >= least and ("time_s" in columns or "time_ms" in columns)


def _is_site_row(cells: list[str]) -> bool:
    return len(cells) >= 7 and _SITE_ROW.fullmatch("\t".join(cells)[:300]) is not None


def _find(data: bytes, is_header: Callable[[list[str]], bool], options: HistoryOptions) -> TextTable | None:
    return find_table(data, is_header, options.sheet, encoding=options.encoding)


def _find_games(data: bytes, options: HistoryOptions) -> TextTable | None:
    table = _find(data, lambda cells: _has_time(cells, 2, options) or _is_site_row(cells), options)
    # It was copied without its header, or with one in another language.
    if table and _is_site_row(table.header.cells):
        return TextTable(Row(0, SITE_HEADINGS), [table.header, *table.rows])
    if table is None and (options.level or options.columns):
        return _find(data, lambda cells: _has_time(cells, 1, options), options)
    return table


def _lists_games(table: TextTable, layout: Layout, options: HistoryOptions) -> bool:
    columns = layout.columns
    names = [heading_key(heading) for heading in table.header.cells]
    if layout.format != "table" or any(heading_key(heading) in names for heading in options.columns.values()):
        return True
    sample = TextTable(table.header, table.rows[:_SAMPLE_ROWS])
    if "player" in columns and not _RANKS.isdisjoint(names):
        raise UnknownFormatError(
            message("this is a ranking, not a list of games"),
            message("you can look for your place in it").settled_by("rank"),
        )
    files = (cell for index, name in enumerate(names) if name in _FILES for cell in sample.column(index))
    suffixes = (*REPLAY_SUFFIXES, ".json")
    if "id" not in names and any(file.lower().endswith(suffixes) for file in files):
        return False  # figures about replays, which are better imported themselves
    if options.level or options.layout or not _ONLY_IN_MINESWEEPER.isdisjoint(columns):
        return True
    cells = sample.column(columns["level"]) if "level" in columns else []
    levels = [values.split_style(cell)[0] for cell in cells if cell]
    return 2 * sum(len(cell) > 1 and values.level_named(cell) is not None for cell in levels) > len(levels)


def _check_chosen(table: TextTable, layout: Layout, options: HistoryOptions) -> None:
    """A misspelt heading must not pass for a column that the table lacks. Known formats need none."""
    names = [heading_key(heading) for heading in table.header.cells]
    for key, heading in options.columns.items():
        if layout.format == "table" and heading_key(heading) not in names:
            raise FormatError(
                message("there is no column {heading}", heading=quoted(heading)),
                message(
                    "use one of these: {choices}", choices=quoted(", ".join(table.header.cells), 120)
                ).settled_by("columns", key=key, heading="HEADING"),
                place=message("line {line}", line=table.header.line),
            )


def _gives_level(table: TextTable, layout: Layout) -> bool:
    if {"width", "height", "mines"} <= layout.columns.keys():
        return True
    return "level" in layout.columns and any(table.column(layout.columns["level"]))
