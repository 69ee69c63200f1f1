"""A level's record sheet, as two tables."""

from collections.abc import Sequence

from speedstats.career.records import FIGURES
from speedstats.career.sheet import Count, Held, StyleSheet
from speedstats.language import _
from speedstats.metrics import find_column
from speedstats.ui.blocks import Block, GameLink, Table
from speedstats.ui.names import column_label
from speedstats.ui.numbers import UNKNOWN, figure, number, percent, seconds


def describe(sheet: Sequence[StyleSheet], *, ids: bool = False) -> list[Block]:
    """`ids` are for typing into a command."""
    heads, names = [""], [one.style or _("Style unknown") for one in sheet]
    for name in names:
        heads += [f">{name}", ">" + _("Time"), *[_("Id")] * ids]
    records = [
        [_label(key), *(cell for one in sheet for cell in _cells(key, one.records.get(key))[: 2 + ids])]
        for key in ("time_s", *FIGURES)
        if any(key in one.records for one in sheet)
    ]
    counts = [
        [_at_least(same[0]), *(number(count.wins, 0) for count in same)]
        for same in zip(*(one.counts for one in sheet), strict=True)
    ]
    return [Table(heads, records), Table([_("Wins"), *(f">{name}" for name in names)], counts)]


def _label(key: str) -> str:
    return column_label(find_column(key))


def _cells(key: str, held: Held | None) -> tuple[str | GameLink, str, str]:
    if held is None:
        return UNKNOWN, "", ""
    return (
        GameLink(figure(key, held.value), held.id),
        "" if key == "time_s" else seconds(held.time_s),
        held.id,
    )


def _at_least(count: Count) -> str:
    value = percent(count.at_least) if count.figure == "ioe" else f"{count.at_least:g}"
    return _("{figure} of {value} or more").format(figure=_label(count.figure), value=value)
