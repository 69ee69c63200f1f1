"""The tables and sheets whose question the user has answered with "leave it out"."""

from collections.abc import Iterable

from speedstats.language import joined, message
from speedstats.library import commits
from speedstats.library.batch import file_name
from speedstats.library.disk import Disk
from speedstats.library.journal import Reading
from speedstats.library.questions import Question
from speedstats.library.settings import Settings, read_settings

_LEFT_OUT = message("you have left this out; to add it, import it alone and answer its question")


def add(disk: Disk, question: Question) -> None:
    with commits.transaction(disk) as library:
        library.change_settings(left_out=tuple(dict.fromkeys([*library.settings.left_out, _place(question)])))


def has(disk: Disk, question: Question) -> bool:
    return _place(question) in (read_settings(disk) or Settings()).left_out


def stays_out(disk: Disk, table: Question, histories: Iterable[Reading]) -> bool:
    """New rows may settle the doubt of a table that was left out. Only naming it brings it in."""
    name = file_name(table.table)
    return (
        not table.table.named
        and has(disk, table)
        and not any(one.name == name and one.origin in (None, table.origin) for one in histories)
    )


def reminder(question: Question) -> str:
    return joined(": ", question.table.name, _LEFT_OUT)


def _place(question: Question) -> str:
    return f"{question.origin}/{file_name(question.table)}"
