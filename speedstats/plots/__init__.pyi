# Loaded on first use: the plots of a career need pandas, which the picture of one run should not wait for.
from .activity import plot_calendar as plot_calendar
from .field import plot_field as plot_field
from .field import plot_rank as plot_rank
from .field import plot_rank_history as plot_rank_history
from .form import plot_distributions as plot_distributions
from .form import plot_levels as plot_levels
from .form import plot_one_five as plot_one_five
from .form import plot_progress as plot_progress
from .luck import plot_best_grid as plot_best_grid
from .luck import plot_time_vs_bbbv as plot_time_vs_bbbv
from .race import plot_comparison as plot_comparison
from .race import plot_race as plot_race
from .race import plot_time_map as plot_time_map
from .run import plot_pace as plot_pace
from .run import plot_path as plot_path
from .run import plot_run as plot_run
from .saving import save_plot as save_plot
