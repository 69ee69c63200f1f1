"""What the user has told the library."""

from codecs import BOM_UTF8
from datetime import UTC, datetime, tzinfo
from typing import TypeVar
from zoneinfo import ZoneInfo

import msgspec

from speedstats.errors import LibraryError, UsageError, in_file, quoted
from speedstats.files import when_free
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.schema import VERSION

T = TypeVar("T")


class Settings(msgspec.Struct, frozen=True):
    version: int = VERSION
    zone: str = "UTC"
    """Where the player was, for sources that give only UTC."""
    ranking: str | None = None
    """The saved ranking that is the default."""
    watched: tuple[str, ...] = ()
    """The folders whose games the app adds while it runs."""
    watched_for_rivals: tuple[str, ...] = ()
    """Those of them whose games are other people's."""
    left_out: tuple[str, ...] = ()
    """The tables and sheets, by their paths, whose question the user has answered with "leave it out"."""


class Versioned(msgspec.Struct):
    version: int = VERSION


def check_version(document: bytes) -> None:
    """Refuse what a newer release wrote before trying to understand the rest of it."""
    check_not_newer(parsed(document, Versioned).version)


def check_not_newer(version: int) -> None:
    if version > VERSION:
        cause = message("a newer speedstats made this library (schema version {version})", version=version)
        raise NewerLibraryError(cause, message("upgrade speedstats"))


def parsed(document: bytes, kind: type[T]) -> T:
    """The library's JSON, also as Notepad saves it. Any damage is a `msgspec.DecodeError`."""
    try:
        return msgspec.json.decode(document.removeprefix(BOM_UTF8), type=kind)
    except (UnicodeError, RecursionError) as error:
        raise msgspec.DecodeError(str(error)) from None


def decoded(document: bytes, kind: type[T]) -> T:
    """`parsed`, for a file that states its version."""
    check_version(document)
    return parsed(document, kind)


class NewerLibraryError(LibraryError):
    """A newer release wrote the library, so this one must leave it alone."""


def read_settings(disk: Disk) -> Settings | None:
    with in_file(disk.settings):
        try:
            return decoded(when_free(disk.settings.read_bytes), Settings)
        except FileNotFoundError:
            return None
        except msgspec.DecodeError:
            remedy = message("correct this file, or delete it")
            raise LibraryError(message("the settings are damaged"), remedy) from None


def write_settings(disk: Disk, settings: Settings) -> None:
    with disk.writing(disk.settings) as file:
        file.write(msgspec.json.format(msgspec.json.encode(settings)) + b"\n")


def new_settings() -> Settings:
    import tzlocal

    try:
        zone = tzlocal.get_localzone_name() or "UTC"
        find_zone(zone)
    except (LookupError, OSError, ValueError):
        zone = "UTC"
    return Settings(zone=zone)


def find_zone(name: str) -> tzinfo:
    try:
        return UTC if name == "UTC" else ZoneInfo(name)
    except (LookupError, OSError, ValueError):
        cause = message("{name} is not a time zone", name=quoted(name))
        raise UsageError(cause, message("use a name such as Asia/Shanghai")) from None


def wall_clock(utc: datetime, zone: str) -> tuple[datetime, int]:
    """A UTC time on the zone's wall clock, and the zone's offset then in minutes."""
    local = utc.replace(tzinfo=UTC).astimezone(find_zone(zone)).replace(tzinfo=None)
    return local, round((local - utc).total_seconds() / 60)
