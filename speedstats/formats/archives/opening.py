"""Opening an archive of any kind, which is told by its content."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO

from speedstats.formats.archives import zips
from speedstats.formats.archives.archive import Archive, no_reader

_RAR = b"Rar!\x1a\x07"
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
SIGNATURES = (*zips.SIGNATURES, _RAR, _SEVEN_ZIP)


def listed(file: IO[bytes]) -> AbstractContextManager[Archive]:
    """The readers of RAR and 7z are slow to load, and most commands never need them."""
    file.seek(0)
    head = file.read(len(_RAR))
    if head == _RAR:
        with _loading("RAR"):
            from speedstats.formats.archives import rars
        return rars.listed(file)
    if head == _SEVEN_ZIP:
        with _loading("7z"):
            from speedstats.formats.archives import seven_zips
        return seven_zips.listed(file)
    return zips.listed(file)


@contextmanager
def _loading(kind: str) -> Iterator[None]:
    """These readers are compiled, so a new Python has none at first, and a system may refuse to load one."""
    try:
        yield
    except (ImportError, OSError) as error:
        raise no_reader(kind) from error
