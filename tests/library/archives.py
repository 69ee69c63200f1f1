"""Small archives. No free program writes RAR, so its blocks are laid out here, with nothing packed.

A test that makes an archive is skipped on a Python that has no reader for it.
"""

import io
import struct
from zlib import crc32

import pytest

from speedstats import SpeedstatsError
from speedstats.analysis.intake import Original
from speedstats.formats.sources import Found, Skipped, find_all
from speedstats.library import contents

DOS_2021_10_11 = (41 << 9 | 10 << 5 | 11) << 16 | 12 << 11


def reader(name):
    return pytest.importorskip(name, reason=f"this Python has no {name}, which reads such archives")


def cup_entries(corpus):
    """Real archives of all three kinds."""
    reader("unrar")
    reader("py7zr")
    return corpus / "cup" / "entries"


def rar3(members, *, flags=0, member_flags=0, stated_size=None):
    reader("unrar")

    def block(kind, flags, body):
        header = struct.pack("<BHH", kind, flags, 7 + len(body)) + body
        return struct.pack("<H", crc32(header) & 0xFFFF) + header

    out = b"Rar!\x1a\x07\0" + block(0x73, flags, bytes(6))
    for name, data in members.items():
        label = name.replace("/", "\\").encode()
        sizes = len(data), stated_size or len(data)
        fields = struct.pack("<IIBIIBBHI", *sizes, 2, crc32(data), DOS_2021_10_11, 29, 0x30, len(label), 0x20)
        out += block(0x74, 0x8000 | member_flags, fields + label) + data
    return out + block(0x7B, 0x4000, b"")


def rar5(members, *, flags=0, locked=False, locked_names=False):
    reader("unrar")

    def number(value):
        return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + number(value >> 7)

    def block(*parts):
        body = b"".join(number(part) if isinstance(part, int) else part for part in parts)
        header = number(len(body)) + body
        return struct.pack("<I", crc32(header)) + header

    out = b"Rar!\x1a\x07\x01\0"
    if locked_names:
        return out + block(4, 0, 0, 0, 15, bytes(16)) + bytes(range(200))
    out += block(1, 0, flags)
    lock = bytes([36, 1, 0, 0, 15]) + bytes(32) if locked else b""
    for name, data in members.items():
        label, checksum = name.rstrip("/").encode(), struct.pack("<I", crc32(data))
        kind = 4 | name.endswith("/")
        out += block(
            2, 3, len(lock), len(data), kind, len(data), 0x20, checksum, 0, 0, len(label), label, lock
        )
        out += data
    return out + block(5, 4, 0)


def seven_zip(members, *, packed_header=True, **options):
    out = io.BytesIO()
    with reader("py7zr").SevenZipFile(out, "w", **options) as archive:
        if not packed_header:
            archive.set_encoded_header_mode(False)
        for number, (name, data) in enumerate(members.items()):
            archive.writestr(data, str(number))
            archive.header.files_info.files[-1]["filename"] = name  # py7zr writes only a safe name
    return out.getvalue()


def method(name):
    return {"id": getattr(reader("py7zr"), f"FILTER_{name}")}


def plain_seven_zip(members):
    return seven_zip(members, filters=[method("COPY")])


def unpacking(name, data):
    """What an import finds in a file, before it reads any of it as a game."""
    return contents.unpack(Original(name, data))


def _sorted_out(items):
    """The data of each file that was read, the names of those passed over, and the errors."""
    items = list(items)
    return (
        {item.name: item.data for item in items if isinstance(item, Original)},
        [item.name for item in items if isinstance(item, Skipped)],
        [item for item in items if isinstance(item, SpeedstatsError)],
    )


def unpacked(name, data):
    return _sorted_out(unpacking(name, data))


def from_disk(path):
    def items():
        for found in find_all(path):
            is_file = isinstance(found, Found)
            yield from contents.unpack_file(Original(found.path, b"", found.named)) if is_file else [found]

    return _sorted_out(items())
