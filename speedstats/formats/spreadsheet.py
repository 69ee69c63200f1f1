"""Writing CSV that a spreadsheet opens safely."""

import csv
import os
from collections.abc import Iterable

from speedstats.formats.saving import replacing

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: str | os.PathLike[str], heads: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    """Text that would run as a formula gets an apostrophe. The byte-order mark tells Excel it is UTF-8."""
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(heads)
        writer.writerows(map(_as_text, row) for row in rows)


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
