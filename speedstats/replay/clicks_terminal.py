"""What `clicks` prints: a summary for one game, a table for many."""

from collections.abc import Sequence

from speedstats.analysis.efficiency import LostClicks
from speedstats.language import _, pgettext
from speedstats.planner import LeastClicks, LostClick
from speedstats.replay import clicks_text
from speedstats.replay import clicks_text as wording
from speedstats.replay.clicks import ClickSummary
from speedstats.replay.text import board_title, headline, result_name, yes_or_no
from speedstats.ui import terminal as output
from speedstats.ui.numbers import UNKNOWN, number, percent

_PLAN_COLUMNS = 3


def show(games: Sequence[tuple[str, ClickSummary]], *, plan: bool, details: bool) -> None:
    if len(games) > 1 and not plan and not any(game.judged for _name, game in games):
        _show_many(games)
    else:
        for index, (name, game) in enumerate(games):
            if index:
                output.say()
            # A bare board has little else to show.
            _show_one(name, game, plan=plan or not game.played)
    if games and details:
        output.say()
        output.wrapped(wording.method())


def _show_many(games: Sequence[tuple[str, ClickSummary]]) -> None:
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
    output.table(heads, [cells(name, game) for name, game in games])


def _show_one(name: str, game: ClickSummary, *, plan: bool) -> None:
    f = game.figures
    output.say(headline(f) if game.played else _("{level} board").format(level=board_title(f)), bold=True)
    output.say(name)
    output.say()
    output.table(("", ">", ""), wording.plan_lines(game), strong=1)
    if not game.least.proven:
        output.say()
        output.wrapped(wording.not_proven())
    if game.judged:
        _show_lost(game.judged)
    if plan and game.least.plan:
        _show_plan(game.least)
    elif game.played and not game.judged:
        output.say()
        output.wrapped(_("Add --moves to see where you lost clicks, or --plan to see a best plan."))


def _show_lost(judged: LostClicks) -> None:
    def cells(lost: LostClick) -> tuple[object, ...]:
        when, where = number(lost.t_ms / 1000, 3), (lost.x, lost.y)
        return when, where, lost.clicks, wording.reason(lost), wording.better(lost)

    output.say()
    output.wrapped(clicks_text.note(judged))
    if judged.lost:
        output.wrapped(_("Cells are (column, row), counted from 0 at the top left."))
        output.say()
        time, lost = pgettext("a moment in a game", "Time"), pgettext("how many clicks", "Lost")
        output.table(
            (">" + time, _("Cell"), ">" + lost, _("It was"), _("Better move")), map(cells, judged.lost)
        )


def _show_plan(least: LeastClicks) -> None:
    output.say()
    output.wrapped(_("This plan is hindsight: it knows where the mines are."))
    output.wrapped(_("Cells are (column, row), counted from 0 at the top left."))
    output.say()
    steps = [(f"{n}.", wording.planned_click(click)) for n, click in enumerate(least.plan, 1)]
    steps += [("", "")] * (-len(steps) % _PLAN_COLUMNS)
    height = len(steps) // _PLAN_COLUMNS
    rows = ([text for step in steps[row::height] for text in step] for row in range(height))
    output.table((">", "") * _PLAN_COLUMNS, rows)
