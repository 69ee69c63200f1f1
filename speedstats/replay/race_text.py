"""One game, A, against another, B."""

from speedstats.analysis.comparison import Comparison, GapSplit, Stretch
from speedstats.language import _
from speedstats.metrics import COLUMNS
from speedstats.replay.summary import RaceGap, turning_points, worth_comparing
from speedstats.replay.text import Figures, board_title, with_seconds
from speedstats.ui.blocks import Block, Details, Lead, Note, Table, Text
from speedstats.ui.names import column_label
from speedstats.ui.numbers import figure, figure_gap, number, percent, seconds


def describe(a: Figures, b: Figures, race: Comparison | None, *, details: bool) -> list[Block]:
    """Two games side by side. With no `race`, one of them has no replay. `details` adds the rarer figures."""
    split = race.split if race else None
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
        Lead(gap(figure_gap("time_s", a["time_s"], b["time_s"]) or 0)),
        Note(unfair(a, b)),
        Text([*(causes(split) if split else ()), *map(turning_point, turning_points(race) if race else ())]),
        Note(None if race else _("To see where the time went, both games need a replay.")),
        Table((_("Figure"), ">A", ">B", ">A - B"), rows),
        Details([Text([method() if split else None])]),
    ]


def signed_seconds(gap_s: float) -> str:
    return with_seconds(figure("time_s", gap_s, signed=True))


def gap(gap_s: float) -> str:
    if not gap_s:
        return _("A and B took the same time.")
    text = _("A took {gap} s more than B.") if gap_s > 0 else _("A took {gap} s less than B.")
    return text.format(gap=seconds(abs(gap_s)))


def causes(split: GapSplit) -> list[str]:
    """The parts of the gap, the largest first."""
    parts = (
        (
            split.board_s,
            _("A had more 3BV to solve. That cost {gap} s."),
            _("A had less 3BV to solve. That saved {gap} s."),
        ),
        (
            split.click_speed_s,
            _("A clicked more slowly. That cost {gap} s."),
            _("A clicked faster. That saved {gap} s."),
        ),
        (
            split.efficiency_s,
            _("A was less efficient. That cost {gap} s."),
            _("A was more efficient. That saved {gap} s."),
        ),
    )
    return [
        (cost if gap_s > 0 else saved).format(gap=seconds(abs(gap_s)))
        for gap_s, cost, saved in sorted(parts, key=lambda part: -abs(part[0]))
        if gap_s
    ]


def turning_point(stretch: Stretch) -> str:
    text = (
        _("A lost the most time between {start} and {end} of the 3BV: {gap} s.")
        if stretch.gap_s > 0
        else _("A gained the most time between {start} and {end} of the 3BV: {gap} s.")
    )
    return text.format(
        start=percent(stretch.from_share), end=percent(stretch.to_share), gap=number(abs(stretch.gap_s))
    )


def method() -> str:
    return _(
        "A game's time depends on three things: its 3BV, its clicks per second and its efficiency. "
        "The more A and B differ in one of them, the bigger its part of the gap. "
        "The three parts add up to the gap."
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
