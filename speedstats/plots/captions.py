"""What the plots of a career say about the games that they show."""

from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from speedstats.language import _
from speedstats.plots import look
from speedstats.views.series import Subject
from speedstats.wording.bests import board_name
from speedstats.wording.captions import why_nothing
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
    return look.nothing(ax, _titled(title, subject), why_nothing(subject, lack))
