"""The least clicks and the lost ones, as the viewer and the play page tell them."""

from speedstats.analysis import Analysis
from speedstats.analysis.efficiency import LostClicks
from speedstats.language import N_, _, ngettext
from speedstats.planner import LeastClicks, LostClick, Reason
from speedstats.wording.numbers import number, percent, sentences
from speedstats.wording.run import Line

_REASONS: dict[Reason, str] = {
    "no_change": N_("The click on {cell} changed nothing."),
    "wrong_flag": N_("{cell} has no mine, so it needs no flag."),
    "needless_flag": N_("No best plan needs the flag on {cell}."),
    "flag_taken_off": N_("The flag on {cell} was right, and could stay."),
    "needless_left": N_("No best plan needs the left click on {cell}."),
    "weak_chord": N_("No best plan makes the chord on {cell} now."),
}


def lost_click(lost: LostClick) -> str:
    """For a board on which the better clicks are drawn in green."""
    count = len(lost.better)
    cost = ngettext("{n} click lost.", "{n} clicks lost.", lost.clicks).format(n=lost.clicks)
    better = ngettext(
        "In hindsight, the green click was better.",
        "In hindsight, the {n} green clicks were better.",
        count,
    )
    by_chord = lost.reason == "needless_left" and any(click.type == "chord" for click in lost.better)
    reason = _("A chord can open {cell} too.") if by_chord else _(_REASONS[lost.reason])
    return sentences(
        cost,
        reason.format(cell=(lost.x, lost.y)),
        better.format(n=count) if count else None,
    )


def plan_steps(least: LeastClicks) -> list[str]:
    """What is said before the plan's first click, and after each."""
    texts = {
        "left": _("Click {n} of {count}: a left click on {cell}."),
        "right": _("Click {n} of {count}: a flag on {cell}."),
        "chord": _("Click {n} of {count}: a chord on {cell}."),
    }
    return [
        _("This plan is hindsight: it knows where the mines are. Play it, or go click by click."),
        *(
            texts[click.type].format(n=n, count=least.least_clicks, cell=(click.x, click.y))
            for n, click in enumerate(least.plan, 1)
        ),
    ]


def lost_total(found: LostClicks) -> str:
    total = number(found.total, 0)
    return _("at least {n}").format(n=total) if found.unjudged else total


def lines(game: Analysis, found: LostClicks) -> list[Line]:
    least = found.least
    allows = (
        _("{efficiency} efficiency")
        if least.proven
        else _("{efficiency} efficiency, not proven to be the best")
    )
    made = _("of your {clicks}") if game.result == "won" else _("of your {clicks} so far")
    return [
        (_("Least clicks"), number(least.least_clicks, 0), allows.format(efficiency=percent(least.best_ioe))),
        (_("Lost clicks"), lost_total(found), made.format(clicks=number(game.clicks, 0))),
    ]


def note(found: LostClicks) -> str:
    unjudged = ngettext(
        "{n} click was too hard to judge.", "{n} clicks were too hard to judge.", found.unjudged
    )
    return sentences(
        _("A lost click is one that no best plan makes at that point."),
        _("A click that loses 2 counts twice in the sum.")
        if any(lost.clicks > 1 for lost in found.lost)
        else None,
        _("This is hindsight: it knows where the mines are, and you did not."),
        unjudged.format(n=number(found.unjudged, 0)) if found.unjudged else None,
    )
