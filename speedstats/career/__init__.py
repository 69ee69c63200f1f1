"""Bests, form and trends: plain functions over the table that `Library.runs` gives."""

from speedstats.career.chance import backtest_record_chance, record_chance
from speedstats.career.form import averages, barriers, rolling_form, win_rate
from speedstats.career.overview import progress
from speedstats.career.records import best_per_bbbv, best_total, bests, record_history
from speedstats.career.skill import board_adjusted, speed_split, trend
from speedstats.career.stamina import sitting_effects, sittings
from speedstats.career.technique import one_five_career

__all__ = [
    "averages",
    "backtest_record_chance",
    "barriers",
    "best_per_bbbv",
    "best_total",
    "bests",
    "board_adjusted",
    "one_five_career",
    "progress",
    "record_chance",
    "record_history",
    "rolling_form",
    "sitting_effects",
    "sittings",
    "speed_split",
    "trend",
    "win_rate",
]
