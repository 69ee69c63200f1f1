"""One game, A, against another, B."""

from speedstats.analysis.comparison import Comparison, Stretch
from speedstats.language import _
from speedstats.metrics import COLUMNS
from speedstats.replay import account_text
from speedstats.replay.summary import RaceGap, turning_points, worth_comparing
from speedstats.replay.text import Figures, board_title, with_seconds
from speedstats.ui.blocks import Block, Details, Lead, Note, Table, Text
from speedstats.ui.names import column_label
from speedstats.ui.numbers import figure, figure_gap, number, percent, seconds


def describe(a: Figures, b: Figures, race: Comparison | None, *, details: bool) -> list[Block]:
    """Two games side by side. With no `race`, one of them has no replay. `details` adds the rarer figures."""
    factors = race.factors if race else []
    same_bbbv = _("Both games are brought to boards of the same 3BV first.")
    rows = [
        (
            column_label(COLUMNS[key]),
            figure(key, a[key]),
            figure(key, b[key]),
            figure(key, figure_gap(key, a[key], b[key]), signed=True),
        )
        for key in worth_comparing(a, b, details=details)
    ]
    return [
        Lead(_headline(a, b, race)),
        Note(unfair(a, b)),
        Text(
            [
                *account_text.causes(factors, _("A loses {causes}."), _("A gains {causes}.")),
                *map(turning_point, turning_points(race) if race else ()),
            ]
        ),
        account_text.tree(factors, "A", "B"),
        Note(same_bbbv if factors and a["bbbv"] != b["bbbv"] else None),
        Note(None if race else _("To see where the time went, both games need a replay.")),
        Table((_("Figure"), ">A", ">B", ">A - B"), rows),
        Details([Text(account_text.method() if factors else ())]),
    ]


def _headline(a: Figures, b: Figures, race: Comparison | None) -> str:
    if a["result"] == b["result"] == "won":
        return gap(figure_gap("time_s", a["time_s"], b["time_s"]) or 0)
    if not race or not race.share:
        return _("One game is not a win, so their times cannot be compared.")
    return _("{sentence}.").format(sentence=lead(RaceGap(race.gap_s, race.share)))


def signed_seconds(gap_s: float) -> str:
    return with_seconds(figure("time_s", gap_s, signed=True))


def gap(gap_s: float) -> str:
    if not gap_s:
        return _("A and B took the same time.")
    text = _("A took {gap} s more than B.") if gap_s > 0 else _("A took {gap} s less than B.")
    return text.format(gap=seconds(abs(gap_s)))


def turning_point(stretch: Stretch) -> str:
    text = (
        _("A lost the most time between {start} and {end} of the 3BV: {gap} s.")
        if stretch.gap_s > 0
        else _("A gained the most time between {start} and {end} of the 3BV: {gap} s.")
    )
    return text.format(
        start=percent(stretch.from_share), end=percent(stretch.to_share), gap=number(abs(stretch.gap_s))
    )


def unfair(a: Figures, b: Figures) -> str | None:
    if board_title(a) == board_title(b):
        return None
    text = _("These games are of different levels: {a} and {b}. This is not a fair race.")
    return text.format(a=board_title(a), b=board_title(b))


def lead(found: RaceGap) -> str:
    if found.share is None:
        level, behind, ahead = (
            _("At the finish, A and B are level"),
            _("At the finish, A is {gap} s behind B"),
            _("At the finish, A is {gap} s ahead of B"),
        )
    else:
        level, behind, ahead = (
            _("At {share} of the 3BV, A and B are level"),
            _("At {share} of the 3BV, A is {gap} s behind B"),
            _("At {share} of the 3BV, A is {gap} s ahead of B"),
        )
    text = behind if found.gap_s > 0 else ahead if found.gap_s else level
    return text.format(share=percent(found.share), gap=seconds(abs(found.gap_s)))
