"""Numbers, times and percentages as people and spreadsheets write them."""

import math
import re
import unicodedata
from collections.abc import Iterable

from speedstats.errors import FormatError, quoted
from speedstats.language import N_, message

MAX_WHOLE = 2**31 - 1
CORRECT_OR_DELETE = message("correct it, or delete the row")

_PLAIN = re.compile(r"[+-]?(?:\d+[.,]?\d*|[.,]\d+)(?:e[+-]?\d+)?")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")
_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_DECIMALS = re.compile(r"\d([.,])\d+\D*$")
_SECONDS_UNIT = r"(?:s|secs?|seconds?|sek|seg|秒|с|сек|\"|′′)\.?"
_IN_SECONDS = re.compile(rf"(.*?) ?{_SECONDS_UNIT}")
_IN_MS = re.compile(r"(.*?) ?(?:ms|毫秒)")
_ON_A_CLOCK = re.compile(r"(?:0?0:)?(\d{1,3})(?::| ?(?:m|min|分|'|′) ?)([0-5]?\d(?:[.,]\d+)?)")
_GUARDED = re.compile(r"'(?='*[=+\-@\t\r])")
_MAX_LENGTH = 64


class CellError(FormatError):
    """A cell's text is not what its column holds. `fault` has a `{text}`. The caller knows the place."""

    def __init__(self, text: str, fault: str, remedy: str = CORRECT_OR_DELETE) -> None:
        super().__init__(message(fault, text=quoted(text)), remedy)


def word(text: str) -> str:
    """Text for comparing: small letters, no accents, no full-width forms, single spaces."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("−", "-"))
        kept = (letter for letter in letters if unicodedata.category(letter) not in ("Mn", "Cf"))
        text = unicodedata.normalize("NFC", "".join(kept))
    return " ".join(text.casefold().split())


def free_text(text: str) -> str:
    """Text without the apostrophe that keeps a spreadsheet from running it, or a page's no-break spaces."""
    text = text.replace("\xa0", " ")
    return text[1:] if _GUARDED.match(text) else text


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The decimal mark that most of these cells use, or None if they show none."""
    marks = [found[1] for cell in cells if len(cell) < _MAX_LENGTH and (found := _DECIMALS.search(cell))]
    return max(".,", key=marks.count) if marks else None


def number(text: str, mark: str | None = None) -> float:
    """A finite number. `mark` is the table's decimal mark, which tells what 1,234 means.

    >>> number("38,39"), number("1.234,5"), number("1,234", "."), number("1,234", ",")
    (38.39, 1234.5, 1234.0, 1.234)
    """
    digits = word(text).removeprefix("'")
    if len(digits) > _MAX_LENGTH:
        raise CellError(text, N_("{text} is not a number"))
    either_way = _EITHER_WAY.fullmatch(digits)
    if _PLAIN.fullmatch(digits) and not (either_way and mark not in (None, either_way[1])):
        value = float(digits.replace(",", "."))
    elif found := _GROUPED.fullmatch(digits):
        value = float(f"{found[1].replace(found[2], '')}.{found[3] or 0}")
    else:
        raise CellError(text, N_("{text} is not a number"))
    if not math.isfinite(value):
        raise CellError(text, N_("{text} is too large"))
    return value


def whole(text: str, mark: str | None = None) -> int:
    """A whole number that fits 32 bits."""
    value = number(text, mark)
    if not value.is_integer() and mark is None and _EITHER_WAY.fullmatch(text):
        value = round(value * 1000)
    if value != int(value):
        raise CellError(text, N_("{text} is not a whole number"))
    if abs(value) > MAX_WHOLE:
        raise CellError(text, N_("{text} is too large"))
    return int(value)


def seconds(text: str, mark: str | None = None) -> float:
    """A length of time. An hour or more on a clock face is refused, being most likely a time of day.

    >>> seconds("1:02.35"), seconds("38,39s"), seconds("20.500 sec")
    (62.35, 38.39, 20.5)
    """
    digits, per_second = word(text).removeprefix("'"), 1
    if found := _IN_MS.fullmatch(digits):
        digits, per_second = found[1], 1000
    elif found := _IN_SECONDS.fullmatch(digits):
        digits = found[1]
    if found := _ON_A_CLOCK.fullmatch(digits):
        return round(int(found[1]) * 60 + number(found[2]), 6)
    if (found := _EITHER_WAY.fullmatch(digits)) and (per_second > 1 or mark not in (None, found[1])):
        if per_second > 1:
            return whole(digits.replace(found[1], "")) / per_second
        raise CellError(
            text, N_("{text} may have decimals or thousands"), message("write it like the other times")
        )
    try:
        value = number(digits)
    except CellError:
        raise CellError(
            text, N_("{text} is not a time in seconds"), message("write it like 95.2, or delete the row")
        ) from None
    if not 0 <= value * 1000 / per_second <= MAX_WHOLE:
        raise CellError(text, N_("{text} is not a possible time"))
    return abs(value) / per_second


def share(text: str) -> float:
    """A ratio near 1. Without a percent sign, a number of 10 or more is still a percentage.

    >>> share("85%"), share("0,85"), share("85")
    (0.85, 0.85, 0.85)
    """
    digits = word(text)
    value = number(digits.strip("% "))
    return round(value / 100, 12) if "%" in digits or value >= 10 else value
