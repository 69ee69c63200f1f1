"""What zip, RAR and 7z have in common: members, and the ways in which an archive cannot be read."""

import re
import sysconfig
from collections.abc import Callable, Iterator, Set
from dataclasses import dataclass
from datetime import date

from speedstats.errors import FormatError
from speedstats.language import message

ARCHIVE_SUFFIXES = frozenset({".zip", ".rar", ".7z"})
UNPACK_IT = message("unpack the archive with 7-Zip or WinRAR, and import the folder")

_PART_NAME = re.compile(r"\.(?:(?:zip|rar|7z)\.\d{3}|[zr]\d\d)\Z", re.IGNORECASE)


@dataclass(frozen=True, slots=True, eq=False)  # two members may have one name
class Member:
    """A file in an archive."""

    label: str
    """Its name there, which is never used as a path."""
    size: int
    saved_on: date | None
    locked: bool = False


Contents = Iterator[tuple[Member, bytes | FormatError]]


@dataclass(frozen=True, slots=True)
class Archive:
    members: list[Member]
    read: Callable[[Set[Member]], Contents]
    """Unpacks these members in one pass, and none beyond its stated size. It raises if it cannot go on."""
    solid: bool = False
    """To reach a member, all before it must be unpacked."""


def day_of(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None


def is_named_as_part(name: str) -> bool:
    """Such as `games.7z.002` or `games.z01`. Only the name tells that these belong to an archive."""
    return _PART_NAME.search(name) is not None


def locked() -> FormatError:
    return FormatError(
        message("the archive is locked with a password"),
        message("unpack it with the password, and import the folder"),
    )


def damaged() -> FormatError:
    return FormatError(
        message("the archive is damaged or not complete"), message("copy or download the archive again")
    )


def damaged_member() -> FormatError:
    return FormatError(
        message("this file in the archive is damaged"), message("copy or download the archive again")
    )


def in_parts() -> FormatError:
    return FormatError(
        message("this is only one part of an archive"),
        message(
            "put all the parts in one folder, unpack them with 7-Zip or WinRAR, and import the unpacked files"
        ),
    )


def unusual() -> FormatError:
    return FormatError(message("speedstats cannot unpack this kind of archive"), UNPACK_IT)


def no_reader(kind: str) -> FormatError:
    cause = message(
        "the {kind} reader is missing from this Python ({version}), or does not work on it",
        kind=kind,
        version=sysconfig.get_python_version(),
    )
    return FormatError(cause, UNPACK_IT)
