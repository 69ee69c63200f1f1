"""Mending the checksums of a damaged RAR's or 7z's headers, so that the damage gets past them."""

import struct
from contextlib import suppress
from zlib import crc32


def _rar3(data):
    at = 7
    while True:
        flags, size = struct.unpack_from("<HH", data, at + 3)
        struct.pack_into("<H", data, at, crc32(data[at + 2 : at + size]) & 0xFFFF)
        at += max(size, 7) + (struct.unpack_from("<I", data, at + 7)[0] if flags & 0x8000 else 0)


def _number(data, at):
    """RAR 5's kind, and where it ends."""
    value = shift = 0
    while data[at] & 128:
        value, shift, at = value | (data[at] & 127) << shift, shift + 7, at + 1
    return value | data[at] << shift, at + 1


def _rar5(data):
    at = 8
    while True:
        size, start = _number(data, at + 4)
        struct.pack_into("<I", data, at, crc32(data[at + 4 : start + size]))
        flags, field = _number(data, _number(data, start)[1])
        field = _number(data, field)[1] if flags & 1 else field
        at = start + size + (_number(data, field)[0] if flags & 2 else 0)


def _seven_zip(data):
    header = data[32 + struct.unpack_from("<Q", data, 12)[0] :]
    struct.pack_into("<QI", data, 20, len(header), crc32(header))
    struct.pack_into("<I", data, 8, crc32(data[12:32]))


_MENDERS = {b"Rar!\x1a\x07\0": _rar3, b"Rar!\x1a\x07\1": _rar5, b"7z\xbc\xaf\x27\x1c\0": _seven_zip}


def mended(data):
    """Any other file stays as it is."""
    if (mend := _MENDERS.get(data[:7])) is None:
        return data
    with suppress(struct.error, IndexError, OverflowError):  # as far as the blocks can be followed
        mend(data := bytearray(data))
    return bytes(data)
