"""Opening an archive of any kind, which is told by its content."""

from contextlib import AbstractContextManager
from typing import IO

from speedstats.formats import zips
from speedstats.formats.archives.archive import Archive

_RAR = b"Rar!\x1a\x07"
_SEVEN_ZIP = b"7z\xbc\xaf\x27\x1c"
SIGNATURES = (*zips.SIGNATURES, _RAR, _SEVEN_ZIP)


def listed(file: IO[bytes]) -> AbstractContextManager[Archive]:
    """The readers of RAR and 7z are slow to load, and most commands never need them."""
    file.seek(0)
    head = file.read(len(_RAR))
    if head == _RAR:
        from speedstats.formats.archives import rars

        return rars.listed(file)
    if head == _SEVEN_ZIP:
        from speedstats.formats.archives import seven_zips

        return seven_zips.listed(file)
    return zips.listed(file)
