"""Which games a question is about, and so what may be said of them. It loads neither pandas nor Arrow."""

from __future__ import annotations

import math
import re
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from speedstats.errors import UsageError, one_of, quoted
from speedstats.language import message

if TYPE_CHECKING:
    import pandas as pd

Topic = TypeVar("Topic", bound=str)
Day = str | date | None
Range = tuple[float, float] | None
"""The least and the most. Both ends count."""

FILTERED_BY = "filtered_by"
"""In a DataFrame's `attrs`: the filters that chose its games, as `Filters.given` has them."""

_RESULTS = {"won": "won", "win": "won", "lost": "lost", "loss": "lost", "unfinished": "unfinished"}
_STYLES = {"nf": "NF", "fl": "FL", "flag": "FL"}
_PERIOD = re.compile(r"(\d{4})(?: ?[-/.年] ?(\d\d?)(?: ?[-/.月] ?(\d\d?))?)? ?[年月日号]?")
_FROM_TIMES = ("trend", "form", "speed", "next_record", "sittings")


@dataclass(frozen=True)
class Filters:
    """It is false if none is set."""

    level: str | None = None
    style: str | None = None
    player: str | None = None
    program: str | None = None
    result: str | None = None
    since: Day = None
    until: Day = None
    time: Range = None
    bbbv: Range = None
    where: str | None = None

    def __post_init__(self) -> None:
        if not isinstance(self.where, str | None):
            cause = message("{kind} cannot be used to choose games", kind=type(self.where).__name__)
            raise UsageError(cause, message("write it like {example}", example='where="ioe > 1"'))

    @classmethod
    def of(cls, given: Mapping[str, Any]) -> Filters:
        if unknown := sorted(given.keys() - cls.__annotations__.keys()):
            raise _not_one_of(unknown[0], cls.__annotations__)
        return cls(**given)

    def __bool__(self) -> bool:
        return bool(self.typed())

    def typed(self) -> dict[str, Any]:
        """Those that are set, as they came."""
        return {key: value for key, value in vars(self).items() if value not in (None, "")}

    def given(self) -> dict[str, Any]:
        """Those that are set, each in its one spelling, as values that JSON can hold."""
        from speedstats.game.levels import parse_level  # it loads NumPy, which `--help` need not wait for

        given: dict[str, Any] = {key: str(value) for key, value in self.typed().items()}
        if self.level:
            given["level"] = parse_level(self.level)
        for key, choices in (("style", _STYLES), ("result", _RESULTS)):
            if key in given:
                given[key] = _choice(given[key], choices)
        return given | {key: _ends(key, getattr(self, key)) for key in ("time", "bbbv") if key in given}

    @property
    def within_a_level(self) -> Filters:
        return replace(self, level=None)

    @property
    def partial(self) -> bool:
        """Whether wins may be missing from a level, so that the best one here need not be a personal best."""
        return any(item != ("result", "won") for item in self.within_a_level.given().items())

    def _in_where(self) -> set[str]:
        from speedstats.expressions import keys_in

        return keys_in(self.where) if self.where else set()

    @property
    def by_time(self) -> bool:
        """Games that were chosen by their time say nothing of how fast the player is."""
        from speedstats.metrics.columns import OF_TIME

        return self.time is not None or bool(self._in_where() & OF_TIME)

    @property
    def by_ending(self) -> bool:
        """Games that were chosen by how they went tell no win rate."""
        from speedstats.metrics.columns import BEFORE_PLAY

        return bool(self.result or self.style or self._in_where() - BEFORE_PLAY) or self.by_time

    @property
    def by_date(self) -> bool:
        """Whether the latest games may be left out."""
        return bool(self.until) or "started_at" in self._in_where()

    def sound(self, topics: Iterable[Topic]) -> list[Topic]:
        """The topics of progress that these games can still speak to. A past period has no next win."""
        unsound = _FROM_TIMES if self.by_time else ("next_record",) if self.by_date else ()
        return [topic for topic in topics if topic not in unsound]


def filters_of(runs: pd.DataFrame) -> Filters:
    """Of a table that `Library.runs` gave, which remembers them."""
    return Filters(**runs.attrs.get(FILTERED_BY, {}))


def period(day: str | date) -> tuple[datetime, datetime]:
    """The start of a year, month, day or moment, and the start of the next."""
    text = unicodedata.normalize("NFKC", str(day)).strip()
    try:
        if not (found := _PERIOD.fullmatch(text)):
            moment = datetime.fromisoformat(text).replace(tzinfo=None)
            return moment, moment + timedelta(microseconds=1)
        start = datetime(*(int(part or 1) for part in found.groups()))  # type: ignore[arg-type]
        if found[3]:
            return start, start + timedelta(days=1)
        return start, (start + timedelta(days=31 if found[2] else 366)).replace(day=1)
    except (ValueError, OverflowError):
        raise UsageError(
            message("{text} is not a date", text=quoted(text)),
            message("write it like 2025, 2025-03 or 2025-03-31"),
        ) from None


def _ends(key: str, ends: Any) -> list[float]:
    least = most = math.nan
    with suppress(TypeError, ValueError):
        least, most = (min(float(end), sys.float_info.max) for end in ends)
    if isinstance(ends, str) or not (least >= 0 and most >= 0):
        cause = message("{text} is not a range", text=quoted(ends))
        raise UsageError(cause, message("give two numbers, the smaller one first"))
    if least > most:
        causes = {
            "time": message("the least time is above the most"),
            "bbbv": message("the least 3BV is above the most"),
        }
        raise UsageError(causes[key], message("swap them"))
    return [least, most]


def _not_one_of(text: object, choices: Iterable[str]) -> UsageError:
    remedy = one_of(dict.fromkeys(choices))
    return UsageError(message("{text} cannot be used to choose games", text=quoted(text)), remedy)


def _choice(text: str, choices: dict[str, str]) -> str:
    if str(text).lower() not in choices:
        raise _not_one_of(text, choices.values())
    return choices[text.lower()]
