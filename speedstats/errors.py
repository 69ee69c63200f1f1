"""The one root error and its kinds. Each reads as one line: file, place, cause, remedy."""

from __future__ import annotations

import errno
import re
from collections.abc import Iterator
from contextlib import contextmanager

from speedstats.language import Message, joined

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: object) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal."""
    return _CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))


def quoted(value: object, most: int = 40) -> str:
    """A piece of the user's input, short enough to show inside a message."""
    text = str(value)
    return f'"{text}"' if len(text) <= most else f'"{text[:most]}..."'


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
        cause = "this game is a history row with no replay, so it cannot be reviewed, watched or converted"
        super().__init__(cause, "import its replay, or see its figures with `speedstats runs`", file=run)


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
    remedy = {
        errno.ENOENT: "check the name and the folder",
        errno.EACCES: "close any program that has it open, or choose another place",
        errno.EISDIR: "give a file",
        errno.ENOSPC: "free some disk space and try again",
    }.get(error.errno or 0, "check the name and try again")
    cause = error.strerror or str(error)
    return FileError(cause[:1].lower() + cause[1:], remedy, file=file)
