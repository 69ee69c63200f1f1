"""What the user has told the library."""

from datetime import UTC, datetime, tzinfo
from zoneinfo import ZoneInfo

import msgspec

from speedstats.errors import UsageError, quoted
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.schema import VERSION
from speedstats.library.stores import JsonFile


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


_FILE = JsonFile(
    Settings, message("the settings are damaged"), message("correct this file, or delete it"), indented=True
)


def read_settings(disk: Disk) -> Settings | None:
    return _FILE.read(disk.settings)


def write_settings(disk: Disk, settings: Settings) -> None:
    _FILE.write(disk, disk.settings, settings)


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
