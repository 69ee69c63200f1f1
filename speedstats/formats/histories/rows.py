"""From the rows of a table to games, each bad row set aside with its line."""

from collections.abc import Callable
from datetime import datetime, timedelta
from functools import cache, lru_cache, partial
from typing import Any

from speedstats.errors import FormatError, SpeedstatsError, at_line, quoted
from speedstats.formats import fields, tables
from speedstats.formats.histories import remarks, units, values
from speedstats.formats.histories.columns import AMOUNTS, COUNTS, DATE_PARTS, DATES, OWN_KEYS, SITE, Layout
from speedstats.formats.histories.figures import bad_row, complete
from speedstats.formats.histories.model import Exported, History, HistoryOptions, HistoryRow
from speedstats.formats.histories.notation import Notation
from speedstats.formats.tables import CellError, DayOrderError, PartialDateError, Stamp, TextTable, dates
from speedstats.formats.tables.cells import free_text
from speedstats.game.levels import parse_level
from speedstats.language import N_, joined, message

_FREE_TEXT = ("player", "program", *OWN_KEYS)
_WITH_STYLE = ("level", "game_mode")


def read_rows(
    table: TextTable, layout: Layout, notation: Notation, options: HistoryOptions
) -> tuple[History, dict[int, str]]:
    """Also gives the lines whose dates may be wrong, and why."""
    reader = _Reader(table, layout, notation, options)
    rows: list[HistoryRow] = []
    problems: list[SpeedstatsError] = []
    footer = remarks.footer(table, layout, is_part=options.layout is not None)
    totals = []
    odd: dict[int, str] = {}
    for line, cells in table.rows:
        if remarks.is_remark(cells, layout):
            continue
        if line in footer and footer[line] not in layout.columns.values():
            totals.append(cells[footer[line]])
            continue
        try:
            reader.unknown_word = None
            rows.append(reader.game(line, cells))
            if reader.unknown_word:
                odd[line] = reader.unknown_word
        except DayOrderError as error:  # half a history would be of no use
            raise FormatError(error.cause, error.remedy, place=at_line(line)) from None
        except SpeedstatsError as error:
            if line in footer:
                totals.append(cells[footer[line]])
            else:
                problems.append(FormatError(error.cause, error.remedy, place=at_line(line)))
    warnings = reader.date_warnings()
    if totals:
        warnings.append(
            message(
                "the last rows, {labels}, look like totals, so they were not imported; "
                "if one is a game, write a number in place of that word",
                labels=quoted(", ".join(totals), 120),
            )
        )
    return History(layout.format, _logs_every_game(rows, layout), rows, problems, warnings), odd


def _logs_every_game(rows: list[HistoryRow], layout: Layout) -> bool:
    stated = [row.figures.pop("logs_every_game", False) for row in rows]
    if "logs_every_game" in layout.columns:
        return bool(stated) and all(stated)
    results = {row.figures["result"] for row in rows}
    if layout.format.endswith("_textstats") and "won" not in results:
        return False  # wins have a setting of their own, which may be off
    return layout.may_log_losses and "lost" in results


class _Reader:
    def __init__(self, table: TextTable, layout: Layout, notation: Notation, options: HistoryOptions) -> None:
        self.layout = layout
        self.headings = table.header.cells
        self.width = (
            max([*(n for n, heading in enumerate(self.headings) if heading), *layout.columns.values()]) + 1
        )
        self.today = options.saved_on
        self.level = parse_level(options.level) if options.level else None
        if layout.program == SITE and self.level == "beginner":
            self.level = "beginner_9x9"  # the site has no other Beginner
        elif layout.format != "table" and "level" in layout.columns and self.level == "beginner_9x9":
            self.level = None  # and these programs' BEG is 8×8
        self.notation = notation
        parsers = _parsers(notation.decimal_mark, options.unit) | dict(layout.parsers)
        # Most cells repeat, so each text is parsed once a column.
        self.columns = [
            (key, index, cache(partial(_cell, parsers[key], key in _FREE_TEXT, layout.blanks.get(key))))
            for key, index in layout.columns.items()
        ]
        if "play_style" not in layout.columns:
            style_in = cache(lambda text: values.split_style(text)[1])
            self.columns += [
                ("play_style", layout.columns[key], style_in) for key in _WITH_STYLE if key in layout.columns
            ]
        self.partial_dates: list[str] = []
        self.unknown_word: str | None = None

    def date_warnings(self) -> list[str]:
        found: list[str] = []
        if self.partial_dates:
            found.append(
                message(
                    "dates like {date} are not complete, so these games have no date; "
                    "write them like 2025-01-31",
                    date=quoted(self.partial_dates[0]),
                )
            )
        return found

    def game(self, line: int, cells: list[str]) -> HistoryRow:
        figures = self._stated(cells)
        _unfold(figures)
        for key in self.layout.required:
            if key not in figures and key in self.layout.columns:
                heading = self.headings[self.layout.columns[key]]
                raise bad_row(message("the row has no {heading}", heading=heading))
        if "result" in self.layout.columns and figures.keys().isdisjoint(("result", "bbbv_solved")):
            raise bad_row(message("the row does not say if the game was won"))
        if self.layout.is_arbiters and figures.get("right_clicks") == figures.get("right_effective", 0) - 1:
            figures["right_clicks"] += 1  # Arbiter sometimes leaves a flag out of its right clicks
        complete(figures, self.level)
        if self.layout.program:
            figures.setdefault("program", self.layout.program)
        if self.layout.format == "minesweeper_x" and "right_clicks" in figures:
            figures.setdefault("play_style", "FL")
        site_id = figures.pop("site_id", None)
        exported = self._exported(figures) if self.layout.is_our_export else None
        start = self._start(figures)
        if start is None:
            figures.pop("utc_offset_min", None)
            return HistoryRow(line, figures, site_id=site_id, exported=exported)
        figures["started_at"] = start.moment
        utc_only = start.utc_only or self.layout.utc_only
        if utc_only or start.utc_offset_min is not None:
            figures["utc_offset_min"] = start.utc_offset_min or 0
        return HistoryRow(line, figures, start.step_s, utc_only, site_id, exported)

    def _exported(self, figures: dict[str, Any]) -> Exported:
        shown, own = figures.get("player"), figures.pop("spelling", None)
        if "spelling" in self.layout.columns:
            figures["player"] = own
        id, owner, note = (figures.pop(key, None) for key in ("id", "owner", "note"))
        return Exported(id, owner, shown, figures.pop("counted", True), note)

    def _stated(self, cells: list[str]) -> dict[str, Any]:
        if any(cells[len(self.headings) :]):
            raise FormatError(
                message(
                    "the row has {cells} cells, but the header has {headings}",
                    cells=len(cells),
                    headings=len(self.headings),
                ),
                message("put quotes around any name or number that has a comma in it"),
            )
        if len(cells) < self.width:
            if self.layout.whole_rows:
                raise bad_row(
                    message(
                        "the row stops after {cells} of {headings} cells",
                        cells=len(cells),
                        headings=self.width,
                    )
                )
            cells = cells + [""] * (self.width - len(cells))
        figures = {}
        for key, index, parse in self.columns:
            try:
                value = parse(cells[index])
            except CellError as error:
                raise FormatError(joined(": ", self.headings[index], error.cause), error.remedy) from None
            if value is not None:
                figures[key] = value
        return figures

    def _start(self, figures: dict[str, Any]) -> Stamp | None:
        """Takes the cells that date a game out of its figures."""
        parts = [figures.pop(key, None) for key in DATE_PARTS]
        day, clock, end = (figures.pop(key, None) for key in DATES)
        at_the_end = self.layout.dates_the_end
        step_s = figures.pop("stamp_step_s", None)
        if clock and not any(map(str.isdecimal, clock)):
            raise CellError(clock, N_("{text} is not a time of day"))
        if day or _has_date(clock) or _has_date(end):
            if clock is None and end and (day is None or ":" not in day):
                clock, at_the_end = end, True
            text = clock if _has_date(clock) else day if clock is None or ":" in day else f"{day} {clock}"
            if (found := self._stamp(text)) is None:
                return None
        elif all(key in self.layout.columns for key in DATE_PARTS[:3]) and any(parts):
            found = _from_parts(parts)
        else:
            return None
        if step_s in (60, 86400):  # our own export writes every date to the second
            found = found._replace(step_s=step_s)
        if at_the_end and found.step_s < 86400:
            found = found._replace(moment=found.moment - timedelta(seconds=figures["time_s"]))
        if not fields.plausible(found.moment):
            raise bad_row(message("{year} is not a possible year", year=found.moment.year))
        return found

    def _stamp(self, text: str) -> Stamp | None:
        written = dates.with_century(text) if self.notation.year_first else text
        try:
            found = tables.stamp(written, self.notation.day_first, self.today)
        except PartialDateError:
            self.partial_dates.append(text)
            return None
        for name in dates.unknown_words(text)[:1]:
            self.unknown_word = message(
                "the word {word} in the date {date} is unknown, so the date or the hour may be wrong",
                word=quoted(name),
                date=quoted(text),
            )
        return found


def _has_date(text: str | None) -> bool:
    """Whether a "Started" cell holds more than a time of day."""
    if text is None:
        return False
    return text.isdecimal() or sum(map(str.isdecimal, text.rpartition(":")[0] or text)) > 6


def _from_parts(parts: list[Any]) -> Stamp:
    try:
        count = parts.index(None) if None in parts else len(parts)
        if count not in (3, 5, 6) or any(parts[count:]):
            raise ValueError(parts)
        year, month, day, hour, minute, second = map(_date_part, parts)
        return Stamp(datetime(year, month, day, hour, minute, second), {3: 86400, 5: 60, 6: 1}[count])
    except (ValueError, CellError):
        shown = [part or "?" for part in parts]
        raise CellError(f"{'-'.join(shown[:3])} {':'.join(shown[3:])}", N_("{text} is not a date")) from None


@lru_cache(maxsize=512)
def _date_part(text: str | None) -> int:
    return tables.whole(text or "0")


def _unfold(figures: dict[str, Any]) -> None:
    """Turn the cells that hold two figures, or one under another name, into our columns."""
    if "time_ms" in figures:
        figures.setdefault("time_s", figures.pop("time_ms"))
    if "nf" in figures:
        figures.setdefault("play_style", figures.pop("nf"))
    if type(figures.get("bbbv")) is tuple:
        figures["bbbv_solved"], figures["bbbv"] = figures["bbbv"]
    if type(figures.get("clicks")) is tuple:
        effective, wasted = figures["clicks"]
        figures["clicks_effective"], figures["clicks"] = effective, tables.whole(str(effective + wasted))


def _cell(parse: Callable[[str], Any], is_free_text: bool, blank: Any, text: str) -> Any:
    if not text or (not is_free_text and values.is_blank(text)):
        return blank
    value = parse(text)
    if type(value) in (int, float) and value < 0 and parse is not _utc_offset:
        raise CellError(text, N_("{text} is negative"))
    return value


def _utc_offset(text: str) -> int:
    minutes = tables.whole(text)
    if abs(minutes) >= 24 * 60:
        raise CellError(text, N_("{text} is not a possible time zone"))
    return minutes


def _parsers(mark: str | None, unit: str | None) -> dict[str, Callable[[str], Any]]:
    count = partial(tables.whole, mark=mark)

    def one_or_two(between: str, text: str) -> int | tuple[int, int]:
        first, found, second = text.partition(between)
        if not (found and first):
            return count(text)
        if "-" in text:
            raise CellError(text, N_("{text} is negative"))
        return count(first), count(second)

    return {
        **dict.fromkeys(COUNTS, count),
        **dict.fromkeys(AMOUNTS, tables.number),
        **dict.fromkeys((*DATES, *DATE_PARTS), str),
        **dict.fromkeys(_FREE_TEXT, free_text),
        "path_px": partial(tables.number, mark=mark),
        "time_s": partial(units.seconds, unit=unit, mark=mark),
        "time_ms": lambda text: tables.seconds(text.removesuffix("ms") + "ms"),
        "bbbv": partial(one_or_two, "/"),
        "clicks": partial(one_or_two, "+"),
        "ioe": tables.share,
        "site_id": values.site_id,
        "counted": values.truth,
        "stamp_step_s": count,
        "utc_offset_min": _utc_offset,
        "level": values.level,
        "result": values.result,
        "game_mode": values.game_mode,
        "play_style": values.play_style,
        "nf": values.nf_mark,
        "logs_every_game": values.truth,
    }
