"""Plots of form over a career."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, ConciseDateFormatter, date2num
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from speedstats.career import record_history, rolling_form, selection
from speedstats.career.form import default_window
from speedstats.career.selection import Floats
from speedstats.career.technique import flagging_wins, habit, known_saving_ms
from speedstats.errors import UsageError, quoted
from speedstats.language import N_, _, message
from speedstats.metrics import Column
from speedstats.plots import captions, dots, look
from speedstats.wording.names import column_label
from speedstats.wording.numbers import number, percent, seconds

_MOST_LINE_POINTS = 800
_MOST_PERIODS = 12
# Dates are written in digits, which read alike in every language.
_PERIODS = (
    ("D", N_("Day (wins)"), "%m-%d\n%Y"),
    ("W", N_("Week (wins)"), "%m-%d\n%Y"),
    ("M", N_("Month (wins)"), "%Y-%m"),
    ("Q", N_("3 months (wins)"), "%Y-%m"),
)
_DATE_TICKS = {
    "formats": ["%Y", "%Y-%m", "%m-%d", "%H:%M", "%H:%M", "%H:%M:%S"],
    "zero_formats": ["", "%Y-%m", "%m-%d", "%m-%d", "%H:%M", "%H:%M:%S"],
    "offset_formats": ["", "", "%Y", "%Y-%m-%d", "%Y-%m-%d", "%Y-%m-%d"],
}
# Picking rows costs more with every column.
_COLUMNS = ("id", "level", "width", "height", "mines", "result", "rankable", "time_s", "bbbv", "started_at")


def plot_levels(
    runs: pd.DataFrame, *, metric: str = "time_s", by: str = "date", all_wins: bool = False
) -> Figure:
    """`plot_progress` for each level played, one under another."""
    runs = _narrowed(runs, selection.metric_column(metric))
    levels = selection.levels_played(runs)
    if len(levels) < 2:
        return plot_progress(runs, next(iter(levels), None), metric=metric, by=by, all_wins=all_wins)
    axes = look.panels(*[2.1] * len(levels))
    for level, ax in zip(levels, axes, strict=True):
        plot_progress(runs, level, metric=metric, by=by, all_wins=all_wins, ax=ax)
    return look.figure_of(axes[0])


def plot_progress(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    metric: str = "time_s",
    by: str = "date",
    all_wins: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """A metric by `date` or by `game`: each win, the rolling median and quartiles, and the record."""
    column, ax = selection.metric_column(metric), look.panel(ax)
    runs = _narrowed(runs, column)
    wins = captions.counted_wins(runs, level, all_wins)
    title = captions.titled(column_label(column), wins, level)
    _check_by(by)
    form = rolling_form(wins, level, column.name, all_wins=all_wins)
    if not len(form):
        return look.nothing(
            ax, title, captions.why_empty(runs, level, wins, captions.lacking(column_label(column)))
        )
    x, by_date = across(ax, form, by)
    y, median = selection.values(form, "value"), selection.values(form, "median")
    thinned = dots.scatter(ax, x, y, look.SKY, _("Win"))
    _band(ax, x, form)
    keep = list(median[~np.isnan(median)][-1:])
    known = selection.values(wins, column.name)
    known, best = known[~np.isnan(known)], None
    if column.better:
        records = record_history(wins, level, column.name, all_wins=all_wins)
        at = np.searchsorted(form["win_number"], records["win_number"])
        _record_steps(ax, x[at], y[at], x[-1], column)
        keep.append(y[at[-1]])
        best = _("best {value}").format(
            value=_number(known.min() if column.better == "lower" else known.max(), column)
        )
    beyond = dots.scale(ax, x, y, *keep)
    _label_axes(ax, _("Date") if by_date else _("Win number"), column)
    no_dates = _("dates unknown") if by == "date" and not by_date else None
    notes = (
        captions.win_count(len(form)),
        thinned,
        best,
        beyond,
        captions.undated(len(known) - len(form)),
        no_dates,
    )
    return look.finish(ax, title, notes)


def plot_one_five(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    by: str = "date",
    all_wins: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """The 1.5 clicks in each flagging win, and those of them that open something."""
    ax, wins = look.panel(ax), captions.counted_wins(runs, level, all_wins)
    _check_by(by)
    title = captions.titled(_("1.5 clicks"), wins, level)
    games = flagging_wins(wins, level, all_wins=all_wins)
    if not len(games):
        lacking = _("We need wins with flags to count 1.5 clicks. Import their replays.")
        return look.nothing(ax, title, captions.why_empty(runs, level, wins, lacking))
    x, by_date = across(ax, games.assign(win_number=np.arange(1, len(games) + 1)), by)
    y = selection.values(games, "one_five_clicks")
    thinned = dots.scatter(ax, x, y, look.SKY, _("Win"))
    window, line = default_window(len(games)), dots.spread_out(len(games), _MOST_LINE_POINTS)
    counts = games[["one_five_clicks", "one_five_effective"]].astype("float64")
    done, opening = counts.rolling(window, min_periods=1).mean().to_numpy()[line].T
    if len(games) > 1:
        ax.plot(
            x[line],
            done,
            color=look.BLUE,
            lw=2,
            label=_("Average of the last {n}").format(n=number(window, 0)),
        )
        ax.plot(x[line], opening, "--", color=look.VERMILION, lw=1.4, label=_("Those that open something"))
    beyond = dots.scale(ax, x, y, 0, 1, done.max())
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    look.label_axes(ax, _("Date") if by_date else _("Win number"), _("1.5 clicks per game"))
    saves = None
    if (ms := known_saving_ms(habit(games))) is not None:
        saves = _("{ms} ms faster than two clicks") if ms >= 0 else _("{ms} ms slower than two clicks")
        saves = saves.format(ms=number(abs(ms), 0))
    notes = captions.win_count(len(games)), _("only games with flags"), thinned, beyond, saves
    return look.finish(ax, title, notes)


def plot_distributions(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    metric: str = "time_s",
    all_wins: bool = False,
    ax: Axes | None = None,
) -> Figure:
    """The spread of a metric in each day, week, month, quarter or year, whichever suits the career."""
    column, ax = selection.metric_column(metric), look.panel(ax)
    wins = captions.counted_wins(runs, level, all_wins)
    title = captions.titled(_("{figure}, period by period").format(figure=column_label(column)), wins, level)
    known = wins.dropna(subset=column.name)
    if not len(known):
        return look.nothing(
            ax, title, captions.why_empty(runs, level, wins, captions.lacking(column_label(column)))
        )
    games = selection.in_order(known)
    y = selection.values(games, column.name)
    period, names, kind = _periods(games["started_at"])
    groups = [y[period == index] for index in range(len(names))]
    quartiles = np.array([np.quantile(group, (0.25, 0.5, 0.75)) for group in groups])
    places = np.arange(len(groups))
    # Golden-ratio steps spread the dots evenly and the same way every time.
    x = period + 0.56 * ((0.5 + np.arange(len(y)) * 0.618034) % 1 - 0.5)
    thinned = dots.scatter(ax, x, y, look.SKY, _("Win"))
    q1, median, q3 = quartiles.T
    ax.bar(places, q3 - q1, 0.66, q1, color=look.BLUE, alpha=0.18, label=_("Middle half"), zorder=2.5)
    ax.hlines(median, places - 0.33, places + 0.33, color=look.BLUE, lw=2.2, label=_("Usual"), zorder=3)
    beyond = dots.scale(ax, x, y, *(m for m, group in zip(median, groups, strict=True) if len(group) >= 5))
    margin = max(0.6, (5 - len(groups)) / 2)
    ax.set_xlim(-margin, len(groups) - 1 + margin)
    ax.set_xticks(
        places,
        [f"{name}\n({number(len(g), 0)})" for name, g in zip(names, groups, strict=True)],
        fontsize=8.5,
    )
    _label_axes(ax, kind, column)
    notes = captions.win_count(len(games)), thinned, beyond, captions.undated(len(known) - len(games))
    return look.finish(ax, title, notes)


def _periods(dates: pd.Series) -> tuple[NDArray[Any], list[str], str]:
    """Each game's period as a number, the periods' names, and the label of their axis."""
    most = min(max(len(dates) // 5, 2), _MOST_PERIODS)
    if dates.isna().any():
        parts = np.array_split(np.arange(1, len(dates) + 1), min(most, 6, len(dates)))
        period = np.repeat(np.arange(len(parts)), [len(part) for part in parts])
        return (
            period,
            [f"{number(part[0], 0)}–{number(part[-1], 0)}" for part in parts],
            _("Win numbers (wins)"),
        )
    for code, kind, form in _PERIODS:
        period, spans = pd.factorize(dates.dt.to_period(code))
        if len(spans) <= most:
            return period, list(pd.PeriodIndex(spans).start_time.strftime(form)), _(kind)
    years = dates.dt.year.to_numpy()
    step = -(-(years[-1] - years[0] + 1) // _MOST_PERIODS)
    starts = years[0] + (years - years[0]) // step * step
    period, firsts = pd.factorize(starts)
    return (
        period,
        [str(year) for year in firsts],
        _("Year (wins)") if step == 1 else _("{n} years (wins)").format(n=step),
    )


def _narrowed(runs: pd.DataFrame, column: Column) -> pd.DataFrame:
    return selection.own(runs).filter(list(dict.fromkeys((*_COLUMNS, column.name))))


def _label_axes(ax: Axes, x: str, column: Column) -> None:
    look.label_axes(ax, x, captions.axis_label(column))
    if column.name == "ioe":  # as the tables and sentences show it
        ax.yaxis.set_major_formatter(PercentFormatter(1))


def _check_by(by: str) -> None:
    if by not in ("date", "game"):
        raise UsageError(
            message("a career cannot be drawn by {text}", text=quoted(by)), message("use date or game")
        )


def across(ax: Axes, games: pd.DataFrame, by: str) -> tuple[Floats, bool]:
    """Set up the horizontal axis. Returns each game's place on it, and whether that is its date."""
    by_date = by == "date" and bool(games["started_at"].notna().all())
    if by_date:
        x = np.asarray(date2num(games["started_at"].to_numpy()))  # type: ignore[no-untyped-call]
        # The dates are wall-clock times, which no zone in rcParams may shift.
        locator = AutoDateLocator("UTC", minticks=3, maxticks=10)  # type: ignore[no-untyped-call]
        ax.xaxis.set_major_locator(locator)
        ax.xaxis.set_major_formatter(ConciseDateFormatter(locator, "UTC", **_DATE_TICKS))  # type: ignore[no-untyped-call]
    else:
        x = selection.values(games, "win_number")
        ax.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=(1, 2, 5, 10), min_n_ticks=1))
        ax.xaxis.set_major_formatter("{x:,.0f}")
    margin = 0.02 * (x[-1] - x[0]) or (2 if by_date else 0.9)
    ax.set_xlim(x[0] - margin, x[-1] + margin)
    return x, by_date


def _band(ax: Axes, x: Floats, form: pd.DataFrame) -> None:
    if form["median"].count() < 2:
        return
    line = dots.spread_out(len(x), _MOST_LINE_POINTS)
    q1, median, q3 = (selection.values(form, key)[line] for key in ("q1", "median", "q3"))
    ax.plot(
        x[line],
        median,
        color=look.BLUE,
        lw=1.8,
        label=_("Usual (last {n} wins)").format(n=number(default_window(len(x)), 0)),
        zorder=3,
    )
    ax.fill_between(x[line], q1, q3, color=look.BLUE, alpha=0.18, lw=0, label=_("Middle half"), zorder=2.5)


def _record_steps(ax: Axes, x: Floats, y: Floats, end: float, column: Column) -> None:
    ax.step(
        np.r_[x, end],
        np.r_[y, y[-1]],
        where="post",
        color=look.VERMILION,
        linewidth=1.4,
        marker="o",
        markersize=3.5,
        markevery=slice(len(x)),
        label=_("Record"),
        zorder=4,
    )
    style = {"xycoords": ax.get_yaxis_transform(), "va": "center", "fontweight": "bold"}
    look.write(ax, _number(y[-1], column), (1, y[-1]), (1, 0), color=look.VERMILION, **style)


def _number(value: float, column: Column) -> str:
    if column.name == "ioe":
        return percent(value)
    return seconds(value) if column.name == "time_s" else number(value, 2 if abs(value) < 1000 else 0)
