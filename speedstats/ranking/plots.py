"""Plots of a standing: the field with you in it, and your rank over your career."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator

from speedstats.career.captions import off_scale
from speedstats.errors import UsageError
from speedstats.filters import filters_of
from speedstats.language import _, message, ngettext
from speedstats.ranking.places import Field, Place
from speedstats.ranking.standing import Standing, rank_history
from speedstats.ranking.table import Ranking
from speedstats.ranking.text import place_text, score_name
from speedstats.ui import plots
from speedstats.ui.dots import limits
from speedstats.ui.numbers import number, seconds
from speedstats.ui.scope_text import only

if TYPE_CHECKING:
    import pandas as pd

_MOST_BARS, _MOST_MARKED_ROWS, _MOST_LINE_POINTS = 60, 60, 800
_LOG_FROM = 30  # times between the best and the worst rank, beyond which the top would be squeezed flat


def plot_rank(standing: Standing, runs: pd.DataFrame | None = None, *, beginner: str = "8x8") -> Figure:
    """The field with you in it and, given your runs, your rank over your career below."""
    if runs is None:
        return plot_field(standing)
    above, below = plots.panels(2.6, 2.6)
    plot_field(standing, ax=above)
    return plot_rank_history(standing.ranking, runs, beginner=beginner, names=standing.own_names, ax=below)


def plot_field(standing: Standing, *, ax: Axes | None = None) -> Figure:
    """How a ranking's times are spread, with yours marked. A sparse table is drawn as rank against time."""
    if not isinstance(standing, Standing):
        raise UsageError(
            message("{kind} is not a standing", kind=type(standing).__name__),
            message("give what `rank` returns"),
        )
    ax, ranking = plots.panel(ax), standing.ranking
    # Without a total, the longest level that has a time; without any, the field alone.
    key = "total" if standing.overall else next(reversed(standing.levels), ranking.main)
    place, field = standing.overall or standing.levels.get(key), Field(ranking, key, standing.own_rows)
    if not field.size:
        return plots.nothing(ax, _("The other players"), _("The table has no other player."))
    low, high = limits(field.times, field.times[0], *([place.time_s] if place else []))
    curve = ranking.sparse and key == ranking.main
    if curve:
        _draw_curve(ax, field, place)
    else:
        _draw_bars(ax, field, place, high)
    # Room for the whole of the first bar, but none below zero.
    ax.set_xlim(max(min(low, ax.dataLim.x0), 0), high)
    score = score_name(key)
    plots.label_axes(ax, _("{level} (s)").format(level=score), _("Rank") if curve else _("Players"))
    if place is None:
        title = _("The other players. You have no time here.")
    else:
        title = _("{level}: your rank is {place}").format(level=score, place=place_text(place))
        you = _("You, {time} s").format(time=seconds(place.time_s))
        ax.axvline(place.time_s, color=plots.VERMILION, lw=1.8, label=you)
    if ranking.sparse:
        n = len(field.times)
        about = ngettext("the table shows only {n:,} player", "the table shows only {n:,} players", n).format(
            n=n
        )
    else:
        about = _("the middle player has {time} s").format(time=number(float(np.median(field.times))))
    return plots.finish(ax, title, (ranking.title, about, off_scale(field.times, low, high)))


def _draw_bars(ax: Axes, field: Field, place: Place | None, high: float) -> None:
    times = field.times[field.times <= high]
    bars = min(max(round(2 * math.sqrt(len(times))), 4), _MOST_BARS)
    # Whole hundredths, as times have, or some bars would catch more of them than others.
    width = max(math.ceil((times[-1] - times[0]) / bars * 100), math.ceil(times[0]), 1) / 100
    # An edge at your time, so that each bar is wholly ahead of you or not.
    edge = place.time_s if place else times[0]
    steps, counts = np.unique(np.floor(((times - edge) / width).round(6)), return_counts=True)
    slower = _("Equal or slower") if place else None
    groups = (steps < 0, plots.BLUE, _("Faster")), (steps >= 0, plots.SKY, slower)
    for group, colour, label in groups:
        if group.any():
            lefts = edge + steps[group] * width
            ax.bar(lefts, counts[group], width, align="edge", color=colour, ec="white", lw=0.5, label=label)
    ax.yaxis.set_major_locator(MaxNLocator(6, integer=True))
    ax.yaxis.set_major_formatter("{x:,.0f}")


def _draw_curve(ax: Axes, field: Field, place: Place | None) -> None:
    # The estimate is a straight line between rows, which takes many points on a log scale.
    ranks = np.geomspace(field.ranks[0], field.ranks[-1], _MOST_LINE_POINTS)
    if few := len(field.times) <= _MOST_MARKED_ROWS:
        ranks = np.union1d(ranks, field.ranks)
    ax.plot(np.interp(ranks, field.ranks, field.times), ranks, color=plots.SKY, lw=1.8, label=_("Estimate"))
    if few:
        ax.plot(field.times, field.ranks, "o", color=plots.BLUE, ms=4.5, label=_("In the table"))
    if place:
        ax.plot(place.time_s, place.rank, "o", color=plots.VERMILION, ms=8, mec="white", zorder=4)
    _rank_axis(ax, 1, field.size + 1)


def _rank_axis(ax: Axes, best: float, worst: float) -> None:
    """First place is up."""
    if worst / best >= _LOG_FROM:
        ax.set_yscale("log")
        ax.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if worst / best < 500 else (1,)))
        ax.yaxis.set_minor_locator(NullLocator())
        ax.set_ylim(worst * 1.3, best / 1.3)
    else:
        margin = max(0.06 * (worst - best), 0.6)
        ticks = MaxNLocator(6, integer=True, min_n_ticks=1).tick_values(best - margin, worst + margin)
        ax.set_yticks(np.unique(np.maximum(ticks, 1)))
        ax.set_ylim(worst + margin, best - margin)
    ax.yaxis.set_major_formatter("{x:,.0f}")


def plot_rank_history(
    ranking: Ranking,
    runs: pd.DataFrame,
    *,
    beginner: str = "8x8",
    names: Iterable[str] = (),
    ax: Axes | None = None,
) -> Figure:
    """Where each of your records would have put you in the table as it stands now."""
    from speedstats.career.plots import along_dates  # it loads pandas, which the field alone does without

    if not isinstance(ranking, Ranking):
        raise UsageError(
            message("{kind} is not a ranking", kind=type(ranking).__name__),
            message("give what `read_ranking` returns"),
        )
    ax, history = plots.panel(ax), rank_history(ranking, runs, beginner=beginner, names=names)
    title = _("Your estimated rank over time") if ranking.sparse else _("Your rank over time")
    if not len(history):
        text = _("You need a dated win on {level} that the ranking accepts.")
        if ranking.main == "total":
            text = _("On each of the three levels, you need a dated win that the ranking accepts.")
        return plots.nothing(ax, title, text.format(level=score_name(ranking.main)))
    x = along_dates(ax, history["started_at"].to_numpy())
    filters = filters_of(runs)
    ranks = history["rank"].to_numpy()
    ax.step(x, ranks, where="post", color=plots.MUTED, lw=1.4)
    for level, colour, marker in (
        ("beginner", plots.GREEN, "^"),
        ("intermediate", plots.ORANGE, "s"),
        ("expert", plots.BLUE, "o"),
    ):
        if (at := (history["level"] == level).to_numpy()).any():
            label = (
                score_name(level)
                if filters.partial
                else _("New {level} best").format(level=score_name(level))
            )
            ax.plot(x[at], ranks[at], marker, color=colour, ms=6, mec="white", mew=0.5, label=label)
    _rank_axis(ax, ranks.min(), ranks.max())
    style = {"xycoords": ax.get_yaxis_transform(), "va": "center", "fontweight": "bold"}
    plots.write(ax, number(int(ranks[-1]), 0), (1, ranks[-1]), (1, 0), color=plots.VERMILION, **style)
    plots.label_axes(ax, _("Date"), _("Rank"))
    against = _("compared with {table} as it is now").format(table=ranking.title)
    bests = ngettext("{n:,} new best", "{n:,} new bests", len(history)).format(n=len(history))
    return plots.finish(ax, title, (only(filters), against, None if filters.partial else bests))
