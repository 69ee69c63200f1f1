"""The form in which a user says how to read a table: its fields as options, and what they read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from speedstats.analysis.intake import Original
from speedstats.collection.questions_text import column_choices, encodings
from speedstats.errors import SpeedstatsError, UsageError, quoted
from speedstats.formats.histories import HistoryOptions
from speedstats.formats.histories.units import UNITS
from speedstats.game.levels import LEVELS
from speedstats.language import message
from speedstats.library.questions import Preview, first_cells, preview

NOT_USED = "none"
_ORDERS = {"day": (True, False), "month": (False, False), "year": (None, True), "": (None, False)}


@dataclass(frozen=True)
class TableForm:
    options: HistoryOptions
    read: Preview
    columns: dict[str, str] = field(default_factory=dict)
    """For each heading a key, `NOT_USED`, or "" if nothing is known of it."""
    cells: dict[str, list[str]] = field(default_factory=dict)

    @property
    def dates(self) -> str:
        order = self.options.day_first, self.options.year_first
        return next((name for name, other in _ORDERS.items() if other == order), "year")

    @property
    def can_be_stored(self) -> bool:
        return bool(self.read.rows)


def filled_in(table: Original, fields: Mapping[str, str]) -> TableForm:
    """A field that is not given stays as the table has it."""
    before = table.options
    options = _with_choices(before, fields)
    if options.encoding != before.encoding:  # headings are spelled otherwise now
        options = replace(options, columns={}, ignored=())
    first = preview(table, options)
    known = (
        first
        if first.columns
        else preview(table, HistoryOptions(sheet=before.sheet, encoding=options.encoding))
    )
    if not known.columns:
        return TableForm(options, first)
    was, cells = _columns(known, options), first_cells(table, options, list(known.columns))
    choices = {NOT_USED, *column_choices()}
    said = {name: key if (key := fields.get(f"c{n}")) in choices else was[name] for n, name in enumerate(was)}
    try:
        options = _with_columns(options, was, said)
    except SpeedstatsError as error:
        return TableForm(options, Preview(problems=[error]), said, cells)
    read = preview(table, options)
    if not read.rows and not {"time_s", "time_ms"} & set(said.values()):
        read = Preview(problems=[UsageError(message("say which column has the game's time"))])
    return TableForm(options, read, _columns(read, options) if read.rows else said, cells)


def _columns(read: Preview, options: HistoryOptions) -> dict[str, str]:
    return {name: key or (NOT_USED if name in options.ignored else "") for name, key in read.columns.items()}


def _with_choices(options: HistoryOptions, fields: Mapping[str, str]) -> HistoryOptions:
    if (level := fields.get("level")) in ("", *LEVELS):
        options = replace(options, level=level or None)
    if (unit := fields.get("unit")) in ("", *UNITS):
        options = replace(options, unit=unit or None)
    if (encoding := fields.get("encoding")) in ("", *encodings()):
        options = replace(options, encoding=encoding or None)
    if order := _ORDERS.get(fields.get("dates", "as it is")):
        options = replace(options, day_first=order[0], year_first=order[1])
    if (won := fields.get("won", options.won or "").strip()) != (options.won or ""):
        options = replace(options, won=won or None)
    return options


def _with_columns(options: HistoryOptions, was: dict[str, str], said: dict[str, str]) -> HistoryOptions:
    """Only what the user changed becomes an answer, so that a mere guess is still asked about."""
    changed = {name: key for name, key in said.items() if key != was[name]}
    chosen = {key: name for key, name in options.columns.items() if name not in changed}
    ignored = [name for name in options.ignored if name not in changed]
    holders: dict[str, str] = {}
    for name, key in said.items():
        if key not in ("", NOT_USED) and (other := holders.setdefault(key, name)) != name:
            cause = message(
                "{heading} and {other} cannot both be the same thing",
                heading=quoted(other),
                other=quoted(name),
            )
            raise UsageError(cause, message("change one of them"))
    chosen |= {key: name for name, key in changed.items() if key != NOT_USED}
    ignored += [name for name, key in changed.items() if key == NOT_USED]
    return replace(options, columns=chosen, ignored=tuple(ignored))
