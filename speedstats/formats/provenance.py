"""What a replay file tells of how it was made, beside the game in it."""

import re
import struct
from datetime import datetime

from speedstats.formats import binary, evf, stamps

_DAY_MS = 86_400_000
# Arbiter's end has a day and a time of day. Only the last three digits of its fraction are the milliseconds.
_ARBITER_END = re.compile(rb"\|\d+\.(\d\d?):(\d\d?):(\d\d?):\d?(\d{3}|\d\d?)\|?(?:HS\|?)?B\d")
_EVF_4_STAMPS = 18


def is_editable(format: str, data: bytes) -> bool:
    """Whether it is plain text, or was converted: no program's checksum covers such a file."""
    return format in ("json", "rawvf") or (format == "evf" and data[0] == 4 and bool(data[1] & evf.CONVERTED))


def stamped_ms(format: str, data: bytes, started_at: datetime | None) -> int | None:
    """From the start stamp to the end stamp of a file that was read. Only AVF and EVF have both."""
    if started_at is None:
        return None
    if format == "avf" and (found := _ARBITER_END.search(data)):
        hour, minute, second, ms = map(int, found.groups())
        start = started_at.hour, started_at.minute, started_at.second, started_at.microsecond // 1000
        return (_ms_of_day(hour, minute, second, ms) - _ms_of_day(*start)) % _DAY_MS
    if format == "evf" and (ended_at := _evf_end(data)):
        return round((ended_at - started_at).total_seconds() * 1000)
    return None


def _ms_of_day(hour: int, minute: int, second: int, ms: int) -> int:
    return ((hour * 60 + minute) * 60 + second) * 1000 + ms


def _evf_end(data: bytes) -> datetime | None:
    if data[0] == 4:
        _, end_us = struct.unpack_from(">QQ", data, _EVF_4_STAMPS)
        return stamps.unix_us(end_us).get("started_at")
    cursor = binary.Cursor(data, 15 if data[0] == 3 else 14)
    *_, end = (cursor.string() for _ in range(6))
    return stamps.parse_stamp(end.decode("latin-1")).get("started_at")
