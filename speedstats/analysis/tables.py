"""A run click by click."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Any

from speedstats.analysis.click_columns import CLICK_COLUMNS
from speedstats.game import Replay
from speedstats.metrics.clicks import solved_by_click
from speedstats.metrics.one_five import shows_button_timing

if TYPE_CHECKING:
    import pandas as pd


def click_rows(played: Replay) -> list[dict[str, Any]]:
    from speedstats.analysis.clicks import plain_columns  # it loads the solver, which an import does not need

    columns = plain_columns(played)
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def running_totals(played: Replay) -> dict[str, list[int]]:
    """After each click: its time, and the totals so far."""
    clicks = played.clicks
    flagged: set[int] = set()
    flags = []
    for click in clicks:
        if click.mark:
            (flagged.add if click.mark == "flag" else flagged.discard)(click.cell)
        flags.append(len(flagged))
    return {
        "t_ms": played.click_ms,
        "bbbv_solved": list(accumulate(solved_by_click(played.run.board, clicks))),
        "clicks": list(range(1, len(clicks) + 1)),
        "clicks_effective": list(accumulate(int(click.effective) for click in clicks)),
        "flags": flags,
        "one_five_clicks": list(accumulate(int(click.one_five is not None) for click in clicks)),
    }


def click_table(played: Replay) -> pd.DataFrame:
    import pandas as pd  # it takes a second to load, and most callers never need it

    from speedstats.analysis.clicks import clicks_of

    clicks = clicks_of(played)
    columns = (column for column in CLICK_COLUMNS.values() if column.name in clicks)
    return pd.DataFrame({name: pd.Series(clicks[name], dtype=dtype) for name, dtype, _ in columns})


def timeline(played: Replay) -> pd.DataFrame:
    import pandas as pd

    table = pd.DataFrame(running_totals(played))
    table.insert(1, "time_s", table["t_ms"] / 1000)
    if not shows_button_timing(played):
        table["one_five_clicks"] = pd.array([None] * len(table), "Int64")
    return table
