"""Numbers and dates as they are shown. A half rounds up everywhere, as people learn at school."""

import math
from collections.abc import Iterable
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Context, Decimal

from speedstats.language import pgettext
from speedstats.metrics.columns import CLICKS_ABOVE_LEAST, COLUMNS

UNKNOWN = "-"

_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


def _rounded(value: float, decimals: int) -> Decimal:
    # Twelve digits forget that a float holds 0.725 as 0.72499...
    return _ROUNDING.quantize(Decimal(f"{value:.12g}"), Decimal(1).scaleb(-decimals))


def number(value: float | None, decimals: int = 2, *, signed: bool = False) -> str:
    if value is None or not math.isfinite(value):
        return UNKNOWN
    return f"{_rounded(value, decimals):{'+' if signed else ''}z,f}"


def difference(a: float, b: float, decimals: int = 2) -> float:
    """`a` less `b` as they are shown, so that a reader who subtracts the two gets the same."""
    return float(_rounded(a, decimals) - _rounded(b, decimals))


def seconds(time_s: float | None) -> str:
    """A time with two decimals, or three where the recording has them."""
    return number(time_s, 3).removesuffix("0").replace(",", "")


def percent(share: float | None, decimals: int = 0, *, signed: bool = False) -> str:
    text = number(None if share is None else share * 100, decimals, signed=signed)
    return text if text == UNKNOWN else f"{text}%"


def chance(probability: float | None) -> str:
    """A percentage that is 0% or 100% only for a certainty."""
    if probability is not None and (0 < probability < 0.01 or 0.99 < probability < 1):
        return "<1%" if probability < 0.5 else ">99%"
    return percent(probability)


def day(moment: date | None) -> str:
    return UNKNOWN if moment is None else f"{moment:%Y-%m-%d}"


def minute(moment: datetime | None) -> str:
    return UNKNOWN if moment is None else f"{moment:%Y-%m-%d %H:%M}"


def listed(items: Iterable[str]) -> str:
    return pgettext("between the items of a list", ", ").join(items)


def sentences(*texts: str | None) -> str:
    """Whole sentences, one after another."""
    # An empty translation counts as none, so the gap alone could not be translated into no gap.
    gap = pgettext("two sentences in a row", "{first} {second}").format(first="", second="")
    return gap.join(filter(None, texts))


def side_by_side(facts: Iterable[str]) -> str:
    """Short facts of different kinds. Chinese parts these with another comma than the items of a list."""
    return pgettext("between short facts", ", ").join(facts)


SHARES = frozenset(name for name, column in COLUMNS.items() if column.as_percent)
"""These are shown as percentages."""
_DECIMALS = {
    **{column.name: 0 for column in (*COLUMNS.values(), CLICKS_ABOVE_LEAST) if column.type == "int"},
    **dict.fromkeys(("path_px", "one_five_ms", "flag_chord_ms"), 0),
    **dict.fromkeys(("stnb", "rqp"), 1),
    "time_s": 3,
}


def _decimals(key: str, value: float | None) -> int:
    """A player's own figure may be of any size, so it gets at least three digits, unless it is whole."""
    if key in COLUMNS or key in _DECIMALS or value is None or not math.isfinite(value):
        return _DECIMALS.get(key, 2)
    return min(max(2, 2 - math.floor(math.log10(abs(value)))), 12) if value % 1 else 0


def figure(key: str, value: float | None, *, signed: bool = False) -> str:
    if key in SHARES:
        text = percent(value)
    else:
        text = seconds(value) if key == "time_s" else number(value, _decimals(key, value))
    return f"+{text}" if signed and value and value > 0 and text.strip("0.%") else text


def figure_gap(key: str, a: float | None, b: float | None) -> float | None:
    """`a` less `b`, as `figure` shows them."""
    return None if a is None or b is None else difference(a, b, max(_decimals(key, a), _decimals(key, b)))
