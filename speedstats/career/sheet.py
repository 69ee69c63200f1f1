"""A level's record sheet: each style's best in each figure, and how many wins passed the round numbers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.form import FORM_GAMES
from speedstats.career.records import FIGURES, best_in, sheet_wins

_ROUND = {
    "bbbv_per_s": tuple(half / 2 for half in range(1, 41)),
    "ioe": (*(tenth / 10 for tenth in range(3, 13)), 1.5, 2.0, 2.5, 3.0),
}
_MOST_COUNTS = 3  # for a figure


@dataclass(frozen=True)
class Held:
    """A record, and the game that holds it."""

    value: float
    time_s: float | None
    id: str


@dataclass(frozen=True)
class Count:
    figure: str
    at_least: float
    wins: int


@dataclass(frozen=True)
class StyleSheet:
    style: str | None
    records: dict[str, Held]
    """By figure, for those that are known."""
    counts: list[Count]
    """Every style of a level has the same barriers."""


def sheet(runs: pd.DataFrame, level: str, *, all_wins: bool = False) -> list[StyleSheet]:
    """The style with most wins is first."""
    wins = selection.on_level(sheet_wins(runs, all_wins=all_wins), level)
    styles = sorted(wins.groupby("play_style", dropna=False), key=lambda group: -len(group[1]))
    barriers = [(key, one) for key in _ROUND for one in _near(key, [games for _, games in styles])]
    return [
        StyleSheet(
            selection.plain(style),
            {key: Held(*best) for key in ("time_s", *FIGURES) if (best := best_in(games, key))},
            [Count(key, one, int((selection.values(games, key) >= one).sum())) for key, one in barriers],
        )
        for style, games in styles
    ]


def _near(key: str, styles: list[pd.DataFrame]) -> list[float]:
    """Round numbers from a usual win up to the best. Whole ones, as 4 3BV/s and 100% are, go first."""
    known = [values for games in styles if len(values := selection.values(games.dropna(subset=key), key))]
    if not known:
        return []
    usual, best = np.median(known[0][-FORM_GAMES:]), max(values.max() for values in known)
    passed = [one for one in _ROUND[key] if usual <= one <= best]
    return sorted(sorted(passed, key=lambda one: (one % 1 > 0, one))[:_MOST_COUNTS])
