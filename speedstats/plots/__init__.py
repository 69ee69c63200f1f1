"""Data in, matplotlib `Figure` out. Nothing here uses pyplot, needs a display or changes `rcParams`."""

from importlib import import_module
from typing import TYPE_CHECKING

from speedstats.plots.run import plot_pace, plot_path, plot_run
from speedstats.plots.saving import save_plot

if TYPE_CHECKING:
    from speedstats.plots.activity import plot_calendar
    from speedstats.plots.form import plot_distributions, plot_levels, plot_one_five, plot_progress
    from speedstats.plots.luck import plot_best_grid, plot_time_vs_bbbv
else:

    def __getattr__(name: str) -> object:
        # The plots of a career need pandas, which the picture of one run should not wait for.
        if name in __all__:
            for module in ("form", "luck", "activity"):
                if plot := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return plot
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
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
    "save_plot",
]
