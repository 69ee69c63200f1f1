"""A career by year or by month, as a table."""

import pandas as pd

from speedstats.career.selection import records
from speedstats.language import _
from speedstats.ui.blocks import Block, Details, GameLink, Heading, Table, Text
from speedstats.ui.names import level_name
from speedstats.ui.numbers import UNKNOWN, chance, number, percent, seconds


def describe(periods: pd.DataFrame, per: str) -> list[Block]:
    """A table for each level."""
    blocks: list[Block] = []
    for level, rows in periods.groupby("level", sort=False):
        blocks += [Heading(level_name(str(level))), table(rows, per)]
    return [*blocks, Details([Text([explained()])])]


def title(per: str) -> str:
    return _("Year by year") if per == "year" else _("Month by month")


def table(periods: pd.DataFrame, per: str) -> Table:
    """Of one level, the latest period first. A column with nothing to tell is left out."""
    rows = records(periods.sort_values(["period", "wins"], ascending=False))
    names = [row["period"] or _("No date") for row in rows]
    two_styles = periods["style"].nunique(dropna=False) > 1
    columns: dict[str, list[str] | list[GameLink]] = {
        _("Year") if per == "year" else _("Month"): [
            "" if name == above else name for above, name in zip(["", *names], names, strict=False)
        ],
        _("Style"): [row["style"] or UNKNOWN for row in rows if two_styles],
        ">" + _("Wins"): [number(row["wins"], 0) for row in rows],
        ">" + _("Share"): [chance(row["share"]) for row in rows if two_styles],
        ">" + _("Best"): [GameLink(seconds(row["best_s"]), row["best_id"]) for row in rows],
        ">" + _("Usual"): [number(row["usual_s"]) for row in rows],
        ">3BV/s": [number(row["bbbv_per_s"]) for row in rows],
        ">" + _("Efficiency"): [percent(row["ioe"]) for row in rows],
        ">" + _("Wasted clicks"): [number(row["wasted_clicks"], 1) for row in rows],
    }
    shown = {head: cells for head, cells in columns.items() if any(cell != UNKNOWN for cell in cells)}
    return Table(list(shown), list(zip(*shown.values(), strict=True)))


def explained() -> str:
    return _(
        "The usual time, 3BV/s and efficiency are the middle ones of the wins. "
        "Wasted clicks are the average in a win."
    )
