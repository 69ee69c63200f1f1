"""What a replay file tells of how it was made, beside the game in it."""

import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from speedstats.formats import evf, fields, rmv
from speedstats.formats.text import decode_guess

_DAY_MS = 86_400_000
# Arbiter's end has a day and a time of day. Only the last three digits of its fraction are the milliseconds.
_ARBITER_END = re.compile(rb"\|\d+\.(\d\d?):(\d\d?):(\d\d?):\d?(\d{3}|\d\d?)\|?(?:HS\|?)?B\d")
_EVF_4_STAMPS = 18
WITH_TOKEN_FIELD = ("evf", "rmv")


@dataclass(frozen=True, repr=False)
class TokenField:
    """It is a credential, so it can be asked for a token, and is never shown."""

    _text: str

    def has(self, token: str, spelling: Callable[[str], str]) -> bool:
        """A player who is in several contests has a token for each, with commas between them."""
        text = spelling(self._text)
        return spelling(token) in (text, *re.split("[,;、]", text))

    def __repr__(self) -> str:
        return "<TokenField>"


def token_field(format: str, data: bytes) -> TokenField | None:
    """That of a file that was read, if the player filled it in."""
    field = evf.token_field(data) if format == "evf" else rmv.token_field(data) if format == "rmv" else b""
    return TokenField(decode_guess(field)) if field else None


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
        return fields.unix_us(end_us).get("started_at")
    cursor = fields.Cursor(data, 15 if data[0] == 3 else 14)
    *_, end = (cursor.string() for _ in range(6))
    return fields.parse_stamp(end.decode("latin-1")).get("started_at")
