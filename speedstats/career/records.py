"""Personal bests."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from speedstats.career import selection
from speedstats.errors import UsageError
from speedstats.game.levels import CUSTOM
from speedstats.language import message
from speedstats.library import queries
from speedstats.library.schema import Row
from speedstats.metrics import find_column

FIGURES = ("bbbv_per_s", "stnb", "qg", "ioe")
"""Those in which players keep a record, beside time."""
_BEST_COLUMNS = (
    *("level", "style", "size", "wins", "time_s", "id", "started_at", "bbbv"),
    *(f"{key}{part}" for key in FIGURES for part in ("", "_id", "_time_s")),
    "mean_of_best_s",
)
# Picking rows costs more with every column.
_READ = (
    *("id", "level", "width", "height", "mines", "play_style"),
    *("started_at", "time_s", "bbbv", *FIGURES),
)


@dataclass(frozen=True)
class Total:
    """The sum of the best times on the three levels."""

    total_s: float | None
    beginner: str
    """`beginner`, or `beginner_9x9` for a player with no 8x8 win."""
    missing: tuple[str, ...]
    bbbv_per_s: float | None = None
    """The sum of the best 3BV/s on the same levels."""


def bests(
    runs: pd.DataFrame, *, by_style: bool = False, top: int = 10, all_wins: bool = False
) -> pd.DataFrame:
    """A row per level (and style): the best time, the best in each of `FIGURES` with its game's id and time.

    Only rankable wins count unless `all_wins`, which also gives a row to each custom size. The mean of the
    `top` times is of the style that has the best one, and is null with fewer wins than that.
    """
    if top < 1:
        raise UsageError(
            message("there is no average of the best {n} times", n=top), message("give 1 or more")
        )
    wins = sheet_wins(runs, all_wins=all_wins)
    rows = []
    for level in selection.levels_played(wins):
        games = wins[wins["level"] == level]
        for size, sized in (
            games.groupby(selection.size_labels(games)) if level == CUSTOM else [(None, games)]
        ):
            for style, chosen in sized.groupby("play_style") if by_style else [(None, sized)]:
                rows.append({"level": level, "style": style, "size": size} | _best(chosen, top))
    return pd.DataFrame(rows, columns=list(_BEST_COLUMNS))


def sheet_wins(runs: pd.DataFrame, *, all_wins: bool = False) -> pd.DataFrame:
    """The wins that can hold a record, oldest first, as the earlier of two equal ones does."""
    wins = selection.wins(runs, all_wins=all_wins).reindex(columns=_READ)
    return wins.sort_values("started_at", kind="stable").reset_index(drop=True)


def best_in(wins: pd.DataFrame, key: str) -> tuple[float, float | None, str] | None:
    """The best value among some `sheet_wins`, with its game's time and id."""
    values = selection.values(wins, key)
    if np.isnan(values).all():
        return None
    at = int(np.nanargmax(values) if find_column(key).better == "higher" else np.nanargmin(values))
    return float(values[at]), selection.plain(wins["time_s"].iloc[at]), wins["id"].iloc[at]


def best_times(runs: pd.DataFrame, *, all_wins: bool = False) -> dict[str, float]:
    fastest = _fastest(selection.wins(runs, all_wins=all_wins))
    return {level: row["time_s"] for level, row in fastest.items() if row["time_s"] is not None}


def _fastest(wins: pd.DataFrame) -> dict[str, Row]:
    """Each level's best by the library's rule, as `pb:LEVEL` names it. Its `id` is its place among `wins`."""
    columns = {
        "level": pa.array(wins["level"].astype("string")).cast(pa.string()),
        "time_s": pa.array(selection.values(wins, "time_s"), from_pandas=True),
        "id": np.arange(len(wins)),
        "rankable": np.ones(len(wins), bool),
    }
    return queries.best_times(pa.table(columns))


def _best(wins: pd.DataFrame, top: int) -> dict[str, Any]:
    at = int(np.nan_to_num(selection.values(wins, "time_s"), nan=np.inf).argmin())
    fastest = wins.index[at]
    row = {"wins": len(wins)} | {key: wins.at[fastest, key] for key in ("time_s", "id", "started_at", "bbbv")}
    for key in FIGURES:
        row |= dict(zip((key, f"{key}_time_s", f"{key}_id"), best_in(wins, key) or (), strict=False))
    styles = selection.styles(wins)
    times = wins["time_s"][styles == styles[at]]
    return row | {"mean_of_best_s": times.nsmallest(top).mean() if len(times) >= top else None}


def best_total(runs: pd.DataFrame, *, all_wins: bool = False) -> Total:
    """Beginner + Intermediate + Expert, as rankings add them."""
    wins = selection.wins(runs, all_wins=all_wins).reindex(columns=["level", "time_s", "bbbv_per_s"])
    bests = wins.groupby("level").agg({"time_s": "min", "bbbv_per_s": "max"}).dropna(subset="time_s")
    beginner = (
        "beginner_9x9" if "beginner" not in bests.index and "beginner_9x9" in bests.index else "beginner"
    )
    levels = (beginner, "intermediate", "expert")
    missing = tuple(level for level in levels if level not in bests.index)
    sums = bests.reindex(levels).astype("float64").sum(skipna=False)
    total_s, speed = selection.plain(sums["time_s"].round(3)), selection.plain(sums["bbbv_per_s"])
    return Total(total_s, beginner, missing, speed)


def record_history(
    runs: pd.DataFrame,
    level: str | None = None,
    metric: str = "time_s",
    *,
    all_wins: bool = False,
    dateless: bool = False,
) -> pd.DataFrame:
    """The wins that set a record, oldest first, with `win_number` and the `gain` on the record before.

    Wins are numbered as in `rolling_form`. With `dateless`, those with no believable date are kept too,
    last and with a null one, so that the last row is always the best.
    """
    runs, column = selection.with_metric(runs, metric)
    wins = selection.on_level(selection.wins(runs, all_wins=all_wins), level)
    wins = (selection.dateless_last(wins) if dateless else selection.in_order(wins)).reset_index(drop=True)
    sign = -1 if column.better == "higher" else 1
    scores = pd.Series(sign * selection.values(wins, column.name)).dropna()
    new = scores[~(scores >= scores.cummin().shift())]
    keys = list(dict.fromkeys(("id", "level", "started_at", column.name, "time_s", "bbbv")))
    return (
        wins.loc[new.index, keys]
        .assign(win_number=new.index + 1, gain=-new.diff().round(9))
        .reset_index(drop=True)
    )


def best_per_bbbv(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False, metric: str = "time_s"
) -> pd.DataFrame:
    """A row per 3BV that has been won: the best win there by `metric`, and the number of wins."""
    runs, column = selection.with_metric(runs, metric)
    wins = selection.on_level(selection.wins(runs, all_wins=all_wins), level).dropna(subset="bbbv")
    order = {"bbbv": True, column.name: column.better != "higher", "time_s": True, "started_at": True}
    best = wins.dropna(subset=column.name).sort_values(list(order), ascending=list(order.values()))
    keys = dict.fromkeys(("level", "bbbv", "time_s", "bbbv_per_s", "id", "started_at", column.name))
    best = best.drop_duplicates("bbbv")[list(keys)]
    return best.assign(wins=best["bbbv"].map(wins["bbbv"].value_counts())).reset_index(drop=True)
