"""What the player has chosen to work on."""

import msgspec

from speedstats.errors import LibraryError, in_file
from speedstats.formats.saving import replacing, when_free
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.rounds import Moment
from speedstats.library.settings import parsed

_NAME = "focus.json"


class Focus(msgspec.Struct, frozen=True):
    figure: str
    level: str
    style: str
    at: Moment
    chosen_by: tuple[str, ...]
    """The ids of the wins that the coach and the profile looked at then."""


def read_focus(disk: Disk) -> Focus | None:
    with in_file(path := disk.practice / _NAME):
        try:
            return parsed(when_free(path.read_bytes), Focus)
        except FileNotFoundError:
            return None
        except msgspec.DecodeError:
            cause = message("your choice of what to work on is damaged")
            raise LibraryError(cause, message("choose again").settled_by("work_on")) from None


def write_focus(disk: Disk, focus: Focus | None) -> None:
    path = disk.practice / _NAME
    if focus is None:
        with in_file(path):
            when_free(lambda: path.unlink(missing_ok=True))
        return
    with replacing(path, durable=True) as draft:
        draft.write_bytes(msgspec.json.encode(focus) + b"\n")
