"""Since when a player has been as fast as now, and what came before, in sentences."""

from collections.abc import Callable
from datetime import date, timedelta

from speedstats.career.intervals import Estimate
from speedstats.career.trend import LEAST_STEP, Stage, Trend
from speedstats.career.turns import LONG_BREAK, StyleChange, Turns
from speedstats.language import N_, _, ngettext
from speedstats.ui.numbers import day, number, percent, sentences

_MONTHS = (
    *(N_("January"), N_("February"), N_("March"), N_("April"), N_("May"), N_("June"), N_("July")),
    *(N_("August"), N_("September"), N_("October"), N_("November"), N_("December")),
)
_TOLD_IN_DAYS = timedelta(days=62)
_FEW_DAYS = 5


def _month(when: date) -> str:
    return _("{month} {year}").format(month=_(_MONTHS[when.month - 1]), year=when.year)


def _about(time_s: float) -> str:
    return number(time_s, 2 if time_s < 10 else 1 if time_s < 100 else 0)


def _told(text: str, stage: Stage) -> str:
    """In months, or for a short stage in days."""
    dates = {}
    if stage.since and stage.until:
        name: Callable[[date], str] = day if stage.until - stage.since < _TOLD_IN_DAYS else _month
        dates = {"since": name(stage.since), "until": name(stage.until)}
    return text.format(time=_about(stage.usual_s), wins=number(stage.wins, 0), **dates)


def story(trend: Trend, *, brief: bool = False) -> str:
    """It is empty where the wins tell nothing. A `brief` one has only the last two stages."""
    if not trend.is_known:
        return _lean(trend)
    *earlier, now = trend.stages
    lines = [{"improving": _("You got faster."), "slowing": _("You got slower.")}.get(trend.verdict)]
    if not now.until:
        lines.append(_told(_("You have been at about {time} s for your last {wins} wins."), now))
    elif date.today() - now.until > LONG_BREAK.item():
        lines.append(_told(_("You were at about {time} s from {since} to {until}."), now))
    else:
        lines.append(_told(_("You have been at about {time} s since {since}."), now))
    if earlier:
        lines.append(_told(_("Before that, it was about {time} s."), earlier[-1]))
    if len(earlier) > 1 and not brief:
        first, best = earlier[0], min(earlier, key=lambda stage: stage.usual_s)
        if best is not earlier[-1] and best.since and best.usual_s < now.usual_s * (1 - LEAST_STEP):
            lines.append(_told(_("You were fastest from {since} to {until}, at about {time} s."), best))
        if first is not best:
            text = _("At the start, up to {until}, it was about {time} s.")
            lines.append(_told(text if first.until else _("At the start, it was about {time} s."), first))
    return sentences(*lines)


def _lean(trend: Trend) -> str:
    if not (trend.leans and trend.change):
        return ""
    text = _("Your time rose by about {change} in your last {wins} wins, but that may be chance.")
    if trend.change.value < 0:
        text = _("Your time fell by about {change} in your last {wins} wins, but that may be chance.")
    few = None
    if trend.days and trend.days < _FEW_DAYS:
        few = ngettext(
            "This is from only {days} day of play.", "This is from only {days} days of play.", trend.days
        ).format(days=trend.days)
    return sentences(text.format(wins=number(trend.games, 0), change=percent(abs(trend.change.value))), few)


def turns_told(turns: Turns) -> str:
    """The longest break and the change of style, the later one first."""
    lines = []
    if gap := max(turns.breaks, key=lambda gap: gap.until - gap.since, default=None):
        text = _("You took a break from this level between {since} and {until}.")
        lines.append((gap.since, text.format(since=_month(gap.since), until=_month(gap.until))))
    if change := turns.style_change:
        lines.append((change.since, _style_change(change)))
    return sentences(*(line for _when, line in sorted(lines, reverse=True)))


def _style_change(change: StyleChange) -> str:
    told = {"before": change.before, "month": _month(change.since), "time": _about(change.usual_before_s)}
    if change.left_on:
        text = _("From {since} to {month} you played mostly {before}, at about {time} s.")
        return text.format(since=_month(change.left_on), **told)
    text = _("You changed from {before} to {after} in {month}. With {before}, your usual time was {time} s.")
    return text.format(after=change.after, **told)


def ends(change: Estimate) -> dict[str, str]:
    return {key: percent(value, 1, signed=True) for key, value in vars(change).items()}


def interval(trend: Trend) -> str:
    if not trend.change:
        return ""
    text = _("From the first half of your wins to the second, your time changed by about {value}.")
    if len(trend.stages) > 1:
        text = _("From the stage before to the latest one, your time changed by about {value}.")
    return sentences(text, _("We are 95% sure it is from {low} to {high}.")).format(**ends(trend.change))


def explained(*intervals: str, apart: bool) -> str:
    if not any(intervals):
        return ""
    return sentences(
        _("We adjust every time to a board of your usual 3BV, so easy boards do not help."),
        _("We keep wins with flags (FL) and without flags (NF) apart.") if apart else None,
        _("A new stage starts where your time clearly changed, by {step} or more.").format(
            step=percent(LEAST_STEP)
        ),
        *intervals,
    )
