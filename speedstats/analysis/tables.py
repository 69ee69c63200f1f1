"""A run click by click."""

from __future__ import annotations

from itertools import accumulate
from typing import TYPE_CHECKING, Any

from speedstats.game import MINE, Click, Replay
from speedstats.metrics.clicks import solved_by_click
from speedstats.metrics.one_five import shows_button_timing

if TYPE_CHECKING:
    import pandas as pd

_MARK_EFFECTS = {"flag": "flag", "question": "question mark", "none": "unmark"}


def effect(played: Replay, click: Click) -> str:
    """What a click did: `open`, `flag`, `question mark`, `unmark`, `blast` or `wasted`."""
    if click.mark:
        return _MARK_EFFECTS[click.mark]
    if not click.opened:
        return "wasted"
    return "blast" if any(played.run.board.numbers[cell] == MINE for cell in click.opened) else "open"


def click_rows(played: Replay) -> list[dict[str, Any]]:
    board = played.run.board
    solved = solved_by_click(board, played.clicks)
    return [
        {
            "t_ms": t_ms,
            "kind": click.kind,
            "x": click.cell % board.width,
            "y": click.cell // board.width,
            "effect": effect(played, click),
            "effective": click.effective,
            "opened": len(click.opened),
            "bbbv": bbbv,
            "one_five": click.one_five is not None,
        }
        for click, t_ms, bbbv in zip(played.clicks, played.click_ms, solved, strict=True)
    ]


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

    return pd.DataFrame(click_rows(played))


def timeline(played: Replay) -> pd.DataFrame:
    import pandas as pd

    table = pd.DataFrame(running_totals(played))
    table.insert(1, "time_s", table["t_ms"] / 1000)
    if not shows_button_timing(played):
        table["one_five_clicks"] = pd.array([None] * len(table), "Int64")
    return table
