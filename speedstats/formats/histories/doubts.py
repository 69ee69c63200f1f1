"""Where a table can be read in several ways that it does not settle itself, and what those ways are."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from statistics import median_low

from speedstats.errors import FormatError, at_line, quoted
from speedstats.formats import tables
from speedstats.formats.histories import values
from speedstats.formats.histories.columns import Layout
from speedstats.formats.histories.model import Doubt, HistoryOptions, HistoryRow, Way
from speedstats.formats.histories.units import UNITS
from speedstats.formats.tables import CellError, TextTable, word
from speedstats.game.levels import CUSTOM, LEVELS, level_title
from speedstats.language import message, nmessage

_TIME_OF_DAY = re.compile(r"(?:[01]?\d|2[0-3]):[0-5]\d")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)?")
_SHARE = re.compile(r"\d+(?:[.,]\d+)? ?%")
_WHOLE_SHARE = re.compile(r"100(?:[.,]0+)? ?%")
_MINUTES = re.compile(r"\bmin(?:ute[ns]?|s)?\b|分钟")
# About half of the fastest wins known, and more than a new player usually takes.
_USUAL_S = {"intermediate": (3, 900), "expert": (13, 1200), CUSTOM: (0, 7200)}
_USUAL_FOR_BEGINNER_S = (0.5, 180)
_SLOWEST_WIN = 3  # times the slowest usual one
_MOST_ENDINGS = 3  # won, lost and given up
_MOST_COLUMNS = 256
_SAMPLE_ROWS = 200


def _with_column(options: HistoryOptions, key: str, heading: str) -> HistoryOptions:
    others = {other: name for other, name in options.columns.items() if name != heading}
    return replace(options, columns={**others, key: heading})


def _all_are(shape: re.Pattern[str], table: TextTable, index: int) -> bool:
    cells = list(filter(None, table.column(index)))
    return bool(cells) and all(map(shape.fullmatch, cells))


def unused(table: TextTable, layout: Layout, options: HistoryOptions) -> dict[int, str]:
    """The columns that hold something, and of which nobody has said what."""
    used, ignored = set(layout.columns.values()), set(map(tables.heading_key, options.ignored))
    return {
        n: heading
        for n, heading in enumerate(table.headings[:_MOST_COLUMNS])
        if n not in used and tables.heading_key(heading) not in ignored and any(table.column(n))
    }


def of_sheet(options: HistoryOptions) -> Doubt:
    cause = message("this sheet may list goals or sums, and not games")
    remedy = message("say which sheets list games").settled_by("sheet")
    way = Way("games", message("These are my games"), replace(options, sheets=(options.sheet or "",)))
    return Doubt("sheet", FormatError(cause, remedy), [way])


def of_level(options: HistoryOptions) -> Doubt:
    remedy = message("say which level they are: {choices}", choices=", ".join(LEVELS)).settled_by("level")
    ways = [Way(level, message(level_title(level)), replace(options, level=level)) for level in LEVELS]
    return Doubt("level", FormatError(message("these games have no level"), remedy), ways)


def _time_ways(headings: list[str], options: HistoryOptions) -> list[Way]:
    return [
        Way(name, message("The column {heading}", heading=name), _with_column(options, "time_s", name))
        for name in headings
    ]


def of_headings(table: TextTable, options: HistoryOptions) -> Doubt | None:
    """For a table that does not show that it lists games. None if no column could have their times."""
    sample, headings = TextTable(table.header, table.rows[:_SAMPLE_ROWS]), []
    for index, heading in enumerate(table.headings[:_MOST_COLUMNS]):
        cells = list(filter(None, sample.column(index)))
        if 2 * sum(map(_is_a_time, cells)) > len(cells):
            headings.append(heading)
    error = FormatError(
        message(
            "none of these headings surely means a game's time: {headings}",
            headings=quoted(", ".join(table.header.cells), 120),
        ),
        message("if it is a table of games, say which column has the time").settled_by(
            "columns", key="time_s", heading="HEADING"
        ),
        place=at_line(table.header.line),
    )
    return Doubt("time_s", error, _time_ways(headings, options)) if headings else None


def _is_a_time(cell: str) -> bool:
    with suppress(CellError):
        return tables.seconds(cell) > 0
    return False


def of_time_column(table: TextTable, layout: Layout, options: HistoryOptions) -> Doubt | None:
    index = layout.columns.get("time_s")
    if index is None or "time_s" in options.columns or not _all_are(_TIME_OF_DAY, table, index):
        return None
    heading = table.headings[index]
    others = [name for n, name in unused(table, layout, options).items() if _all_are(_NUMBER, table, n)]
    if not others:
        return None
    error = FormatError(
        message(
            "{heading} may be the time of day, and {other} may be the game's time",
            heading=quoted(heading),
            other=quoted(others[0]),
        ),
        message("say which column has the game's time").settled_by(
            "columns", key="time_s", heading="HEADING"
        ),
        place=at_line(table.header.line),
    )
    return Doubt("time_s", error, _time_ways([*others, heading], options))


def of_result(table: TextTable, layout: Layout, options: HistoryOptions) -> Doubt | None:
    """With no result, every row is a win. So a column that could tell wins from losses is asked about."""
    if layout.columns.keys() & {"result", "bbbv_solved"}:
        return None
    for index, heading in unused(table, layout, options).items():
        if words := _words_for_won(table.column(index)):
            error = FormatError(
                message("the column {heading} may say which games were won", heading=quoted(heading)),
                message("say which word in it means a win, or that it does not").settled_by(
                    "result", heading=heading[:100]
                ),
                place=at_line(table.header.line),
            )
            chosen = _with_column(options, "result", heading)
            ways = [Way(text, _wins_have(text), replace(chosen, won=text)) for text in words]
            all_won = replace(options, ignored=(*options.ignored, heading))
            return Doubt(
                "result", error, [*ways, Way(None, message("No, all these games are wins"), all_won)]
            )
    return None


def _wins_have(text: str) -> str:
    return (
        message("The wins have {word}", word=quoted(text)) if text else message("The wins have nothing there")
    )


def _words_for_won(cells: list[str]) -> list[str]:
    """Each word that could mark the wins, if the cells look like the endings of games."""
    words = list({word(cell): cell for cell in dict.fromkeys(cells)}.values())
    written = [text for text in words if text]
    if all(map(_SHARE.fullmatch, written)):
        is_progress = all(tables.share(text) <= 1 for text in written) and written[1:]
        return [text for text in written if _WHOLE_SHARE.fullmatch(text)] if is_progress else []
    if len(words) > _MOST_ENDINGS:
        return []
    meanings = [values.result_named(text) or ("won" if values.is_tick(text) else None) for text in written]
    if all(meanings):
        is_telling = words[1:] or (meanings != ["won"] and not _NUMBER.fullmatch(words[0]))
        return sorted(words, key=lambda text: values.result_named(text) != "won") if is_telling else []
    are_repeated = written == words and len(cells) >= 2 * len(words) > 2
    return words if are_repeated and not any(map(_NUMBER.fullmatch, words)) else []


def of_unit(
    table: TextTable, layout: Layout, options: HistoryOptions, rows: list[HistoryRow]
) -> Doubt | None:
    """`rows` are read in seconds. With no level to go by, give none."""
    if options.unit or (index := layout.columns.get("time_s")) is None:
        return None
    heading, cells = table.headings[index], table.column(index)
    by_level: dict[str, list[float]] = {}
    for row in filter(_is_a_fair_win, rows):
        by_level.setdefault(row.figures["level"], []).append(row.figures["time_s"])
    usual = {level: median_low(times) for level, times in by_level.items()}
    too_slow = [time for level, time in usual.items() if time > _usual_s(level)[1]]
    too_fast = [time for level, time in usual.items() if time < _usual_s(level)[0]]
    if _MINUTES.search(word(heading)) and any(map(_NUMBER.fullmatch, cells)):
        cause = message("{heading} is in minutes, so 1.30 may mean 78 or 90 seconds", heading=quoted(heading))
        units = ["min.sec", "min"]
    elif too_slow and any(":" in cell for cell in cells):
        cause = message(
            "a usual win here takes {minutes} minutes, so a spreadsheet may have read a time like 0:58 "
            "as hours and minutes",
            minutes=round(too_slow[0] / 60),
        )
        units = ["h:min", "s"]
    elif too_slow:
        cause = message(
            "a usual win here has the time {time:g}, which may be in milliseconds", time=too_slow[0]
        )
        units = ["ms", "cs", "s"]
    elif too_fast:
        cause = message("a usual win here has the time {time:g}, which may be in minutes", time=too_fast[0])
        units = ["min.sec", "min", "s"]
    else:
        return None
    remedy = message("say the unit of the times").settled_by(
        "unit", units=" / ".join(f"--unit {unit}" for unit in units)
    )
    ways = [Way(unit, UNITS[unit], replace(options, unit=unit)) for unit in units]
    return Doubt("unit", FormatError(cause, remedy, place=at_line(table.header.line)), ways)


def _usual_s(level: str) -> tuple[float, float]:
    return _USUAL_S.get(level, _USUAL_FOR_BEGINNER_S)


def _is_a_fair_win(row: HistoryRow) -> bool:
    return bool(row.figures["result"] == "won" and row.figures["game_mode"] in ("standard", "no_guess"))


def odd_wins(
    table: TextTable, layout: Layout, options: HistoryOptions, rows: list[HistoryRow]
) -> Iterator[tuple[int, str]]:
    """The line of each win that may be none, or have another time, and why."""
    notes = [] if "result" in layout.columns else list(unused(table, layout, options))
    cells_of = dict(table.rows) if notes else {}
    for row in (row for row in rows if row.figures["result"] == "won"):
        level, time_s, cells = row.figures["level"], row.figures["time_s"], cells_of.get(row.line, [])
        fastest, slowest = _usual_s(level)
        if _is_a_fair_win(row) and level in _USUAL_S and time_s < fastest:
            yield row.line, message("a win in {time:g} s is too fast for its level", time=time_s)
        elif _is_a_fair_win(row) and time_s > _SLOWEST_WIN * slowest:
            yield row.line, message("a win in {time:g} s is very slow for its level", time=time_s)
        elif said := next((cells[n] for n in notes if n < len(cells) and values.is_a_loss(cells[n])), None):
            yield row.line, message("this row would count as a win, but it says {word}", word=quoted(said))


def of_rows(odd: Mapping[int, str], options: HistoryOptions) -> Doubt:
    remedy = nmessage(
        "correct this row, or say whether to keep it",
        "correct the {n:,} rows like this, or say whether to keep them",
        len(odd),
    )
    ways = [
        Way("skip", message("Leave these rows out"), replace(options, odd_rows="skip")),
        Way("keep", message("Keep them as they are"), replace(options, odd_rows="keep")),
    ]
    return Doubt(
        "odd_rows", FormatError(odd[min(odd)], remedy.settled_by("odd_rows"), place=at_line(min(odd))), ways
    )


def of_dates(error: FormatError, options: HistoryOptions, *, year_may_be_first: bool) -> Doubt:
    orders = [("day", message("The day is first"), True), ("month", message("The month is first"), False)]
    ways = [Way(value, label, replace(options, day_first=first)) for value, label, first in orders]
    if year_may_be_first:
        ways.insert(0, Way("year", message("The year is first"), replace(options, year_first=True)))
    return Doubt("dates", error, ways)


def notes(table: TextTable, layout: Layout, options: HistoryOptions) -> Iterator[str]:
    """What is worth knowing of a table whose games are stored as they are."""
    if headings := unused(table, layout, options):
        note = message(
            "the columns {headings} are not used; you can say what a column holds",
            headings=quoted(", ".join(headings.values()), 120),
        )
        yield note.settled_by("columns", key="KEY", heading="HEADING")
    if "bbbv" not in layout.columns:
        yield message(
            "these games have no 3BV, so they are not checked for a ranking; "
            "the app's Today page shows their bests, and elsewhere you can count every win"
        ).settled_by("all_wins")
