"""Replay, measure and improve timed Minesweeper games.

Only the names in `__all__` are public. Each loads on first use, so that importing the package,
or asking the command for help, loads neither pandas nor matplotlib.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from speedstats._version import __version__

if TYPE_CHECKING:
    from speedstats.analysis import Analysis, analyze, analyze_board
    from speedstats.career import (
        averages,
        backtest_record_chance,
        barriers,
        best_per_bbbv,
        best_total,
        bests,
        board_adjusted,
        findings,
        one_five_career,
        progress,
        record_chance,
        record_history,
        rolling_form,
        sitting_effects,
        sittings,
        speed_split,
        trend,
        win_rate,
    )
    from speedstats.errors import SpeedstatsError
    from speedstats.formats import convert, read, read_all, read_board, write
    from speedstats.game import Board, Events, EventType, Game, Run, deal
    from speedstats.library import ImportSummary, Library
    from speedstats.metrics import COLUMNS
    from speedstats.plots import (
        plot_best_grid,
        plot_calendar,
        plot_distributions,
        plot_levels,
        plot_one_five,
        plot_pace,
        plot_path,
        plot_progress,
        plot_run,
        plot_time_vs_bbbv,
        save_plot,
    )
    from speedstats.samples import copy_notebooks, sample_library, sample_run
    from speedstats.web.report import report
else:
    # Lowest layer first, so that a name loads no more than it needs.
    _PACKAGES = (
        "errors",
        "game",
        "metrics",
        "formats",
        "analysis",
        "library",
        "samples",
        "career",
        "plots",
        "web.report",
    )

    def __getattr__(name: str) -> object:
        if name in __all__:
            for package in _PACKAGES:
                module = import_module(f"speedstats.{package}")
                if name in getattr(module, "__all__", vars(module)):
                    globals()[name] = getattr(module, name)
                    return globals()[name]
        raise AttributeError(f"module 'speedstats' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted(__all__)


__all__ = [
    "COLUMNS",
    "Analysis",
    "Board",
    "EventType",
    "Events",
    "Game",
    "ImportSummary",
    "Library",
    "Run",
    "SpeedstatsError",
    "__version__",
    "analyze",
    "analyze_board",
    "averages",
    "backtest_record_chance",
    "barriers",
    "best_per_bbbv",
    "best_total",
    "bests",
    "board_adjusted",
    "convert",
    "copy_notebooks",
    "deal",
    "findings",
    "one_five_career",
    "plot_best_grid",
    "plot_calendar",
    "plot_distributions",
    "plot_levels",
    "plot_one_five",
    "plot_pace",
    "plot_path",
    "plot_progress",
    "plot_run",
    "plot_time_vs_bbbv",
    "progress",
    "read",
    "read_all",
    "read_board",
    "record_chance",
    "record_history",
    "report",
    "rolling_form",
    "sample_library",
    "sample_run",
    "save_plot",
    "sitting_effects",
    "sittings",
    "speed_split",
    "trend",
    "win_rate",
    "write",
]
