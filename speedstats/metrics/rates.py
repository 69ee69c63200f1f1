"""The metrics, each declared with its formula. Each is None when an input is unknown or a divisor is 0."""

import math
from collections.abc import Mapping
from operator import itemgetter
from typing import Any

from speedstats.game import LEVELS, Replay
from speedstats.language import N_
from speedstats.metrics import path
from speedstats.metrics.declaration import METRICS as METRICS
from speedstats.metrics.declaration import PLAYED, metric

Figure = float | None

_STNB_FACTORS = {"beginner": 36, "intermediate": 162, "expert": 435}


def ratio(top: Figure, bottom: Figure) -> Figure:
    return None if top is None or not bottom else top / bottom


def unrankable_code(
    result: str | None, time_s: Figure, level: str | None, bbbv: Figure, game_mode: str | None
) -> str | None:
    """The code of the first rule of rankings that this game breaks, or None."""
    if result != "won":
        return "lost" if result == "lost" else "unfinished"
    if not time_s:
        return "no_time"
    if level not in LEVELS:
        return "custom"
    if game_mode != "standard":
        return (
            game_mode if game_mode in ("no_guess", "known_board", "assisted", "efficiency") else "other_mode"
        )
    if bbbv is None:
        return "unknown_bbbv"
    return "low_bbbv" if bbbv < LEVELS[level].least_bbbv else None


@metric(
    N_("Rankable"),
    N_("A ranking would accept it: a standard win with enough 3BV (2, 30 or 100, by level)."),
    type="bool",
)
def rankable(
    result: str | None, time_s: Figure, level: str | None, bbbv: Figure, game_mode: str | None
) -> bool:
    """It does not prove a replay genuine."""
    return unrankable_code(result, time_s, level, bbbv, game_mode) is None


@metric(N_("Wasted clicks"), N_("Clicks that changed nothing."), type="int", better="lower")
def wasted_clicks(clicks: int | None, clicks_effective: int | None) -> int | None:
    return _wasted(clicks, clicks_effective)


@metric(N_("Wasted left clicks"), N_("Left clicks that opened no cell."), type="int", better="lower")
def wasted_left(left_clicks: int | None, left_effective: int | None) -> int | None:
    return _wasted(left_clicks, left_effective)


@metric(N_("Wasted right clicks"), N_("Right clicks on an open cell."), type="int", better="lower")
def wasted_right(right_clicks: int | None, right_effective: int | None) -> int | None:
    return _wasted(right_clicks, right_effective)


@metric(N_("Wasted chords"), N_("Chords that opened no cell."), type="int", better="lower")
def wasted_chords(chords: int | None, chords_effective: int | None) -> int | None:
    return _wasted(chords, chords_effective)


def _wasted(made: int | None, effective: int | None) -> int | None:
    if not made:
        return made
    # Two histories of one game may each give one of the counts, and disagree.
    return None if effective is None or effective > made else made - effective


@metric(N_("Style"), N_("NF (no flags) if no right click changed the board. Otherwise FL."), type="text")
def play_style(right_effective: Figure) -> str | None:
    return None if right_effective is None else "FL" if right_effective else "NF"


@metric(N_("3BV/s"), N_("Speed: 3BV solved / time."), better="higher")
def bbbv_per_s(bbbv_solved: Figure, time_s: Figure) -> Figure:
    return ratio(bbbv_solved, time_s)


@metric(N_("Clicks/s"), N_("Clicks / time."), better="higher")
def clicks_per_s(clicks: Figure, time_s: Figure) -> Figure:
    return ratio(clicks, time_s)


@metric(
    N_("Efficiency"),
    N_("IOE: 3BV solved / clicks."),
    unit=N_("3BV per click"),
    better="higher",
    as_percent=True,
)
def ioe(bbbv_solved: Figure, clicks: Figure) -> Figure:
    return ratio(bbbv_solved, clicks)


@metric(N_("Correctness"), N_("Effective clicks / clicks."), better="higher", as_percent=True)
def correctness(clicks_effective: Figure, clicks: Figure) -> Figure:
    return ratio(clicks_effective, clicks)


@metric(N_("Throughput"), N_("3BV solved / effective clicks."), unit=N_("3BV per click"), better="higher")
def throughput(bbbv_solved: Figure, clicks_effective: Figure) -> Figure:
    """It is above 1 when chords pay for their flags."""
    return ratio(bbbv_solved, clicks_effective)


@metric(
    N_("Estimated time"),
    N_("About how long the whole board takes at this speed."),
    unit=N_("s"),
    better="lower",
)
def estimated_time_s(time_s: Figure, bbbv: Figure, bbbv_solved: Figure) -> Figure:
    whole = ratio(bbbv, bbbv_solved)
    return None if time_s is None or whole is None else time_s * whole


@metric(N_("RQP"), N_("Time^2 / 3BV solved."), better="lower")
def rqp(time_s: Figure, bbbv_solved: Figure) -> Figure:
    return None if time_s is None else ratio(time_s**2, bbbv_solved)


@metric(N_("IOS"), N_("log(3BV solved) / log(time), for times over 1 s."), better="higher")
def ios(time_s: Figure, bbbv_solved: Figure) -> Figure:
    if time_s is None or time_s <= 1 or not bbbv_solved:
        return None
    return math.log(bbbv_solved) / math.log(time_s)


@metric(N_("QG"), N_("Time^1.7 / 3BV solved."), better="lower")
def qg(time_s: Figure, bbbv_solved: Figure) -> Figure:
    return None if time_s is None else ratio(time_s**1.7, bbbv_solved)


@metric(
    N_("STNB"),
    N_("One score for all three levels: K * sqrt(share of 3BV solved) / QG. K is 36, 162 or 435."),
    better="higher",
)
def stnb(level: str | None, time_s: Figure, bbbv: Figure, bbbv_solved: Figure) -> Figure:
    share = ratio(bbbv_solved, bbbv)
    if level not in _STNB_FACTORS or share is None:
        return None
    return ratio(_STNB_FACTORS[level] * math.sqrt(share), qg(time_s, bbbv_solved))


@metric(N_("ZNE"), N_("ZiNi / clicks, for wins."), better="higher")
def zne(result: str | None, zini: Figure, clicks: Figure) -> Figure:
    """ZiNi is the cost of the whole board, so only a win has this."""
    return ratio(zini, clicks) if result == "won" else None


@metric(N_("ZNT"), N_("ZiNi / effective clicks, for wins."), better="higher")
def znt(result: str | None, zini: Figure, clicks_effective: Figure) -> Figure:
    return zne(result, zini, clicks_effective)


@metric(
    N_("Path"),
    N_("How far the mouse moved over the board, if a cell is 16 pixels wide."),
    unit=N_("px"),
    better="lower",
)
def path_px(played: Replay) -> Figure:
    return path.path_px(played)


FROM_FIGURES = {name: one for name, one in METRICS.items() if PLAYED not in one.inputs}
"""The metrics that need no replay."""
_FORMULAS = [
    (name, one.formula, itemgetter(*one.inputs), one.inputs[1:]) for name, one in FROM_FIGURES.items()
]
_UNKNOWN = dict.fromkeys(key for one in FROM_FIGURES.values() for key in (*one.inputs, one.column.name))


def with_derived(measured: Mapping[str, Any]) -> dict[str, Any]:
    """The measured figures, and all that follow from them. A history's own rate stands where none follows."""
    figures = {**_UNKNOWN, **measured}
    for name, formula, inputs, several in _FORMULAS:
        if (value := formula(*inputs(figures)) if several else formula(inputs(figures))) is not None:
            figures[name] = value
    return figures
