"""Tables of runs, typed by hand or simulated."""

import numpy as np
import pandas as pd

from speedstats.library.schema import to_table
from speedstats.library.table import with_pandas_types

START = pd.Timestamp("2025-03-01 12:00")
_TYPES = with_pandas_types(to_table([]).drop_columns("commit")).to_pandas().dtypes


def after(**offsets):
    ((unit, amounts),) = offsets.items()
    return START + pd.to_timedelta(np.asarray(amounts, float), unit=unit)


def runs_of(times, **columns):
    """Rankable expert wins of 3BV 150, a day apart, with the library's own column types."""
    count = len(times)
    usual = {
        "id": [f"g{n}" for n in range(count)],
        "started_at": after(days=range(count)),
        "time_s": times,
        **{"level": "expert", "result": "won", "rankable": True, "bbbv": 150, "play_style": "FL"},
        **{"logs_every_game": False, "in_history": False, "counted": True},
    }
    return pd.DataFrame(dict.fromkeys(_TYPES.index) | usual | columns).astype(_TYPES)


def simulated(seed, count=500, *, gain=0.0, noise=0.12, mood=0.0, per_day=10):
    """Times, 3BVs and dates. Days vary in length, and each shifts its log times by a normal `mood`."""
    rng = np.random.default_rng(seed)
    day = np.cumsum(rng.random(count) < 1 / per_day)
    bbbv = np.maximum(rng.normal(170, 20, count).round(), 100)
    skill = np.linspace(0, np.log1p(-gain), count) + rng.normal(0, mood, day[-1] + 1)[day]
    times = 60 * (bbbv / 170) ** 0.65 * np.exp(skill + rng.normal(0, noise, count))
    seconds = (day + np.arange(count) / count / 4) * 86_400
    return times, bbbv, START.to_datetime64() + (seconds * 1e6).astype("timedelta64[us]")


def simulated_runs(seed, count=500, **options):
    times, bbbv, dates = simulated(seed, count, **options)
    return runs_of(times, bbbv=bbbv, started_at=dates)


def career(*stages):
    """Each stage is its first day, its days, its usual time and perhaps its style. A day has three wins."""
    rng, parts = np.random.default_rng(0), []
    for start, days, usual, *style in stages:
        dates = pd.date_range(start, periods=days).repeat(3) + pd.Timedelta(hours=20)
        luck = rng.normal(0, 0.02, days).repeat(3) + rng.normal(0, 0.06, 3 * days)
        parts.append((usual * np.exp(luck), dates, [*style, "FL"][:1] * len(dates)))
    times, dates, styles = map(np.concatenate, zip(*parts, strict=True))
    return runs_of(times, started_at=dates, play_style=styles)


def two_styles(seed, flags, *, fl_gain=0.0, nf_gain=0.0):
    """A player who is half as slow again with flags, and uses them in the games that `flags` marks."""
    times, bbbv, dates = simulated(seed, len(flags), mood=0.02)
    gains = np.log1p(-np.where(flags, fl_gain, nf_gain)) * np.linspace(0, 1, len(flags))
    times = times * np.where(flags, 1.5, 1) * np.exp(gains)
    return runs_of(times, bbbv=bbbv, started_at=dates, play_style=np.where(flags, "FL", "NF"))
