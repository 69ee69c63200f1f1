"""The one root error and its kinds. Each reads as one line: file, place, cause, remedy."""

from __future__ import annotations

import errno
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from speedstats.language import Message, joined, message

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def quoted(value: object, most: int = 40) -> str:
    """A piece of the user's input, short enough to show inside a message."""
    text = str(value)
    return f'"{text}"' if len(text) <= most else f'"{text[:most]}..."'


def one_of(choices: Iterable[str], *, typed_by_user: bool = False) -> Message:
    """The remedy that lists what may be said. The user's own words are quoted, and cut short."""
    text = ", ".join(choices)
    return message("use one of these: {choices}", choices=quoted(text, 120) if typed_by_user else text)


def at_line(line: int, column: int | None = None) -> Message:
    """A place in a text file."""
    if column is None:
        return message("line {line}", line=line)
    return message("line {line}, column {column}", line=line, column=column)


def at_byte(offset: int) -> Message:
    """A place in a binary file."""
    return message("byte {offset}", offset=offset)


class SpeedstatsError(Exception):
    """Something given to speedstats could not be used."""

    def __init__(
        self, cause: str, remedy: str | None = None, *, place: str | None = None, file: str | None = None
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.place = place
        self.file = file

    @property
    def line(self) -> Message:
        return joined("; ", joined(": ", self.file, self.place, self.cause), self.remedy)

    def __str__(self) -> str:
        return printable(self.line)


class SpeedstatsWarning(UserWarning):
    """Something that a player can mend, such as a missing font."""


class FileError(SpeedstatsError):
    """A file could not be opened, read or written."""


class FormatError(SpeedstatsError):
    """A file's content is damaged, or is not what its format allows."""


class UnknownFormatError(FormatError):
    """A file is in no format that speedstats reads."""


class LimitError(SpeedstatsError):
    """An input is larger than a stated limit."""


class FileSizeError(LimitError):
    """A file is too large even to be looked at."""


class GameError(SpeedstatsError):
    """A board or a log does not make a game."""


class LibraryError(SpeedstatsError):
    """The library cannot do what was asked."""


class NoReplayError(LibraryError):
    """A stored game is known only from a history."""

    def __init__(self, run: str | None) -> None:
        cause = message("this game came from a list of games, so it has no replay")
        remedy = message("import its replay, or see its numbers in the list of your games").settled_by("runs")
        super().__init__(cause, remedy, file=run)


class UsageError(SpeedstatsError, ValueError):
    """An argument or option has a value that makes no sense."""


@contextmanager
def in_file(file: object) -> Iterator[None]:
    """Name the file in any error raised inside, and turn the system's errors into ours."""
    name = None if file is None else str(file)
    try:
        yield
    except SpeedstatsError as error:
        error.file = error.file or name
        raise
    except OSError as error:
        raise file_error(error, name) from error


def file_error(error: OSError, file: str | None) -> FileError:
    """The system's error, with what a player can do about it."""
    remedy = message("check the name and the folder")
    match error.errno:
        case errno.ENOENT:
            cause = message("there is no such file or folder")
        case errno.EACCES | errno.EPERM:
            cause = message("speedstats is not allowed to use this file or folder")
            remedy = message("close any program that has it open, or choose another place")
        case errno.EISDIR:
            cause, remedy = message("this is a folder"), message("choose a file")
        case errno.ENOTDIR | errno.EEXIST:
            cause = message("a file has the name that a folder needs")
        case errno.ENAMETOOLONG:
            cause, remedy = message("the name is too long"), message("use a shorter name")
        case errno.ENOSPC | errno.EDQUOT:
            cause, remedy = message("the disk is full"), message("free some space and try again")
        case errno.EROFS:
            cause, remedy = message("nothing can be saved on this disk"), message("choose another place")
        case _:
            cause = message("the computer reported a problem ({reason})", reason=error.strerror or str(error))
    return FileError(cause, remedy, file=file)


def impossible_name(file: str | None = None) -> FileError:
    return FileError(
        message("no file can have this name"), message("check the name and the folder"), file=file
    )
