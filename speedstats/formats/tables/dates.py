"""Dates and times of day as people and spreadsheets write them. The order of 01/02 is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from speedstats.formats import stamps
from speedstats.formats.tables.cells import CellError, word
from speedstats.formats.tables.months import DAYS_AGO, month_of

MINUTE, DAY = 60, 86400

_MORNING, _AFTERNOON = "上午|早上|凌晨|午前|오전", "下午|晚上|中午|午後|오후"
_CLOCK = re.compile(
    rf"(?:(?P<before>{_MORNING}|{_AFTERNOON}) ?|(?<=\d)t|(?<![\d:]))"
    r"(?P<hour>\d{1,2})[:h时時](?P<minute>\d{1,2})(?:[:分](?P<second>\d{1,2})(?:[.,](?P<part>\d+))?秒?|分)?"
    rf"(?: ?(?P<after>[ap]\.? ?m\b\.?|[fe]m\b|vorm\.|nachm\.|{_MORNING}|{_AFTERNOON}))?"
    r"(?: ?(?P<utc>z|utc|gmt)\b)?(?: ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?$)?"
)
_YEAR_LAST = re.compile(r"(?<!\d)(\d{1,2}) ?[-./ ] ?(\d{1,2}) ?[-./ ] ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"\d{4}[-./]")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)
_MAX_LENGTH = 80


class Stamp(NamedTuple):
    moment: datetime
    """The wall clock, with no zone."""
    step_s: int = 1
    """How finely it is written: to the second, the minute or the day."""
    utc_offset_min: int | None = None
    utc_only: bool = False


class DayOrderError(CellError):
    """A date reads both ways, and nothing says which is meant."""


def day_order(cells: Iterable[str]) -> bool | None:
    """Whether a column's dates have the day first. None if none of them shows it, or they disagree."""
    orders = day_orders(cells)
    return orders.pop() if len(orders) == 1 else None


def day_orders(cells: Iterable[str]) -> set[bool]:
    """True if some date must have the day first, and False if some date must have the month first."""
    orders = set()
    for cell in cells:
        if not _YEAR_FIRST.match(cell) and (found := _YEAR_LAST.search(cell)):
            first, second = int(found[1]), int(found[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                orders.add(first > 12)
    return orders


def stamp(text: str, day_first: bool | None = None, today: date | None = None) -> Stamp:
    """A date, with or without a time of day. `today` is the day on which the text was written.

    >>> stamp("mars 17 2022 09:02:58 PM").moment
    datetime.datetime(2022, 3, 17, 21, 2, 58)
    """
    try:
        found = _stamp(text, day_first, today)
    except (ValueError, OverflowError):
        raise CellError(text, "is not a date", "write it like 2025-01-31 09:00") from None
    if not stamps.plausible(found.moment):
        raise CellError(text, "is not in a possible year")
    return found


def _stamp(text: str, day_first: bool | None, today: date | None) -> Stamp:
    if len(text) > _MAX_LENGTH:
        raise ValueError(text)
    plain = word(text).removeprefix("'")
    if _SERIAL.fullmatch(plain):  # a spreadsheet's count of days
        elapsed = timedelta(seconds=round(float(plain.replace(",", ".")) * DAY))
        return Stamp(_SERIAL_ZERO + elapsed, DAY if plain.isdecimal() else 1)
    if plain.isdecimal() and len(plain) in (10, 13, 16) and (when := stamps.parse_stamp(plain)):
        return Stamp(when["started_at"], 1, 0, utc_only=True)
    clock = _CLOCK.search(plain)
    if clock is None:
        return Stamp(datetime.combine(_day(plain, day_first, today), time()), DAY)
    day = _day(f"{plain[: clock.start()]} {plain[clock.end() :]}".strip(" ,"), day_first, today)
    moment = datetime.combine(day, _time_of_day(clock))
    step_s = 1 if clock["second"] else MINUTE
    if clock["sign"]:
        offset = int(clock["hours"]) * 60 + int(clock["minutes"] or 0)
        if offset >= 24 * 60:
            raise ValueError(text)
        return Stamp(moment, step_s, -offset if clock["sign"] == "-" else offset)
    return Stamp(moment, step_s, 0, utc_only=True) if clock["utc"] else Stamp(moment, step_s)


def _time_of_day(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if half := clock["before"] or clock["after"]:
        if half[0] in "pen" or half in _AFTERNOON:
            hour += 12 * (hour < 12)
        elif hour > 12:
            raise ValueError(half)
        else:
            hour %= 12
    microseconds = int((clock["part"] or "").ljust(6, "0")[:6])
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), microseconds)


@lru_cache(maxsize=4096)
def _day(text: str, day_first: bool | None, today: date | None) -> date:
    numbers = re.findall(r"\d+", text)
    names = re.findall(r"[^\W\d_]+(?:['’][a-z]+)?", text)
    if not numbers and (ago := [DAYS_AGO[name] for name in names if name in DAYS_AGO]):
        if today is None:
            raise CellError(text, "depends on when the file was saved", "write the date in its place")
        return today - timedelta(days=ago[0])
    if len(numbers) == 1 and len(text) == 8:
        return date.fromisoformat(text)
    if len(numbers) == 2:
        (month,) = {month for name in names if (month := month_of(name))}
        day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
        return date(_year(year, text, today), month, int(day))
    first, second, last = numbers
    if len(first) == 4 or "年" in text or "년" in text:
        return date(_year(first, text, today), int(second), int(last))
    if any(month_of(name) for name in names):
        raise ValueError(text)
    one, other = int(first), int(second)
    if day_first is None and one != other and min(one, other) > 0 and max(one, other) <= 12:
        raise DayOrderError(text, "may have the day or the month first", "give --day-first or --month-first")
    if day_first is False or (day_first is None and other > 12):
        one, other = other, one
    return date(_year(last, text, today), other, one)


def _year(digits: str, text: str, today: date | None) -> int:
    if len(digits) == 4:
        return int(digits)
    if len(digits) != 2:
        raise ValueError(text)
    year = int(digits) + (1900 if digits >= "90" else 2000)
    if today and year > today.year:  # then the two digits were something else, as in 25/01/31
        raise CellError(text, "has no clear year", "write the year with four digits")
    return year
