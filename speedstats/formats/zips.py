"""Reading a zip's members without trusting what it says of them."""

import zipfile
import zlib
from typing import IO

from speedstats.errors import FormatError
from speedstats.formats.text import decode_guess

SIGNATURES = (b"PK\3\4", b"PK\5\6")

_LOCKED, _UTF8_NAME = 0x1, 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, ValueError, EOFError, NotImplementedError)
_UNPACK_IT = "unpack the zip and import the folder"


def opened(file: IO[bytes]) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except _DAMAGE:
        raise FormatError("the zip is damaged or cut off", "copy or download it again") from None


def label(info: zipfile.ZipInfo) -> str:
    """Windows zips a name in its own code page, which zipfile takes for cp437."""
    if info.flag_bits & _UTF8_NAME:
        return info.filename
    return decode_guess(info.filename.encode("cp437", "replace"))


def read_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    """No more is unpacked than the member's stated size, which the caller has checked."""
    if info.flag_bits & _LOCKED:
        raise FormatError("it is locked with a password", _UNPACK_IT)
    if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # Python unpacks the other methods with no bound on memory, whatever size the zip states.
        raise FormatError("it is packed in an unusual way", _UNPACK_IT)
    try:
        with archive.open(info) as member:
            return member.read(info.file_size + 1)
    except _DAMAGE:
        raise FormatError("this part of the zip is damaged", "copy or download the zip again") from None
