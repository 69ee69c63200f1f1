"""The dates that replays carry. An impossible one is unknown, never an error: the game still counts."""

import re
from datetime import UTC, datetime, timedelta
from typing import TypedDict

from speedstats.game import Run

_EPOCH = datetime(1970, 1, 1)
_ARBITER = re.compile(r"(\d{1,2})\.(\d{1,2})\.(\d{4})\.(\d{1,2}):(\d{1,2}):(\d{1,2})(?::\d?(\d{3}|\d{1,2}))?")
# Years that every date library can hold. No game is older than Windows.
_YEARS = range(1970, 2200)


class When(TypedDict, total=False):
    """The fields of a `Run` that say when it began."""

    started_at: datetime
    utc_offset_min: int
    utc_only: bool


def plausible(moment: datetime) -> bool:
    return moment.year in _YEARS


def wall_clock(year: int, month: int, day: int, hour: int, minute: int, second: int, ms: int = 0) -> When:
    try:
        moment = datetime(year, month, day, hour, minute, second, ms * 1000)
    except ValueError:
        return {}
    return {"started_at": moment} if plausible(moment) else {}


def unix_us(microseconds: int) -> When:
    if not 0 < microseconds < 7 * 10**15:
        return {}
    return {
        "started_at": _EPOCH + timedelta(microseconds=microseconds),
        "utc_offset_min": 0,
        "utc_only": True,
    }


def parse_stamp(text: str) -> When:
    """Arbiter's date, Unix seconds or microseconds, or ISO 8601, told apart by shape."""
    text = text.strip()
    if found := _ARBITER.match(text):
        day, month, year, hour, minute, second, ms = (int(part or 0) for part in found.groups())
        return wall_clock(year, month, day, hour, minute, second, ms)
    if re.fullmatch("[0-9]{9,18}", text):
        return unix_us(int(text) * (10**6 if len(text) <= 11 else 10**3 if len(text) <= 14 else 1))
    try:
        moment = datetime.fromisoformat(text.upper())
    except ValueError:
        return {}
    if not plausible(moment):
        return {}
    offset = moment.utcoffset()
    if offset is None:
        return {"started_at": moment}
    minutes = round(offset.total_seconds() / 60)
    return {
        "started_at": moment.replace(tzinfo=None),
        "utc_offset_min": minutes,
        "utc_only": text[-1] in "zZ",
    }


def iso_stamp(run: Run) -> str | None:
    """A run's start as `parse_stamp` reads it back. `Z` means that only UTC is known."""
    if run.started_at is None:
        return None
    zone = ""
    if run.utc_only:
        zone = "Z"
    elif (offset := run.utc_offset_min) is not None:
        zone = f"{'-' if offset < 0 else '+'}{abs(offset) // 60:02}:{abs(offset) % 60:02}"
    return run.started_at.isoformat() + zone


def utc_us(run: Run) -> int:
    """A run's start in microseconds since 1970, or 0. A wall clock with no zone is taken as UTC."""
    if run.started_at is None:
        return 0
    instant = run.started_at.replace(tzinfo=UTC) - timedelta(minutes=run.utc_offset_min or 0)
    return max((instant - _EPOCH.replace(tzinfo=UTC)) // timedelta(microseconds=1), 0)
