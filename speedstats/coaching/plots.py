"""A profile as one picture: the three factors, and each habit under them beside the others."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from speedstats.coaching import profile_text
from speedstats.coaching.profile_result import FactorCost, Habit, Profile
from speedstats.errors import UsageError
from speedstats.language import _, message
from speedstats.ui import plots
from speedstats.ui.lettering import wrapped
from speedstats.ui.numbers import sentences

# Points from the left edge and the top.
_WIDTH, _MARGIN, _ROW = 500, 24, 18
_YOURS, _THEIRS, _MIDDLE, _REACH = 250, 306, 400, 72
_MOST_SPREADS = 3
_COLOURS = {"worse": plots.VERMILION, "better": plots.GREEN, None: plots.RULE}


def plot_profile(profile: Profile) -> Figure:
    """What `profile` found. A bar shows a factor's seconds, and a dot how far a habit is from the others'."""
    if not isinstance(profile, Profile):
        cause = message("{kind} is not a profile", kind=type(profile).__name__)
        raise UsageError(cause, message("give what profile() returns"))
    if profile.why_none:
        return plots.nothing(plots.panel(None), profile_text.title(profile), profile_text.headline(profile))
    figure = plots.Picture(facecolor="white")
    ax = figure.add_axes((0, 0, 1, 1))
    ax.set_axis_off()
    y = _lines(ax, profile_text.title(profile), 16, 18, plots.INK, "bold")
    y = _lines(ax, profile_text.headline(profile), y + 4, 12, plots.INK)
    y = _lines(ax, profile_text.basis(profile), y + 3, 9, plots.MUTED) + 20
    for x, text in zip((_YOURS, _THEIRS), profile_text.heads(profile), strict=True):
        plots.write(ax, text, (x, y), ha="right", va="center")
    plots.write(ax, _("worse"), (_MIDDLE - _REACH, y), va="center", color=plots.VERMILION)
    plots.write(ax, profile_text.heads(profile)[1], (_MIDDLE, y), ha="center", va="center")
    plots.write(ax, _("better"), (_MIDDLE + _REACH, y), ha="right", va="center", color=plots.GREEN)
    most_s = max(abs(end) for one in profile.factors for end in (one.cost_s.low, one.cost_s.high)) or 1
    y += 10
    for one, part in zip(profile.factors, profile_text.parts(profile), strict=True):
        y = _factor(ax, one, part, y, most_s) + 8
    key = _("A grey band shows how much players usually differ. A grey dot is no clear difference.")
    y = _lines(ax, sentences(key, profile_text.caution()), y, 7.5, plots.MUTED)
    credit = profile.others.credit
    whose = credit and _("Other players: {source}").format(source=profile_text.credit_name(credit))
    y = _lines(ax, " · ".join(filter(None, ["speedstats", whose])), y + 2, 7.5, plots.BLUE) + 16
    ax.set(xlim=(0, _WIDTH), ylim=(y, 0))
    figure.set_size_inches(_WIDTH / 72, y / 72)
    return figure


def _lines(ax: Axes, text: str, y: float, size: float, colour: str, weight: str = "normal") -> float:
    """Write a paragraph down from `y`, and say where it ends."""
    for line in wrapped(text, _WIDTH - 2 * _MARGIN, size, weight):
        y += 1.35 * size
        plots.write(ax, line, (_MARGIN, y), fontsize=size, color=colour, fontweight=weight)
    return y + 0.3 * size


def _factor(ax: Axes, one: FactorCost, part: profile_text.Part, top: float, most_s: float) -> float:
    colour, y = _COLOURS[one.verdict], top + 15
    ax.add_patch(Rectangle((_MARGIN - 8, top), _WIDTH - 2 * _MARGIN + 16, 30, color=colour, alpha=0.13, lw=0))
    ink = colour if one.verdict else plots.INK
    plots.write(ax, part.heading, (_MARGIN, y), va="center", fontsize=13, fontweight="bold", color=ink)
    value, low, high = (-_REACH * s / most_s for s in (one.cost_s.value, one.cost_s.low, one.cost_s.high))
    ax.add_patch(Rectangle((_MIDDLE, y - 7), value, 14, color=colour, lw=0))
    ax.plot([_MIDDLE + low, _MIDDLE + high], [y, y], color=plots.INK, lw=0.8)
    y += 9
    for row, habit in zip(part.rows, [None, *one.habits], strict=True):
        y += _ROW
        style: dict[str, Any] = {"va": "center", "fontsize": 10, "color": plots.INK}
        plots.write(ax, row.label, (_MARGIN, y), **style)
        plots.write(ax, row.yours, (_YOURS, y), ha="right", fontweight="bold", **style)
        plots.write(ax, row.theirs, (_THEIRS, y), ha="right", va="center", fontsize=10)
        if habit:
            _dot(ax, habit, y)
    ax.plot([_MIDDLE, _MIDDLE], [top, y + _ROW / 2], color=plots.MUTED, lw=0.6, zorder=1.5)
    return y + _ROW / 2


def _dot(ax: Axes, habit: Habit, y: float) -> None:
    if habit.behind is None:
        return
    spread, colour = _REACH / _MOST_SPREADS, _COLOURS[habit.verdict]
    ax.add_patch(Rectangle((_MIDDLE - spread, y - 5), 2 * spread, 10, color=plots.FAINT, lw=0))
    x = _MIDDLE - spread * float(np.clip(habit.behind, -_MOST_SPREADS, _MOST_SPREADS))
    marker = "o" if abs(habit.behind) <= _MOST_SPREADS else "<" if habit.behind > 0 else ">"
    ax.plot([_MIDDLE, x], [y, y], color=colour, lw=1.6)
    ax.plot(x, y, marker, color=colour, ms=7)
