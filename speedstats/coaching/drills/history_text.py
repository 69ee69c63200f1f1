"""What is due, and how the drills have gone."""

from collections.abc import Sequence

from speedstats.coaching.drills.due import Due
from speedstats.coaching.drills.memory import INTERVALS, SLOW_TIMES, History, Stretch
from speedstats.coaching.drills.text import lesson_name
from speedstats.language import _, ngettext
from speedstats.replay.text import with_seconds
from speedstats.ui.blocks import Block, Details, Heading, Lead, Table, Text
from speedstats.ui.numbers import UNKNOWN, day, listed, number, percent, sentences


def describe(due: Due, histories: Sequence[History], *, by_day: bool) -> list[Block]:
    blocks: list[Block] = [
        Lead(due_summary(due) if histories else _("You have not done a drill yet.")),
        _table(_("Pattern"), [(lesson_name(history.lesson), history.in_all) for history in histories]),
    ]
    for history in histories:
        if by_day and len(history.days) > 1:
            days = [(day(when), stretch) for when, stretch in reversed(history.days.items())]
            blocks += [Heading(lesson_name(history.lesson)), _table(_("Date"), days)]
    return [*blocks, Details([Text([_method()])])]


def due_summary(due: Due) -> str:
    n, learned = due.on_next_day, due.learned
    today = ngettext("{n} position is due today.", "{n} positions are due today.", due.today)
    later = ngettext("{n} position comes back on {day}.", "{n} positions come back on {day}.", n)
    done = ngettext("You have learned {n} position.", "You have learned {n} positions.", learned)
    return sentences(
        today.format(n=due.today) if due.today else _("Nothing is due today."),
        later.format(n=n, day=day(due.next_day)) if n else None,
        done.format(n=learned) if learned else None,
    )


def _method() -> str:
    return _(
        "A position comes back on the same day if you miss it, or take over {times} times your usual time. "
        "After each good answer it waits longer: {days} days. After the last one it is learned."
    ).format(times=SLOW_TIMES, days=listed(map(str, INTERVALS[1:])))


def _table(head: str, stretches: Sequence[tuple[str, Stretch]]) -> Table:
    heads = head, *(f">{text}" for text in (_("Rounds"), _("Correct"), _("Usual time")))
    return Table(heads, [(label, *_cells(stretch)) for label, stretch in stretches])


def _cells(stretch: Stretch) -> tuple[str, str, str]:
    time = UNKNOWN if stretch.usual_ms is None else with_seconds(number(stretch.usual_ms / 1000))
    return number(stretch.rounds, 0), percent(stretch.accuracy), time
