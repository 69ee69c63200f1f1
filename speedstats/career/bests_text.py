"""Bests, records and the latest sitting, in words and tables."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from speedstats.career import sheet_text
from speedstats.career.bests import BestAtBbbv, Bests, Record, RecordSheet, WhyNoWins
from speedstats.career.form import FORM_GAMES
from speedstats.career.records import Total
from speedstats.filters import Filters
from speedstats.game.levels import LEVELS
from speedstats.language import Message, _, message, ngettext, nmessage, pgettext
from speedstats.metrics import Column
from speedstats.replay.text import result_name
from speedstats.ui.blocks import Block, Heading, Lead, Note, Table, Text
from speedstats.ui.names import column_label, level_name
from speedstats.ui.numbers import (
    day,
    difference,
    figure,
    figure_gap,
    listed,
    number,
    seconds,
    sentences,
)
from speedstats.ui.scope_text import may_not_be_bests

if TYPE_CHECKING:
    from speedstats.career.today import LatestSitting, SittingGame, SittingWins


def describe(sheet: RecordSheet, filters: Filters, *, ids: bool = True) -> list[Block]:
    """The best times, their sums and each level's records. `ids` are for typing into a command."""
    total = sheet.bests.total
    blocks: list[Block] = [
        caveat(filters),
        _bests_table(sheet.bests, ids),
        Lead(total_sentence(total, filters)),
        Text([_speed_total(total), *(_style_total(*one) for one in sheet.style_totals.items())]),
    ]
    for level, styles in sheet.levels.items():
        blocks += [Heading(level_name(level)), *sheet_text.describe(styles, ids=ids)]
    return blocks


def _speed_total(total: Total) -> str | None:
    text = _("Sum of the best 3BV/s: {speed}")
    return None if total.bbbv_per_s is None else text.format(speed=number(total.bbbv_per_s))


def _style_total(style: str, total: Total) -> str:
    text = _("Sums of {style} alone: {time} s, 3BV/s {speed}")
    return text.format(style=style, time=seconds(total.total_s), speed=number(total.bbbv_per_s))


def caveat(filters: Filters) -> Note:
    return Note(may_not_be_bests() if filters.partial else None)


def titled(title: str, table: Table) -> list[Block]:
    return [Heading(title), table] if table.rows else []


def _of_games(
    heads: Sequence[str], rows: Sequence[Sequence[str]], ids: bool, strong: int | None = None
) -> Table:
    """The last column has the ids."""
    end = None if ids else -1
    return Table(heads[:end], [row[:end] for row in rows], strong)


def _right(*heads: str) -> list[str]:
    return [f">{head}" for head in heads]


def board_name(level: str, size: str | None) -> str:
    return f"{level_name(level)} {size}" if size else level_name(level)


def _bests_table(bests: Bests, ids: bool) -> Table:
    mean = _("Top {n} average").format(n=bests.top)
    heads = (
        *(_("Level"), _("Style"), *_right(_("Time"), "3BV"), _("Date")),
        *(*_right(mean, _("Wins")), _("Id")),
    )
    rows = [
        (
            "" if place else board_name(best.level, best.size),
            best.style or pgettext("both FL and NF", "all"),
            *(seconds(best.time_s), number(best.bbbv, 0), day(best.started_at)),
            *(number(best.mean_of_best_s), number(best.wins, 0), best.id),
        )
        for level in bests.levels
        for place, best in enumerate(level.rows)
    ]
    return _of_games(heads, rows, ids, strong=2)


def bests_in_brief(bests: Bests) -> Table:
    """Each level's best times on one row, narrow enough for a phone."""
    styles = sorted({str(best.style) for level in bests.levels for best in level.styles})
    styles = styles if len(styles) > 1 else []
    rows = []
    for level in bests.levels[: len(LEVELS)]:  # custom sizes come last, and can be many
        best, times = level.overall, {one.style: one.time_s for one in level.styles}
        by_style = (seconds(times.get(style)) for style in styles)
        rows.append(
            (board_name(best.level, best.size), seconds(best.time_s), day(best.started_at), *by_style)
        )
    return Table((_("Level"), *_right(_("Time")), _("Date"), *_right(*styles)), rows)


def records_title(level: str, filters: Filters) -> str:
    title = _("{level}: each new best among these games") if filters.partial else _("{level}: your records")
    return title.format(level=level_name(level))


def records_table(column: Column, records: Sequence[Record], *, ids: bool = True) -> Table:
    key, sign = column.name, -1 if column.better == "higher" else 1

    def gain(r: Record) -> str:
        gap = r.gain and figure_gap(key, r.value + sign * r.gain, r.value)
        return figure(key, gap and abs(gap))

    heads = (_("Date"), *_right(column_label(column), _("Better by"), "3BV", _("Win no.")), _("Id"))
    rows = [
        (day(r.started_at), figure(key, r.value), gain(r), number(r.bbbv, 0), number(r.win_number, 0), r.id)
        for r in records
    ]
    return _of_games(heads, rows, ids)


def by_bbbv(level: str, column: Column, bests: Sequence[BestAtBbbv], filters: Filters) -> list[Block]:
    extra = [] if column.name in ("bbbv", "time_s", "bbbv_per_s") else [column_label(column)]
    heads = (*_right("3BV", *extra, _("Time"), "3BV/s", _("Wins")), _("Date"), _("Id"))
    rows = [
        (
            *(number(b.bbbv, 0), *[figure(column.name, b.value)] * len(extra), seconds(b.time_s)),
            *(number(b.bbbv_per_s), number(b.wins, 0), day(b.started_at), b.id),
        )
        for b in bests
    ]
    if filters.partial:
        title = _('{level}: the best "{figure}" for each 3BV, among these games')
    elif column.name == "time_s":
        title = _("{level}: your best time for each 3BV")
    else:
        title = _('{level}: your best "{figure}" for each 3BV')
    return [Heading(title.format(level=level_name(level), figure=column_label(column))), Table(heads, rows)]


def total_sentence(total: Total, filters: Filters) -> str:
    """It is empty where only one level was asked for."""
    if filters.level:
        return ""
    if total.total_s is None:
        text = _("You have no sum of the three levels yet. You still need a win on: {levels}.")
        if filters:
            text = _("There is no sum of the three levels. These games have no win on: {levels}.")
        return text.format(levels=listed(map(level_name, total.missing)))
    if total.beginner == "beginner":
        return _("Sum of the three levels: {time} s").format(time=seconds(total.total_s))
    return _("Sum of the three levels, with Beginner 9x9: {time} s").format(time=seconds(total.total_s))


def nothing_to_show() -> str:
    return _("There are no games to show. Import your replays, or leave out a filter.")


def no_wins(why: WhyNoWins) -> Message:
    if why == "no_win":
        return message("You have no win in these games yet. Win a game, or import more replays.")
    return message(
        "A ranking would accept none of these wins. It needs a standard game with a known 3BV. "
        "You can choose to count every win."
    ).settled_by("all_wins")


def faster_left_out(count: int) -> Message:
    return nmessage(
        "{n} faster win is left out, because a ranking would not accept it. You can count it too.",
        "{n} faster wins are left out, because a ranking would not accept them. You can count them too.",
        count,
    ).settled_by("all_wins")


def sitting_summary(sitting: LatestSitting) -> str:
    minutes = max(round(sitting.minutes), 1)
    when = ngettext(
        "You played for {minutes} minute on {day}, from {time}.",
        "You played for {minutes} minutes on {day}, from {time}.",
        minutes,
    ).format(minutes=number(minutes, 0), day=day(sitting.started_at), time=f"{sitting.started_at:%H:%M}")
    # Most players save only their wins, so "5 of 5" would pass for a win rate.
    if sitting.wins == sitting.games:
        won = ngettext("You won {wins} game.", "You won {wins} games.", sitting.wins)
    else:
        won = ngettext("You won {wins} of {games} game.", "You won {wins} of {games} games.", sitting.games)
    return sentences(when, won.format(wins=number(sitting.wins, 0), games=number(sitting.games, 0)))


def level_and_style(level: str, style: str | None) -> str:
    name = level_name(level)
    return _("{level} ({style})").format(level=name, style=style) if style else name


def beside_usual(wins: SittingWins) -> str:
    if wins.usual_s is None:
        return _("We need more wins to know your usual time.")
    if not (gap := difference(wins.median_s, wins.usual_s)):
        return _("The same as usual")
    text = _("{time} s faster than usual") if gap < 0 else _("{time} s slower than usual")
    return text.format(time=number(abs(gap)))


def sitting_explained() -> str:
    return _(
        "A break of more than 30 minutes ends a sitting. We take the middle time of its wins. "
        "Your usual time is the middle time of up to {n} wins before it, on the same level and style. "
        "A few wins can be faster or slower by luck."
    ).format(n=FORM_GAMES)


def outcome(game: SittingGame) -> str:
    """An early loss is no good time, so only a win shows one."""
    if game.result == "won":
        return seconds(game.time_s)
    return result_name(game.result).capitalize()


def no_bests(why: WhyNoWins) -> Message:
    if why == "no_win":
        return no_wins(why)
    return message(
        "A ranking would accept none of your wins. It needs a standard game with a known 3BV."
    ).settled_by("runs")


def unchecked() -> str:
    return _("Not checked for a ranking: no 3BV")


def no_sitting() -> str:
    return _("None of your games has a time of day. Play a game or add replays to see your sittings.")
