"""EVF and EVFS files built byte by byte, apart from our own writer."""

import struct

from tests.formats.games import BOARD

START_US = 1_772_391_851_000_000
# The game of games.py as (code, ms, x, y), on a clock that begins at the first press.
RECORDS = (
    (2, 0, 70, 70),
    (3, 50, 70, 70),
    (6, 200, 63, 75),
    (7, 230, 63, 75),
    (4, 350, 40, 8),
    (9, 1250, 40, 24),
    (3, 1300, 40, 24),
)


def evf(version, records=RECORDS, *, summary=0xE0, settings=0, mode=0, name=b"Ada", start=None, more=b""):
    """`more` goes after the first event of version 4."""
    head = bytes((version, summary, settings)[: 3 if version >= 3 else 2])
    head += struct.pack(">BBHBHH", 8, 8, 10, 16, mode, 2) + (1250).to_bytes(4 if version == 4 else 3, "big")
    mines = bytes(int(row.replace("*", "1").replace(".", "0"), 2) for row in BOARD.rows())
    program = "元3.2".encode()
    if version < 4:
        strings = [program, name, b"secret", b"id", start or b"%d" % START_US, b"0", b"PL"]
        strings += [b"f" * 32] * (version >= 2)
        events = b"".join(struct.pack(">IHH", code << 24 | ms, x, y) for code, ms, x, y in records)
        return head + b"\0".join(strings) + b"\0" + mines + events + b"\0" + b"c" * 32
    events, last = [], (0, 0, 0)
    for code, ms, x, y in records:
        gap = ms - last[0]
        filler = struct.pack(">BH", 255, gap) if gap > 255 else b""
        events.append(filler + struct.pack(">BBhh", code, 0 if filler else gap, x - last[1], y - last[2]))
        last = ms, x, y
    events.insert(1, more)
    strings = [program, *([b"converter", b""] if summary & 8 else []), name, b"secret", b"id"]
    head += b"PL" + struct.pack(">QQ", START_US, START_US + 1_250_000) + b"\0".join(strings) + b"\0"
    return head + b"\0\x20" + b"f" * 32 + mines + b"\0\x01pace\0" + b"".join(events) + b"\0\0\x20" + b"c" * 32


def evfs(*games):
    entries = (
        b"game%d\0" % n + struct.pack(">I", len(game)) + game + b"sum!" for n, game in enumerate(games)
    )
    return b"\0\0\x04" + b"".join(entries)
