"""EVFS, Metasweeper's container for the games of one sitting."""

from collections.abc import Iterator

from speedstats.errors import FormatError
from speedstats.formats import evf, fields
from speedstats.formats.text import decode_guess


def recognises(data: bytes) -> bool:
    if data[:1] != b"\0":
        return False
    try:
        cursor = fields.Cursor(data[:2048], 3)
        cursor.string()
        return 16 < cursor.number(4) < 2**27 and evf.recognises(cursor.take(16))
    except FormatError:
        return False


def entries(data: bytes) -> Iterator[tuple[str, bytes]]:
    """Each game's label and its EVF file. A label is never a path."""
    cursor = fields.Cursor(data, 1)
    checksum_size = cursor.number(2)
    count = 0
    while cursor.offset < len(data):
        count += 1
        label, game = decode_guess(cursor.string()), cursor.counted(4)
        if not game:  # a file that ends in zeros would be millions of these
            raise fields.damaged(cursor.offset)
        cursor.take(checksum_size)
        yield label or f"game {count}", game
