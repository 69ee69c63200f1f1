"""The least clicks and the lost ones: the answer of `clicks`, and the viewer's words for them."""

from collections.abc import Iterable

from speedstats.analysis import Analysis
from speedstats.analysis.efficiency import LostClicks
from speedstats.language import N_, _, ngettext, pgettext
from speedstats.planner import LeastClicks, LostClick, PlannedClick, Reason
from speedstats.replay.clicks import ClickSummary
from speedstats.replay.text import Line, board_title, how_cells_are_named, moment, result_name, yes_or_no
from speedstats.ui.blocks import Block, Details, Note, Table, Text
from speedstats.ui.numbers import UNKNOWN, listed, number, percent, sentences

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
    made = _("of the {clicks} made") if game.result == "won" else _("of the {clicks} made so far")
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
        _("This is hindsight: it knows where the mines are, and the player did not."),
        unjudged.format(n=number(found.unjudged, 0)) if found.unjudged else None,
    )


_PLAN_COLUMNS = 3
_LONGEST_SPELLED_OUT = 4
_CLICKS = {"left": N_("left click {cell}"), "right": N_("right click {cell}"), "chord": N_("chord {cell}")}
_SHORT_REASONS: dict[Reason, str] = {
    "no_change": N_("a click that changed nothing"),
    "wrong_flag": N_("a right click on a safe cell"),
    "needless_flag": N_("a needless flag"),
    "flag_taken_off": N_("a mark taken off a mine"),
    "needless_left": N_("a needless left click"),
    "weak_chord": N_("a chord that saved too little"),
}


def describe(game: ClickSummary, *, plan: bool) -> list[Block]:
    """A game or a bare board, under its headline."""
    plan = (plan or not game.played) and bool(game.least.plan)  # a bare board has little else to show
    lost = game.judged.lost if game.judged else ()
    time, cost = pgettext("a moment in a game", "Time"), pgettext("how many clicks", "Lost")
    not_proven = _("Not proven: the board is too hard to search fully. A plan with fewer clicks may exist.")
    more = _("Add --moves to see where you lost clicks, or --plan to see a best plan.")
    return [
        Table(("", ">", ""), _plan_lines(game), strong=1),
        Note(None if game.least.proven else not_proven),
        Text([note(game.judged) if game.judged else None, how_cells_are_named() if lost else None]),
        Table((">" + time, _("Cell"), ">" + cost, _("It was"), _("Better move")), [*map(_lost_cells, lost)]),
        *(_plan(game.least) if plan else ()),
        Note(more if game.played and not game.judged and not plan else None),
    ]


def of_files(games: Iterable[tuple[str, ClickSummary]]) -> Table:
    def cells(name: str, game: ClickSummary) -> tuple[str, ...]:
        f, least = game.figures, game.least
        counts = f["bbbv"], f["zini"], least.least_clicks, f["clicks"], game.above_least
        return (
            board_title(f),
            result_name(f["result"]) if game.played else _("board"),
            *(number(count, 0) for count in counts),
            percent(f["ioe"]) if game.played else UNKNOWN,
            percent(least.best_ioe),
            yes_or_no(least.proven),
            name,
        )

    figures = _("3BV"), _("ZiNi"), _("Least"), _("Clicks"), _("Above least"), _("Eff"), _("Best eff")
    heads = _("Level"), _("Result"), *(">" + head for head in figures), _("Proven"), _("File")
    return Table(heads, [cells(name, game) for name, game in games])


def _lost_cells(lost: LostClick) -> tuple[str, ...]:
    return moment(lost.t_ms), str((lost.x, lost.y)), str(lost.clicks), _reason(lost), _better(lost)


def _plan(least: LeastClicks) -> list[Block]:
    steps = [(f"{n}.", _planned_click(click)) for n, click in enumerate(least.plan, 1)]
    steps += [("", "")] * (-len(steps) % _PLAN_COLUMNS)
    height = len(steps) // _PLAN_COLUMNS
    rows = [[text for step in steps[row::height] for text in step] for row in range(height)]
    return [
        Text([_("This plan is hindsight: it knows where the mines are."), how_cells_are_named()]),
        Table((">", "") * _PLAN_COLUMNS, rows),
    ]


def _plan_lines(summary: ClickSummary) -> list[Line]:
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


def _planned_click(click: PlannedClick) -> str:
    return _(_CLICKS[click.type]).format(cell=(click.x, click.y))


def _reason(lost: LostClick) -> str:
    return _(_SHORT_REASONS[lost.reason])


def _better(lost: LostClick) -> str:
    if not lost.better:
        return pgettext("what is better than a click that changed nothing", "no click")
    if len(lost.better) <= _LONGEST_SPELLED_OUT:
        return listed(map(_planned_click, lost.better))
    return _("leave it; later, {click}").format(click=_planned_click(lost.better[-1]))


def method() -> Details:
    how = sentences(
        _("A left click, a flag and a chord each count as one click."),
        _("We compare every way to choose the chords, with the mines known."),
        _("ZiNi only takes the chord that looks best at each step, so it can be higher."),
        _("The method is that of DOMS, by qqwref."),
    )
    return Details([Text([how])])
