"""A career by year and by month."""

from typing import Literal

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.errors import UsageError, quoted
from speedstats.game.levels import parse_level
from speedstats.language import message

Per = Literal["year", "month"]

MONTHS_SHOWN = 12
_UNITS = {"year": "Y", "month": "M"}
_FIGURES = ("time_s", "bbbv_per_s", "ioe", "wasted_clicks")
# Picking rows costs more with every column.
_READ = ("id", "level", "width", "height", "mines", "result", "rankable", "started_at", "play_style", "bbbv")
_COLUMNS = ("period", "level", "style", "wins", "share", "best_s", "best_id", "usual_s", *_FIGURES[1:])


def periods(
    runs: pd.DataFrame, level: str | None = None, *, per: str = "year", all_wins: bool = False
) -> pd.DataFrame:
    """A row per level, period and style, oldest first. With no `level`, every level is there.

    `share` is the style's share of the period's wins. `usual_s`, `bbbv_per_s` and `ioe` are medians, and
    `wasted_clicks` is the mean in a game. Wins with no believable date come last, with a null `period`.
    """
    if per not in tuple(_UNITS):
        cause = message("a career cannot be cut by {text}", text=quoted(per))
        raise UsageError(cause, message("use year or month"))
    wins = selection.wins(selection.own(runs).filter([*_READ, *_FIGURES]), all_wins=all_wins)
    levels = [parse_level(level)] if level else selection.levels_played(wins)
    tables = [_of_level(games, per) for one in levels if len(games := selection.on_level(wins, one))]
    return pd.concat(tables, ignore_index=True) if tables else pd.DataFrame(columns=list(_COLUMNS))


def _of_level(wins: pd.DataFrame, per: str) -> pd.DataFrame:
    wins = selection.dateless_last(wins).reset_index(drop=True)
    starts = wins["started_at"].dt.tz_localize(None).to_numpy().astype(f"datetime64[{_UNITS[per]}]")
    known = wins.reindex(columns=[*_FIGURES, "play_style"])
    figures = pd.DataFrame({key: selection.values(known, key) for key in _FIGURES})
    keys = [pd.Series(starts, name="period"), known["play_style"].astype("string").rename("style")]
    groups = figures.groupby(keys, dropna=False)
    table = groups.agg(
        wins=("time_s", "size"),
        best_s=("time_s", "min"),
        usual_s=("time_s", "median"),
        bbbv_per_s=("bbbv_per_s", "median"),
        ioe=("ioe", "median"),
        wasted_clicks=("wasted_clicks", "mean"),
    ).reset_index()
    fastest = figures["time_s"].fillna(np.inf).groupby(keys, dropna=False).idxmin()
    return table.assign(
        period=table["period"].dt.strftime("%Y" if per == "year" else "%Y-%m").astype("string"),
        level=wins["level"].iloc[0],
        share=table["wins"] / table.groupby("period", dropna=False)["wins"].transform("sum"),
        best_id=wins["id"].iloc[fastest.to_numpy()].to_numpy(),
    )[list(_COLUMNS)]


def fitting(wins: pd.DataFrame) -> Per:
    """Months, while those of play fit in a short table."""
    months = selection.believable_dates(wins).dt.tz_localize(None).to_numpy("datetime64[M]")
    return "month" if len(np.unique(months)) <= MONTHS_SHOWN else "year"
