"""What the plots of a career say about the games that they show."""

from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from speedstats.language import _, ngettext, translated
from speedstats.metrics import Column
from speedstats.plots import look
from speedstats.views.series import Subject
from speedstats.wording.bests import board_name, no_wins, nothing_to_show
from speedstats.wording.names import column_label
from speedstats.wording.numbers import number
from speedstats.wording.scope import only


def _titled(title: str, subject: Subject) -> str:
    """A title that starts with the level, where one is known."""
    if not subject.level:
        return title
    return _("{level}: {subject}").format(level=board_name(subject.level, subject.size), subject=title)


def finish(ax: Axes, title: str, subject: Subject, notes: Iterable[str | None]) -> Figure:
    return look.finish(ax, _titled(title, subject), (only(subject.covers.within_a_level), *notes))


def nothing(ax: Axes, title: str, subject: Subject, lack: str) -> Figure:
    """Say why there is nothing to draw. If there are wins, it is for their `lack`."""
    if not subject.wins:
        lack = translated(no_wins(subject.why_no_wins)) if subject.why_no_wins else nothing_to_show()
    return look.nothing(ax, _titled(title, subject), lack)


def axis_label(column: Column) -> str:
    return f"{column_label(column)} ({_(column.unit)})" if column.unit else column_label(column)


def lacking(figure: str) -> str:
    return _('We do not know "{figure}" for any of these wins. Import their replays.').format(figure=figure)


def win_count(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count).format(count=number(count, 0))


def undated(count: int) -> str | None:
    text = ngettext(
        "{count} left out for a missing or wrong date", "{count} left out for missing or wrong dates", count
    )
    return text.format(count=number(count, 0)) if count else None
