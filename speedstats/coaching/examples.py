"""A place in a replay that shows a habit."""

from collections.abc import Sequence

import numpy as np

from speedstats.analysis import Analysis, headings
from speedstats.analysis.clicks import clicks_of
from speedstats.analysis.headings import HEADINGS, ClickArrays, Floats, Mask
from speedstats.coaching import text
from speedstats.coaching.results import Moment
from speedstats.coaching.trainings import TRAININGS
from speedstats.replay.marks import Kind, example_marks

_RECENT_CASES = 60
_CLEAR = 0.85  # the very worst case is often an interruption


def _cases(clicks: ClickArrays, heading: str) -> tuple[Mask, Floats]:
    """The clicks that show it, and the milliseconds of each."""
    found = headings.columns_of(clicks)
    if heading == "paying_flags":  # a flag and its chord for one 3BV, or else a left click beside another
        cases, ms = found["one_five"]
        poor = cases & (clicks["bbbv"] <= 1)
        return (poor, ms) if poor.any() else (np.any([found[name][0] for name in headings.HAND], axis=0), ms)
    cases, ms = found[HEADINGS[heading].columns[0]]
    return (ms > 0) if ms.any() else cases, ms


def _moment(clicks: ClickArrays, id: str, heading: str, index: int, ms: Floats) -> Moment:
    click, x, y = (int(clicks[name][index]) for name in ("click", "x", "y"))
    return Moment(
        id, heading, click, x, y, max(int(clicks["t_ms"][index - 1]), 0) / 1000, int(ms[index]) / 1000
    )


def example(clicks: ClickArrays, ids: Sequence[str], heading: str) -> Moment:
    """A clear case among the latest."""
    cases, ms = _cases(clicks, heading)
    recent = cases.nonzero()[0][-_RECENT_CASES:]
    index = int(recent[ms[recent].argsort(kind="stable")[round(_CLEAR * (len(recent) - 1))]])
    return _moment(clicks, ids[int((clicks["click"][: index + 1] == 0).sum()) - 1], heading, index, ms)


def marked(game: Analysis, heading: str, click: float) -> Kind | None:
    """For the viewer. None unless that click is a case of the habit."""
    if heading not in TRAININGS or not (0 < click < len(game.replay.clicks) and game.bbbv_solved):
        return None
    cases, ms = _cases(clicks := headings.as_arrays(clicks_of(game.replay)), heading)
    if not cases[click := int(click)]:
        return None
    return example_marks(game, click, text.example(_moment(clicks, "", heading, click, ms)))
