"""Figures that follow from other figures. Each is None when an input is unknown or a divisor is 0."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from speedstats.game import LEVELS

Figure = float | None

_STNB_FACTORS = {"beginner": 36, "intermediate": 162, "expert": 435}


def ratio(top: Figure, bottom: Figure) -> Figure:
    return None if top is None or not bottom else top / bottom


def bbbv_per_s(bbbv_solved: Figure, time_s: Figure) -> Figure:
    """3BV solved per second."""
    return ratio(bbbv_solved, time_s)


def clicks_per_s(clicks: Figure, time_s: Figure) -> Figure:
    """Clicks per second, wasted ones included."""
    return ratio(clicks, time_s)


def ioe(bbbv_solved: Figure, clicks: Figure) -> Figure:
    """Efficiency: 3BV solved per click."""
    return ratio(bbbv_solved, clicks)


def correctness(clicks_effective: Figure, clicks: Figure) -> Figure:
    """The share of clicks that changed the board."""
    return ratio(clicks_effective, clicks)


def throughput(bbbv_solved: Figure, clicks_effective: Figure) -> Figure:
    """3BV solved per effective click; above 1 when chords pay for their flags."""
    return ratio(bbbv_solved, clicks_effective)


def estimated_time_s(time_s: Figure, bbbv: Figure, bbbv_solved: Figure) -> Figure:
    """What the whole board would have taken at the same pace."""
    whole = ratio(bbbv, bbbv_solved)
    return None if time_s is None or whole is None else time_s * whole


def rqp(time_s: Figure, bbbv_solved: Figure) -> Figure:
    """Time divided by 3BV/s; lower is better."""
    return None if time_s is None else ratio(time_s**2, bbbv_solved)


def ios(time_s: Figure, bbbv_solved: Figure) -> Figure:
    """Index of speed, log 3BV over log time; it has no meaning up to one second."""
    if time_s is None or time_s <= 1 or not bbbv_solved:
        return None
    return math.log(bbbv_solved) / math.log(time_s)


def qg(time_s: Figure, bbbv_solved: Figure) -> Figure:
    """Quality grade, time to the power 1.7 over 3BV; lower is better."""
    return None if time_s is None else ratio(time_s**1.7, bbbv_solved)


def stnb(level: str | None, time_s: Figure, bbbv: Figure, bbbv_solved: Figure) -> Figure:
    """A score that is comparable across the three ranked levels, marked down for the part unsolved."""
    share = ratio(bbbv_solved, bbbv)
    if level not in _STNB_FACTORS or share is None:
        return None
    return ratio(_STNB_FACTORS[level] * math.sqrt(share), qg(time_s, bbbv_solved))


def zne(result: str | None, zini: Figure, clicks: Figure) -> Figure:
    """ZiNi per click, for wins only: ZiNi is the cost of the whole board."""
    return ratio(zini, clicks) if result == "won" else None


def znt(result: str | None, zini: Figure, clicks_effective: Figure) -> Figure:
    """ZiNi per effective click, for wins only."""
    return zne(result, zini, clicks_effective)


def play_style(right_effective: Figure) -> str | None:
    """NF (no flags) with no effective right click, otherwise FL."""
    return None if right_effective is None else "FL" if right_effective else "NF"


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


def rankable(
    result: str | None, time_s: Figure, level: str | None, bbbv: Figure, game_mode: str | None
) -> bool:
    """Whether a ranking would take this time. It does not prove a replay genuine."""
    return unrankable_code(result, time_s, level, bbbv, game_mode) is None


def _inputs(formula: Callable[..., Any]) -> tuple[str, ...]:
    return formula.__code__.co_varnames[: formula.__code__.co_argcount]


_FORMULAS: tuple[Callable[..., Any], ...] = (
    *(play_style, rankable, bbbv_per_s, clicks_per_s, ioe, correctness, throughput),
    *(estimated_time_s, rqp, ios, qg, stnb, zne, znt),
)
DERIVED = {formula.__name__: (formula, _inputs(formula)) for formula in _FORMULAS}
"""Each derived column's function, and the columns it takes, which are its parameters' names."""


def derive(name: str, figure: Callable[[str], Any]) -> Any:
    """One derived figure, from a function that gives the measured ones."""
    formula, inputs = DERIVED[name]
    return formula(*map(figure, inputs))


def with_derived(measured: Mapping[str, Any]) -> dict[str, Any]:
    """The measured figures, and all that follow from them. A history's own rate stands where none follows."""
    figures, known = dict(measured), measured.get
    for name, (formula, inputs) in DERIVED.items():
        value = formula(*map(known, inputs))
        figures[name] = known(name) if value is None else value
    return figures
