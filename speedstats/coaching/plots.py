"""A profile as one picture, and one heading over a career."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator, DateFormatter
from matplotlib.figure import Figure

from speedstats.analysis.headings import HEADINGS
from speedstats.career.bests_text import level_and_style
from speedstats.coaching import profile_text
from speedstats.coaching.changes import course
from speedstats.coaching.results import Profile
from speedstats.coaching.trainings import checked_heading
from speedstats.errors import UsageError
from speedstats.language import _, message
from speedstats.library import Library
from speedstats.replay import account_text
from speedstats.replay.plots import draw_gaps
from speedstats.replay.text import with_seconds
from speedstats.ui import plots
from speedstats.ui.numbers import number, sentences
from speedstats.workers import OnProgress

_COLOURS = {"moves": plots.SKY, "wasted": plots.ORANGE, "pauses": plots.MINT, "start": plots.RULE}
_LABELLED_SHARE = 0.055


def plot_profile(profile: Profile) -> Figure:
    """Your time as a bar beside the other side's, and what each factor adds to the gap."""
    if not isinstance(profile, Profile):
        cause = message("{kind} is not a profile", kind=type(profile).__name__)
        raise UsageError(cause, message("give what profile() returns"))
    if not (profile.factors and profile.level):
        return plots.nothing(plots.panel(None), _("Where your time goes"), profile_text.headline(profile))
    figure = plots.Picture(figsize=(7.2, 4.9), facecolor="white")
    bars, gaps = (
        plots.panel(figure.add_axes(box)) for box in ((0.04, 0.51, 0.92, 0.27), (0.04, 0.1, 0.92, 0.38))
    )
    left = [0.0, 0.0]
    for share, times in profile.shares_s.items():
        label = account_text.share_name(share)
        drawn = bars.barh((0, 1), times, 0.52, left, color=_COLOURS[share], edgecolor="white", label=label)
        numbers = [number(s, 1) if s > _LABELLED_SHARE * (profile.game_s or 0) else "" for s in times]
        bars.bar_label(drawn, numbers, label_type="center", color=plots.INK, fontsize=9.5)
        left = [before + time_s for before, time_s in zip(left, times, strict=True)]
    totals = profile.game_s, profile.others.game_s
    for row, (side, time_s) in enumerate(zip(profile_text.sides(profile), totals, strict=True)):
        label = f"{side}  {with_seconds(number(time_s))}"
        plots.write(bars, label, (0, row - 0.26), (0, 4), color=plots.INK, fontsize=11, fontweight="bold")
    bars.set(xlim=(0, max(left)), ylim=(1.3, -0.75), xticks=[], yticks=[])
    draw_gaps(gaps, [one.difference for one in profile.factors])
    gaps.set_xticks([])
    for ax in (bars, gaps):
        plots.bare(ax)
    credit = profile.others.credit
    whose = credit and _("Other players: {source}").format(source=profile_text.credit_name(credit))
    footer = " · ".join(filter(None, ["speedstats", level_and_style(profile.level, profile.style), whose]))
    plots.write(gaps, footer, (0, 0), (0, -22), xycoords="axes fraction", fontsize=8)
    return plots.finish(bars, profile_text.headline(profile), [sentences(*profile_text.causes(profile)[:1])])


def plot_heading(
    heading: str,
    library: Library | None = None,
    level: str | None = None,
    *,
    runs: pd.DataFrame | None = None,
    ax: Axes | None = None,
    progress: OnProgress | None = None,
) -> Figure:
    """One heading of the profile, such as `"wasted_chord"`, in each replayed win of a level and style."""
    return draw_course(heading, course(heading, library, level, runs=runs, progress=progress), ax)


def draw_course(heading: str, wins: pd.DataFrame, ax: Axes | None = None) -> Figure:
    ax, heading = plots.panel(ax), checked_heading(heading, HEADINGS)
    if wins["value"].isna().all():
        return plots.nothing(
            ax, account_text.name(heading), _("No dated win with a replay shows this figure.")
        )
    ax.plot(wins["started_at"], wins["value"], ".", color=plots.SKY, alpha=0.35, mew=0, label=_("One win"))
    ax.plot(wins["started_at"], wins["mean"], color=plots.BLUE, lw=2, label=_("Mean of the last 50"))
    ax.xaxis.set_major_locator(AutoDateLocator(minticks=2, maxticks=7))  # type: ignore[no-untyped-call]
    ax.xaxis.set_major_formatter(DateFormatter("%Y-%m-%d"))  # type: ignore[no-untyped-call]
    ax.set_ylim(0, max(1.15 * wins["value"].quantile(0.98), 1.05 * wins["mean"].max(), 0.01))
    units = {"cases": _("Number in a game"), "seconds": _("Seconds in a game"), "each": _("Seconds for each")}
    plots.label_axes(ax, "", units[HEADINGS[heading].unit])
    return plots.finish(
        ax, account_text.name(heading), [level_and_style(*wins.iloc[0][["level", "play_style"]])]
    )
