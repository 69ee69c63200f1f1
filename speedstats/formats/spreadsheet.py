"""Writing CSV that a spreadsheet opens safely."""

import csv
import os
from collections.abc import Iterable, Sequence

from speedstats.errors import FileError
from speedstats.formats.paths import typed_path
from speedstats.formats.saving import replacing
from speedstats.language import message

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def write_csv(path: str | os.PathLike[str], heads: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    """Text that would run as a formula gets an apostrophe. The byte-order mark tells Excel it is UTF-8."""
    if _is_another_table(path, heads):
        cause = message("another table already has this name")
        raise FileError(cause, message("choose a new name, or delete that table first"), file=str(path))
    with replacing(path) as draft, draft.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(heads)
        writer.writerows(map(_as_text, row) for row in rows)


def _is_another_table(path: str | os.PathLike[str], heads: Sequence[str]) -> bool:
    """`export` typed for `import` must not replace a history."""
    try:
        with open(typed_path(path), "rb") as file:  # noqa: PTH123
            start = file.read(2**16)
    except (OSError, ValueError):
        return False
    return b"\n" in start.strip() and not start.startswith(",".join(heads[:2]).encode("utf-8-sig"))


def _as_text(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip(" ").startswith(_FORMULA_STARTS) else value
