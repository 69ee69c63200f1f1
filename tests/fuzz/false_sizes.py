"""7z files that are not what they say."""

import bz2
import io
import struct

from tests.fuzz.checksums import mended
from tests.library.archives import method, reader, seven_zip


def seven_zip_of_zeros(packing, size, stated):
    """One replay of zeros. The header is not packed, so that its size can be changed."""
    quick = {"preset": 0} if packing == "LZMA2" else {}
    data = seven_zip({"a.avf": bytes(size)}, packed_header=False, filters=[method(packing) | quick])
    old, new = io.BytesIO(), io.BytesIO()
    write_uint64 = reader("py7zr.archiveinfo").write_uint64
    write_uint64(old, size)
    write_uint64(new, stated)
    start = 32 + struct.unpack_from("<Q", data, 12)[0]
    return mended(data[:start] + data[start:].replace(old.getvalue(), new.getvalue()))


def seven_zip_of_files(count):
    """Its header counts the files and is then padding, which packs to nearly nothing."""
    reader("py7zr")

    def number(value):
        return b"\xff" + struct.pack("<Q", value)

    header = b"\1\5" + number(count) + b"\x19" + number(count) + bytes(count + 2)
    packed = bz2.compress(header)
    where = b"\x17\6\0\1\x09" + number(len(packed)) + b"\0"
    how = b"\7\x0b\1\0\1\3\4\2\2\x0c" + number(len(header)) + b"\0\0"
    return mended(b"7z\xbc\xaf\x27\x1c\0\4" + struct.pack("<4xQ12x", len(packed)) + packed + where + how)
