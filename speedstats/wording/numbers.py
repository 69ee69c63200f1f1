"""Numbers and dates as they are shown. A half rounds up everywhere, as people learn at school."""

import math
from collections.abc import Iterable
from datetime import date, datetime
from decimal import ROUND_HALF_UP, Context, Decimal

from speedstats.language import pgettext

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
