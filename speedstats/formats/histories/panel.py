"""The result panels of a browser game, copied as text, as a table with a row for each."""

import re
from collections.abc import Iterator

from speedstats.formats.histories.columns import key_of
from speedstats.formats.tables import TextRow, TextTable, word
from speedstats.formats.tables.dates import DAYS_AGO
from speedstats.formats.text import decode_text, numbered_lines, text_head
from speedstats.game.limits import check_rows

KEYS = ("time_s", "bbbv", "bbbv_per_s", "clicks", "ioe", "level", "player", "started_at")

_LABELLED = re.compile(r"([^:：]{1,30}?)\s*(?:：|(?<!\d):|:(?!\d))\s*(.*)")
_DATE = re.compile(r"\d:\d\d|\d[-./]\d\d?[-./]\d|\d{4} ?年|\d\D+\b(?:19|20)\d\d$")
# RAWVF's header has the same labels.
_REPLAY = re.compile(r"^\s*(?:rawvf_version|board|events)\s*:", re.IGNORECASE | re.MULTILINE)


def find_panels(data: bytes, encoding: str | None) -> TextTable | None:
    if text_head(data) is None:
        return None
    text = decode_text(data, encoding=encoding)
    head = text[:8192]
    if _REPLAY.search(head) or not any({"time_s", "bbbv"} <= panel.keys() for _, panel in _panels(head)):
        return None
    check_rows(text.count("\n"))
    rows = [TextRow(line, [panel.get(key, "") for key in KEYS]) for line, panel in _panels(text)]
    return TextTable(
        TextRow(0, ["Time", "3BV", "3BV/s", "Clicks", "Efficiency", "Level", "Player", "Date"]), rows
    )


def _panels(text: str) -> Iterator[tuple[int, dict[str, str]]]:
    """A panel ends where a label comes again, or where the next one's date stands."""
    panel: dict[str, str] = {}
    start, previous = 0, ""
    for line, content in numbered_lines(text):
        found = _LABELLED.fullmatch(content[:200])
        if found and (key := key_of(found[1])) in KEYS:
            stated = {str(key): found[2]}
        elif not found and _is_date(content):
            stated = {"player": previous, "started_at": content}
        else:
            previous = "" if found or not any(map(str.isalnum, content)) else content
            continue
        previous = ""
        if stated.keys() & panel.keys() or (not found and "time_s" in panel):
            if panel.keys() & {"time_s", "bbbv"}:
                yield start, panel
            panel = {}
        if not panel or "time_s" in stated:
            start = line
        panel |= stated
    if panel.keys() & {"time_s", "bbbv"}:
        yield start, panel


def _is_date(text: str) -> bool:
    return len(text) <= 80 and (_DATE.search(text) is not None or word(text) in DAYS_AGO)
