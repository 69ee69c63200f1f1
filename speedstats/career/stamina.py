"""Sittings, and how times change within them."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.intervals import Estimate, is_sure, mean_change
from speedstats.career.skill import board_adjusted
from speedstats.filters import filters_of

GAP = pd.Timedelta(minutes=30)
WARM_MIN, TIRED_MIN = 10, 60
_LEAST_SITTINGS = 8
_LEAST_EFFECT = 0.01


@dataclass(frozen=True)
class SittingEffects:
    """Board-adjusted time against minutes 10 to 60 of the same sitting; +0.05 is 5% slower."""

    sittings: int
    warm_up: Estimate | None
    """In the first 10 minutes."""
    fatigue: Estimate | None
    """After the first hour."""


def matters(effect: Estimate | None) -> bool:
    """Whether it is sure, and large enough for a player to feel."""
    return effect is not None and is_sure(effect) and abs(effect.value) >= _LEAST_EFFECT


def _seated(runs: pd.DataFrame) -> pd.DataFrame:
    """Each dated game, with its sitting's number and its minute in that sitting."""
    games = selection.own(runs)
    if "stamp_step_s" in games:  # a date with no time of day places no game in a sitting
        games = games.loc[~(selection.values(games, "stamp_step_s") > 60)]
    games = selection.in_order(games[["id", "started_at", "time_s", "result"]].dropna(subset="started_at"))
    start = games["started_at"]
    end = start + pd.to_timedelta(games["time_s"].clip(upper=86400), unit="s")
    sitting = (~(start - end.cummax().shift() <= GAP)).cumsum()
    minute = (start - start.groupby(sitting).transform("first")).dt.total_seconds() / 60
    return games.assign(ended_at=end, sitting=sitting, minute=minute)


def sittings(runs: pd.DataFrame) -> pd.DataFrame:
    """A row per sitting, games with no gap over 30 minutes: `started_at`, `minutes`, `games` and `wins`."""
    games = _seated(runs)
    table = (
        games.assign(won=games["result"] == "won")
        .groupby("sitting")
        .agg(
            started_at=("started_at", "first"),
            ended_at=("ended_at", "max"),
            games=("id", "size"),
            wins=("won", "sum"),
        )
    )
    table.insert(1, "minutes", (table.pop("ended_at") - table["started_at"]).dt.total_seconds() / 60)
    return table.reset_index(drop=True)


def latest_sitting(runs: pd.DataFrame) -> pd.DataFrame:
    """Its games, under their index in `runs`: `id`, `started_at`, `ended_at`, `time_s` and `result`."""
    games = _seated(runs)
    return games.loc[games["sitting"].eq(games["sitting"].max())]


def sitting_effects(
    runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False
) -> SittingEffects:
    """Warm-up and fatigue. A sitting is compared with itself, style by style, so good days cancel out."""
    wins = board_adjusted(runs, level, all_wins=all_wins)
    wins = wins[["id", "adjusted_s"]].assign(style=selection.styles(wins))
    wins = wins.merge(_seated(runs)[["id", "sitting", "minute"]], on="id")
    phase = np.digitize(selection.values(wins, "minute"), (WARM_MIN, TIRED_MIN))
    logs = pd.Series(np.log(selection.values(wins, "adjusted_s")), wins.index)
    means = logs.groupby([wins["sitting"], wins["style"], phase]).mean().unstack().reindex(columns=[0, 1, 2])

    def against_middle(column: int) -> Estimate | None:
        differences = (means[column] - means[1]).groupby(level=0).mean().dropna().to_numpy(np.float64)
        return mean_change(differences) if len(differences) >= _LEAST_SITTINGS else None

    count = wins["sitting"].nunique()
    if filters_of(runs).by_time:
        return SittingEffects(count, None, None)
    return SittingEffects(count, against_middle(0), against_middle(2))
