"""What the user says of single games: whether they count, and a note. Of each, the last word holds."""

import time
from collections.abc import Iterator, Mapping
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from speedstats.errors import UsageError
from speedstats.formats.histories.model import Exported
from speedstats.language import message
from speedstats.library import schema
from speedstats.library.journal import Journal, Mark

MOST_LETTERS = 500

Words = dict[tuple[str, str], tuple[int, Any]]
"""By run and column: when it was last said, and what."""


def _marks(journal: Journal) -> Iterator[Mark]:
    return (mark for commit in journal.standing_commits.values() for mark in commit.marks)


def last_words(journal: Journal) -> Words:
    return {
        (journal.aliases.get(id, id), column): (mark.at_ms, value)
        for mark in sorted(_marks(journal), key=lambda mark: mark.at_ms)
        for column in schema.MARKED
        if (value := getattr(mark, column)) is not None
        for id in mark.ids
    }


def new_mark(journal: Journal, ids: list[str], counted: bool | None, note: str | None) -> Mark:
    """It is later than every other, even if the clock has been put back."""
    latest = max((mark.at_ms for mark in _marks(journal)), default=0)
    return Mark(ids, max(time.time_ns() // 10**6, latest + 1), counted, note)


def of_export(rows: Mapping[str, Exported]) -> list[Mark]:
    """An exported table does not say when, so anything that the user has said comes after it."""
    return [
        Mark([id], 1, None if row.counted else False, row.note and row.note[:MOST_LETTERS])
        for id, row in rows.items()
        if row.note or not row.counted
    ]


def checked(counted: bool | None, note: str | None) -> tuple[bool | None, str | None]:
    if counted not in (None, True, False) or (counted is None and note is None):
        remedy = message("say whether the games count, or give a note").settled_by("mark")
        raise UsageError(message("there is nothing to mark"), remedy)
    return None if counted is None else bool(counted), None if note is None else _checked_note(note)


def _checked_note(note: str) -> str:
    """On one line, so that it fits a row of a table."""
    text = " ".join(str(note).encode(errors="replace").decode().splitlines()).strip()
    if len(text) > MOST_LETTERS:
        raise UsageError(
            message("this note has {n:,} letters", n=len(text)),
            message("shorten it to {most:,} or fewer", most=MOST_LETTERS),
        )
    return text


def with_marks(runs: pa.Table, journal: Journal) -> pa.Table:
    words = last_words(journal).items()
    left_out = schema.id_array(id for (id, column), (_, said) in words if column == "counted" and not said)
    notes = {id: said for (id, column), (_, said) in words if column == "note" and said}
    places = pc.index_in(runs["id"], schema.id_array(notes))
    runs = schema.with_column(runs, "counted", pc.invert(pc.is_in(runs["id"], left_out)))
    return schema.with_column(runs, "note", pc.take(schema.array([*notes.values()], pa.string()), places))
