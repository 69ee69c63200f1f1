"""Form: rolling quartiles, speedcubing averages, barriers and the win rate."""

import math
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.lib.stride_tricks import sliding_window_view

from speedstats.career import selection
from speedstats.career.intervals import Estimate, share
from speedstats.career.selection import Floats
from speedstats.errors import UsageError
from speedstats.filters import filters_of
from speedstats.language import message

FORM_GAMES = 100
"""Form is the last this many wins of one style: in every sentence, plot and forecast."""
FEW_WINS = 30
"""An answer from fewer says so."""
AVERAGES = (5, 12, 100)
_BARRIERS = (
    *(*range(1, 16), *range(20, 61, 5), *range(70, 101, 10)),
    *(120, 150, 200, 250, 300, 400, 500, 1000),
)
_BARRIERS_SHOWN = 6
_LEAST_FOR_QUARTILES = 3
_WINDOWS_AT_ONCE = 10_000


def by_style(wins: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Wins that are in order, apart by `selection.styles`. The commonest of late is main, and first."""
    styles = selection.styles(wins)
    names = np.unique(styles).tolist()
    if len(names) < 2:
        return {"": wins}
    names.sort(key=lambda name: (-(styles[-FORM_GAMES:] == name).sum(), -(styles == name).sum()))
    return {name: wins[styles == name] for name in names}


def main_style(wins: pd.DataFrame) -> pd.DataFrame:
    return next(iter(by_style(wins).values()))


@dataclass(frozen=True)
class MainForm:
    level: str
    style: str | None
    """FL or NF. None where it is unknown."""
    usual_s: float
    wins: int
    """How many of the last wins `usual_s` is the median of."""


def main_form(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> MainForm | None:
    """The main level, unless one is given, with its main style and usual time, as Progress shows them.

    None if that level has no win that counts.
    """
    level = level or selection.main_level(runs)
    wins = main_style(selection.level_wins(runs, level, all_wins=all_wins))
    if not len(wins):
        return None
    style = next(iter(wins["play_style"].dropna()), None)
    recent = selection.values(wins, "time_s")[-FORM_GAMES:]
    return MainForm(wins["level"].iloc[0], style, float(np.quantile(recent, 0.5)), len(recent))


def rolling_form(
    runs: pd.DataFrame,
    level: str | None = None,
    metric: str = "time_s",
    *,
    window: int | None = None,
    all_wins: bool = False,
) -> pd.DataFrame:
    """A row per win: its `value`, and the `q1`, `median` and `q3` of the last `window` wins of its `style`.

    The style is empty where it is unknown, and for a player who has only one.
    """
    runs, column = selection.with_metric(runs, metric)
    wins = selection.level_wins(runs, level, all_wins=all_wins)
    numbers = np.arange(1, len(wins) + 1)
    table = wins[["id", "started_at"]].assign(win_number=numbers, value=selection.values(wins, column.name))
    table = table.assign(style=selection.styles(wins)).dropna(subset="value").reset_index(drop=True)
    window = FORM_GAMES if window is None else window
    if window < 1:
        raise UsageError(message("a window of {n} games is empty", n=window), message("give 1 or more"))
    recent = (
        table["value"].groupby(table["style"]).rolling(window, min_periods=min(window, _LEAST_FOR_QUARTILES))
    )
    shares = {"q1": 0.25, "median": 0.5, "q3": 0.75}
    return table.assign(**{key: recent.quantile(share).droplevel(0) for key, share in shares.items()})


def average_of(times: Floats, count: int) -> Floats:
    """The mean of each `count` times in a row, without the best and worst 5%, rounded up."""
    if len(times) < count:
        return np.empty(0)
    trim = math.ceil(count / 20)
    windows = sliding_window_view(times, count)
    parts = (windows[start : start + _WINDOWS_AT_ONCE] for start in range(0, len(windows), _WINDOWS_AT_ONCE))
    return np.concatenate([np.sort(part)[:, trim:-trim].mean(axis=1) for part in parts])


def averages(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> pd.DataFrame:
    """Ao5, Ao12 and Ao100 of the main style's wins, if there are enough: `current_s`, `best_s`, `best_at`."""
    wins = main_style(selection.level_wins(runs, level, all_wins=all_wins))
    rows = [
        (f"Ao{count}", means[-1], means.min(), wins["started_at"].iloc[int(means.argmin()) + count - 1])
        for count in AVERAGES
        if len(means := average_of(selection.values(wins, "time_s"), count))
    ]
    return pd.DataFrame(rows, columns=["average", "current_s", "best_s", "best_at"])


def barriers(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> pd.DataFrame:
    """The hardest sub-X barriers broken, and the next one: `under_s`, `wins`, `first_at`, `first_id`."""
    wins = selection.on_level(selection.wins(runs, all_wins=all_wins), level)
    wins = selection.dateless_last(wins[["id", "time_s", "started_at"]])
    rows = []
    if len(wins):
        broken = int(np.searchsorted(_BARRIERS, wins["time_s"].min(), side="right"))
        for barrier in _BARRIERS[max(broken - 1, 0) : broken + _BARRIERS_SHOWN]:
            under = wins[wins["time_s"] < barrier]
            first = (under["started_at"].iloc[0], under["id"].iloc[0]) if len(under) else (None, None)
            rows.append((barrier, len(under), *first))
            if len(under) == len(wins):
                break
    return pd.DataFrame(rows[::-1], columns=["under_s", "wins", "first_at", "first_id"])


def logged_games(runs: pd.DataFrame, level: str | None = None) -> pd.DataFrame:
    """The games that a win rate can be told from. A known or no-guess board is easier, and does not count."""
    games = selection.on_level(selection.own(runs), level)
    if filters_of(runs).by_ending or not {"logs_every_game", "game_mode"} <= set(games.columns):
        return games[:0]
    return games[games["logs_every_game"] & (games["game_mode"].fillna("standard") == "standard")]


def win_rate(runs: pd.DataFrame, level: str | None = None) -> Estimate | None:
    """The share of games won, from sources that log every game. None without one: people save their wins."""
    games = logged_games(runs, level)
    return share(int((games["result"] == "won").sum()), len(games)) if len(games) else None
