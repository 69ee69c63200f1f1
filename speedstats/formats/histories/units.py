"""The units that a table's times may be in."""

import re

from speedstats.formats import tables
from speedstats.language import message

UNITS = {
    "s": message("Seconds"),
    "ms": message("Milliseconds"),
    "cs": message("Hundredths of a second"),
    "min.sec": message("Minutes and seconds: 1.30 is 90 s"),
    "min": message("Minutes: 1.5 is 90 s"),
    "h:min": message("As it was typed: 0:58:00 is 58 s"),
}

_PLAIN = re.compile(r"(\d+)(?:[.,](\d+))?")
_WITH_HOURS = re.compile(r"(\d+:\d\d):00(?: ?am)?")


def seconds(text: str, unit: str | None, mark: str | None) -> float:
    """A cell that states its own unit, as 1:35 or 62 s do, keeps it.

    >>> [seconds("1.3", unit, ".") for unit in ("s", "min.sec", "min")], seconds("0:58:00", "h:min", None)
    ([1.3, 90.0, 78.0], 58.0)
    """
    if unit in (None, "s"):
        return tables.seconds(text, mark)
    digits = tables.word(text)
    if unit == "h:min" and (typed := _WITH_HOURS.fullmatch(digits)):
        return tables.seconds(typed[1])
    if unit == "ms" and digits[-1:].isdecimal() and ":" not in digits:
        return tables.seconds(f"{digits}ms")
    if not (plain := _PLAIN.fullmatch(digits)):
        return tables.seconds(text, mark)
    if unit == "min.sec":  # a spreadsheet drops the last zero of 1.30
        part = (plain[2] or "").ljust(2, "0")
        return tables.seconds(f"{plain[1]}:{part[:2]}.{part[2:] or 0}")
    return round(tables.seconds(text, mark) * {"cs": 0.01, "min": 60}.get(str(unit), 1), 6)
