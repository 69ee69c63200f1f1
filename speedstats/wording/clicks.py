"""The least clicks and the lost ones, as the terminal tells them."""

from speedstats.language import N_, _, ngettext, pgettext
from speedstats.planner import LostClick, PlannedClick, Reason
from speedstats.views.clicks import ClickSummary
from speedstats.wording.hindsight import lost_total
from speedstats.wording.numbers import listed, number, percent, sentences
from speedstats.wording.run import Line

_LONGEST_SPELLED_OUT = 4
_CLICKS = {"left": N_("left click {cell}"), "right": N_("right click {cell}"), "chord": N_("chord {cell}")}
_REASONS: dict[Reason, str] = {
    "no_change": N_("a click that changed nothing"),
    "wrong_flag": N_("a right click on a safe cell"),
    "needless_flag": N_("a needless flag"),
    "flag_taken_off": N_("a mark taken off a mine"),
    "needless_left": N_("a needless left click"),
    "weak_chord": N_("a chord that saved too little"),
}


def lines(summary: ClickSummary) -> list[Line]:
    least, f = summary.least, summary.figures
    found = [
        (_("Least clicks"), number(least.least_clicks, 0), _("proven") if least.proven else _("not proven"))
    ]
    if summary.played:
        above = _("the game was not won") if summary.above_least is None else _above(summary.above_least)
        found.append((_("Your clicks"), number(f["clicks"], 0), above))
    if summary.judged:
        found.append((_("Lost clicks"), lost_total(summary.judged), ""))
    yours = _("yours was {efficiency}").format(efficiency=percent(f["ioe"])) if summary.played else ""
    return [
        *found,
        (_("ZiNi"), number(f["zini"], 0), _above(f["zini"] - least.least_clicks)),
        (_("3BV"), number(f["bbbv"], 0), ""),
        (_("Best efficiency"), percent(least.best_ioe), yours),
    ]


def _above(clicks: int) -> str:
    if clicks < 0:  # a player can beat a plan that is not proven
        return ngettext("{n} click fewer", "{n} clicks fewer", -clicks).format(n=number(-clicks, 0))
    more = ngettext("{n} click more", "{n} clicks more", clicks)
    return more.format(n=number(clicks, 0)) if clicks else _("equal to the least")


def not_proven() -> str:
    return _("Not proven: the board is too hard to search fully. A plan with fewer clicks may exist.")


def planned_click(click: PlannedClick) -> str:
    return _(_CLICKS[click.type]).format(cell=(click.x, click.y))


def reason(lost: LostClick) -> str:
    return _(_REASONS[lost.reason])


def better(lost: LostClick) -> str:
    if not lost.better:
        return pgettext("what is better than a click that changed nothing", "no click")
    if len(lost.better) <= _LONGEST_SPELLED_OUT:
        return listed(map(planned_click, lost.better))
    return _("leave it; later, {click}").format(click=planned_click(lost.better[-1]))


def method() -> str:
    return sentences(
        _("A left click, a flag and a chord each count as one click."),
        _("We compare every way to choose the chords, with the mines known."),
        _("ZiNi only takes the chord that looks best at each step, so it can be higher."),
        _("The method is that of DOMS, by qqwref."),
    )
