"""Whether a player is getting faster, in sentences."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.career.intervals import Estimate
from speedstats.career.skill import LEAST_DAYS, LEAST_GAMES, UNCLEAR, Trend, Verdict
from speedstats.language import N_, _, ngettext
from speedstats.ui.numbers import number, percent, sentences

if TYPE_CHECKING:
    from speedstats.career.progress import StyleForm

_RECENT: dict[Verdict, str] = {
    "improving": N_("You are getting faster. Your time fell by about {change} in your last {wins} wins."),
    "slowing": N_("You are getting slower. Your time rose by about {change} in your last {wins} wins."),
    "flat": N_("You are about as fast as you were {wins} wins ago."),
}
_WHOLE: dict[Verdict, str] = {
    "improving": N_("You are faster than at the start. Your time fell by about {change} in {wins} wins."),
    "slowing": N_("You are slower than at the start. Your time rose by about {change} in {wins} wins."),
    "flat": N_("You are about as fast as you were at the start, {wins} wins ago."),
}
# Where the two point opposite ways, each says which stretch it is about, and the second says "but".
_RECENT_TURN: dict[Verdict, str] = {
    "improving": N_("Lately you got faster. Your time fell by about {change} in your last {wins} wins."),
    "slowing": N_("Lately you got slower. Your time rose by about {change} in your last {wins} wins."),
}
_WHOLE_STILL: dict[Verdict, str] = {
    "improving": N_("But over all {wins} wins, your time still fell by about {change}."),
    "slowing": N_("But over all {wins} wins, your time still rose by about {change}."),
}


def verdicts(form: StyleForm) -> list[str]:
    """One for each of its `trends`. The first can stand alone."""
    both = form.trends
    return [_verdict(form, trend, first=trend is both[0]) for trend in both]


def ends(change: Estimate) -> dict[str, str]:
    return {key: percent(value, 1, signed=True) for key, value in vars(change).items()}


def interval(trend: Trend) -> str:
    text = _(
        "In {wins} wins, your time changed by about {value}. We are 95% sure it is from {low} to {high}."
    )
    return text.format(wins=number(trend.games, 0), **ends(trend.change)) if trend.change else ""


def explained(*intervals: str, apart: bool) -> str:
    if not any(intervals):
        return ""
    return sentences(
        _("We adjust every time to a board of your usual 3BV, so easy boards do not help."),
        _("We keep wins with flags (FL) and without flags (NF) apart.") if apart else None,
        *intervals,
        _('If you check every day, you will sometimes see "faster" by chance.'),
    )


def _verdict(form: StyleForm, trend: Trend, *, first: bool) -> str:
    wins, recent = number(trend.games, 0), trend is form.trend
    if trend.change is None:
        return _(
            "We cannot tell yet if you are getting faster. We need {least} wins with a known 3BV. "
            "You have {wins}."
        ).format(least=LEAST_GAMES, wins=wins)
    if form.has_turned:
        text = _((_RECENT_TURN if recent else _WHOLE_STILL)[trend.verdict])
    elif trend.verdict != UNCLEAR:
        text = _((_RECENT if recent else _WHOLE)[trend.verdict])
    elif not recent:
        return ""
    elif first:
        text = sentences(_("We cannot tell yet if you are getting faster."), _lean(trend.change.value))
    else:
        text = _("We cannot tell yet if you got faster in your last {wins} wins.")
    text = text.format(wins=wins, change=percent(abs(trend.change.value)))
    if trend.days and trend.days < LEAST_DAYS:
        few = ngettext(
            "This is from only {days} day of play.", "This is from only {days} days of play.", trend.days
        )
        return sentences(text, few.format(days=trend.days))
    return text


def _lean(change: float) -> str:
    if abs(change) < 0.005:
        return _("Your time changed little in your last {wins} wins, but that may be chance.")
    if change < 0:
        return _("Your time fell by about {change} in your last {wins} wins, but that may be chance.")
    return _("Your time rose by about {change} in your last {wins} wins, but that may be chance.")
