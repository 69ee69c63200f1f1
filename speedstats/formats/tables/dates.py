"""Dates and times of day as people and spreadsheets write them. The order of 01/02 is never guessed."""

import re
from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from typing import NamedTuple

from speedstats.formats import fields
from speedstats.formats.tables.cells import CellError, word
from speedstats.language import N_, message

_YEARS = (
    "january february march april may june july august september october november december",
    "jan feb mar apr may jun jul aug sep oct nov dec",
    "janvier février mars avril mai juin juillet août septembre octobre novembre décembre",
    "januar/jänner februar märz/mrz/mär april mai juni juli august september oktober november dezember",
    "enero febrero marzo abril mayo junio julio agosto septiembre/setiembre octubre noviembre diciembre",
    "janeiro fevereiro março abril maio junho julho agosto setembro outubro novembro dezembro",
    "gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre",
    "januari februari maart/mrt april mei/maj juni juli augustus/augusti september oktober november desember",
    "styczeń luty marzec kwiecień maj czerwiec lipiec sierpień wrzesień październik listopad grudzień",
    "stycznia lutego marca kwietnia maja czerwca lipca sierpnia września października listopada grudnia",
    "leden únor březen duben květen červen červenec srpen září říjen listopad prosinec",
    "ledna února března dubna května června července srpna září října listopadu prosince",
    "január február március/marts április május június július augusztus szeptember október november december",
    "ianuarie februarie martie aprilie mai iunie iulie august septembrie octombrie noiembrie decembrie",
    "ocak şubat mart nisan mayıs haziran temmuz ağustos eylül ekim kasım aralık",
    "январь февраль март апрель май июнь июль август сентябрь октябрь ноябрь декабрь",
    "января февраля марта апреля мая июня июля августа сентября октября ноября декабря",
    "січень лютий березень квітень травень червень липень серпень вересень жовтень листопад грудень",
    "січня лютого березня квітня травня червня липня серпня вересня жовтня листопада грудня",
    "一月 二月 三月 四月 五月 六月 七月 八月 九月 十月 十一月 十二月",
)
_MONTHS = {
    name: month
    for year in _YEARS
    for month, names in enumerate(word(year).split(), 1)
    for name in names.split("/")
}
DAYS_AGO = {
    name: days
    for days, names in enumerate(
        (
            "today aujourd'hui aujourd’hui heute hoy hoje oggi vandaag dzisiaj dziś сегодня 今天 今日 오늘",
            "yesterday hier gestern ayer ontem ieri gisteren wczoraj вчера 昨天 昨日 어제",
        )
    )
    for name in word(names).split()
}
# Weekdays, and the small words between a date's numbers. They say nothing that the numbers do not.
_WEEKDAYS = word(
    "monday tuesday wednesday thursday friday saturday sunday "
    "montag dienstag mittwoch donnerstag freitag samstag sonntag "
    "lundi mardi mercredi jeudi vendredi samedi dimanche "
    "lunes martes miércoles jueves viernes sábado domingo "
    "понедельник вторник среда четверг пятница суббота воскресенье пн пт сб вс"
).split()
_FILLERS = frozenset(
    word("st nd rd th of the at on de del a à às las le er um uhr den r г года в tháng thg năm lúc").split()
)
_EAST_ASIAN = frozenset("年月日号星期周週曜一二三四五六天火水木金土년월일요화수목금토")


def is_date_word(name: str) -> bool:
    return (
        name in DAYS_AGO
        or name in _FILLERS
        or _EAST_ASIAN.issuperset(name)
        or month_of(name) is not None
        or (len(name) > 1 and any(day.startswith(name) for day in _WEEKDAYS))
    )


def month_of(name: str) -> int | None:
    """The month with this name, or the only one whose name begins with these three or more letters."""
    if name in _MONTHS or len(name) < 3:
        return _MONTHS.get(name)
    months = {month for full, month in _MONTHS.items() if full.startswith(name)}
    return months.pop() if len(months) == 1 else None


MINUTE, DAY = 60, 86400

_MORNING, _AFTERNOON = "上午|早上|凌晨|午前|오전", "下午|晚上|中午|午後|오후"
_CLOCK = re.compile(
    rf"(?:(?P<before>{_MORNING}|{_AFTERNOON}) ?|(?<=\d)t|(?<![\d:]))"
    r"(?P<hour>\d{1,2})[:h时時](?P<minute>\d{1,2})(?:[:分](?P<second>\d{1,2})(?:[.,](?P<part>\d+))?秒?|分)?"
    rf"(?: ?(?P<after>[ap]\.? ?m\b\.?|[fe]m\b|vorm\.|nachm\.|ch\b|sa\b|{_MORNING}|{_AFTERNOON}))?"
    r"(?: ?(?P<utc>z|utc|gmt)\b)?(?: ?(?P<sign>[+-])(?P<offset>\d\d?(?::?\d\d)?)$)?"
)
_YEAR_LAST = re.compile(r"(?<!\d)(\d{1,2}) ?[-./ ] ?(\d{1,2}) ?[-./ ] ?(\d{4}|\d\d)(?![\d:])")
_YEAR_FIRST = re.compile(r"\d{4}[-./]")
_SHORT = re.compile(r"(\d\d) ?[-./] ?(\d\d?) ?[-./] ?(\d\d?)(?![\d:])")
_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_SERIAL = re.compile(r"\d{5}(?:[.,]\d+)?")
_SERIAL_ZERO = datetime(1899, 12, 30)
_MAX_LENGTH = 80
_CLEAR_YEARS = 4
_CLEAR_DAYS = 3


class Stamp(NamedTuple):
    moment: datetime
    """The wall clock, with no zone."""
    step_s: int = 1
    """How finely it is written: to the second, the minute or the day."""
    utc_offset_min: int | None = None
    utc_only: bool = False


class DayOrderError(CellError):
    """A date reads both ways, and nothing says which is meant."""


class PartialDateError(CellError):
    """A date lacks its year, its month or its day."""


def day_orders(cells: Iterable[str]) -> set[bool]:
    """True if some date must have the day first, and False if some date must have the month first."""
    orders = set()
    for cell in cells:
        if not _YEAR_FIRST.match(cell) and (found := _YEAR_LAST.search(cell)):
            first, second = int(found[1]), int(found[2])
            if min(first, second) <= 12 < max(first, second) <= 31:
                orders.add(first > 12)
    return orders


def has_year_last(text: str) -> bool:
    return not _YEAR_FIRST.match(text) and _YEAR_LAST.search(word(text)) is not None


def has_year_first(cells: Iterable[str], today: date | None) -> bool | None:
    """Whether dates like 24/01/14 begin with their year. None if they read as well either way.

    Days spread over the whole month, while a player's years lie close together.
    """
    short = [found for cell in cells if (found := _SHORT.match(cell))]
    firsts, lasts = ({int(found[group]) for found in short} for group in (1, 3))
    latest = today.year % 100 if today else 99
    if not short or not 12 < max(firsts) <= latest or max(lasts) > 31 or min(lasts) < 1:
        return False
    if any(int(found[2]) > 12 for found in short):
        return False
    if max(lasts) > latest:
        return True
    wider = (max(lasts) - min(lasts)) - (max(firsts) - min(firsts))
    days = lasts if wider > 0 else firsts
    return wider > 0 if abs(wider) >= _CLEAR_YEARS and len(days) >= _CLEAR_DAYS else None


def with_century(text: str) -> str:
    """A date that `has_year_first`, written so that it reads only one way."""
    return f"20{text}" if _SHORT.match(text) else text


def unknown_words(text: str) -> list[str]:
    """The words that `stamp` passes over without knowing them. One of them may mean "pm"."""
    if len(text) > _MAX_LENGTH or not _WORD.search(text):
        return []
    return [name for name in _WORD.findall(_CLOCK.sub(" ", word(text), 1)) if not is_date_word(name)]


def stamp(text: str, day_first: bool | None = None, today: date | None = None) -> Stamp:
    """A date, with or without a time of day. `today` is the day on which the text was written.

    >>> stamp("mars 17 2022 09:02:58 PM").moment
    datetime.datetime(2022, 3, 17, 21, 2, 58)
    """
    try:
        found = _stamp(text, day_first, today)
    except (ValueError, OverflowError):
        raise CellError(text, N_("{text} is not a date"), message("write it like 2025-01-31 09:00")) from None
    if not fields.plausible(found.moment):
        raise CellError(text, N_("{text} is not in a possible year"))
    return found


def _stamp(text: str, day_first: bool | None, today: date | None) -> Stamp:
    if len(text) > _MAX_LENGTH:
        raise ValueError(text)
    plain = word(text).removeprefix("'")
    if _SERIAL.fullmatch(plain):  # a spreadsheet's count of days
        elapsed = timedelta(seconds=round(float(plain.replace(",", ".")) * DAY))
        return Stamp(_SERIAL_ZERO + elapsed, DAY if plain.isdecimal() else 1)
    if plain.isdecimal() and len(plain) in (10, 13, 16) and (when := fields.parse_stamp(plain)):
        return Stamp(when["started_at"], 1, 0, utc_only=True)
    clock = _CLOCK.search(plain)
    if clock is None:
        return Stamp(datetime.combine(_day(plain, day_first, today), time()), DAY)
    day = _day(f"{plain[: clock.start()]} {plain[clock.end() :]}".strip(" ,"), day_first, today)
    moment = datetime.combine(day, _time_of_day(clock))
    step_s = 1 if clock["second"] else MINUTE
    if clock["sign"]:
        return Stamp(moment, step_s, _offset_min(clock["sign"], clock["offset"].replace(":", "")))
    return Stamp(moment, step_s, 0, utc_only=True) if clock["utc"] else Stamp(moment, step_s)


def _offset_min(sign: str, digits: str) -> int:
    padded = "0" + digits if len(digits) % 2 else digits  # as in GMT+8
    return (time.fromisoformat(f"00:00{sign}{padded}").utcoffset() or timedelta()) // timedelta(minutes=1)


def _time_of_day(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if half := clock["before"] or clock["after"]:
        if half[0] in "penc" or half in _AFTERNOON:
            hour += 12 * (hour < 12)
        elif hour <= 12:
            hour %= 12
        elif half != "sa":  # the morning in Vietnamese, but Saturday in German
            raise ValueError(half)
    microseconds = int((clock["part"] or "").ljust(6, "0")[:6])
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), microseconds)


@lru_cache(maxsize=4096)
def _day(text: str, day_first: bool | None, today: date | None) -> date:
    numbers = re.findall(r"\d+", text)
    names = _WORD.findall(text)
    if not numbers and (ago := [DAYS_AGO[name] for name in names if name in DAYS_AGO]):
        if today is None:
            raise CellError(
                text, N_("{text} depends on when the file was saved"), message("write the date in its place")
            )
        return today - timedelta(days=ago[0])
    if len(numbers) == 1 and len(text) == 8:
        return date.fromisoformat(text)
    if _is_partial(numbers, names):
        raise PartialDateError(text, N_("{text} is not a whole date"), message("write it like 2025-01-31"))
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
        raise DayOrderError(
            text,
            N_("{text} may have the day or the month first"),
            message("say which comes first").settled_by("day_first"),
        )
    if day_first is False or (day_first is None and other > 12):
        one, other = other, one
    return date(_year(last, text, today), other, one)


def _is_partial(numbers: list[str], names: list[str]) -> bool:
    if "nan" in names:  # what a script writes for a part that it could not read
        return True
    if any(map(month_of, names)):
        return len(numbers) == 1
    return len(numbers) == 2 and 1 <= min(map(int, numbers)) <= 12 and max(map(int, numbers)) <= 31


def _year(digits: str, text: str, today: date | None) -> int:
    if len(digits) == 4:
        return int(digits)
    if len(digits) != 2:
        raise ValueError(text)
    year = int(digits) + (1900 if digits >= "90" else 2000)
    if today and year > today.year:  # then the two digits were something else, as in 25/01/31
        raise CellError(text, N_("{text} has no clear year"), message("write the year with four digits"))
    return year
