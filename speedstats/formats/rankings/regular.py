"""The quick way through a long table in which every row is whole and plain."""

import re
from collections.abc import Mapping

import numpy as np

from speedstats.formats.rankings import headings
from speedstats.formats.rankings.model import NO_TIME, SCORES, UNKNOWN, Page
from speedstats.formats.tables import Row, Table, is_summary

_PLAIN = {"rank": "[0-9]{1,9}+"} | dict.fromkeys(SCORES, r"[0-9]{1,6}+(?:\.[0-9]++)?+")


def read_regular(text: str, chosen: Mapping[str, str], level: str | None) -> Page | None:
    """None if any line needs care: a title, quotes, a gap, or a cell that is not a plain number."""
    title, _, body = text.partition("\n")
    separator = max(",;\t", key=title.count)
    header = [cell.strip() for cell in title.split(separator)]
    if '"' in text or "\ufeff" in text or len(header) < 2 or not all(header):
        return None
    if not headings.is_header(header, chosen):
        return None
    columns = headings.find_columns(Table(Row(1, header), []), chosen, level)
    keys = {index: key for key, index in columns.items()}
    any_text = f"[^{separator}\n']++"  # an apostrophe may be a spreadsheet's guard
    row = separator.join(_PLAIN.get(keys.get(index, ""), any_text) for index in range(len(header)))
    body = body.rstrip("\n")
    if len(keys) < len(columns) or not re.fullmatch(f"(?:{row}\n)++", body + "\n"):
        return None
    flat, width = body.replace("\n", separator).split(separator), len(header)
    if keys.get(0) not in _PLAIN and any(is_summary(cell.strip()) for cell in flat[::width]):
        return None
    numbers = {}
    for key in (key for key in _PLAIN if key in columns):
        values = np.array(flat[columns[key] :: width], np.float64)
        numbers[key] = (
            values if key == "rank" else np.where(np.isin(values, NO_TIME), UNKNOWN, values)
        ).tolist()
    count = len(flat) // width
    names = list(map(str.strip, flat[columns["name"] :: width])) if "name" in columns else [""] * count
    return Page(list(range(2, count + 2)), names, numbers, title=title)
