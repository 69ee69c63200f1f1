"""Damage to a file: as disks, editors and spreadsheets do it, and as nothing should."""

import io
import json
import re
import zipfile
from contextlib import suppress

from tests.fuzz.checksums import mended

_OCTETS = (0, 1, 2, 9, 10, 13, 32, 34, 44, 127, 128, 200, 201, 254, 255)
_NUMBERS = [
    *"0 -0 -1 1 2 9 13 31 32 60 61 255 256 999.99 65536 2147483647 2147483648 9007199254740993 "
    "18446744073709551616 1e308 -1e308 1e999 1e-320 0.0000001 .5 5. 1,5 1.234 1,234 1_0 0x10 nan inf NaN "
    "Infinity ² ٣ ３ ① 1/0 0/0 1+2 50% 1:02.35 24:00 0001-01-01 9999-12-31 1970-01-01T00:00+23:59 "
    "2199-12-31T23:59Z 31.02.2025".split(),
    "9" * 400,
    "9" * 5000,
    "0." + "0" * 400 + "1",
]
_WORDS = [
    *'null true [] {} [[]] "" " \' = # - ? * _ | <tr> <td> </table> sep=; total expert custom today'.split(),
    *(
        "",
        " ",
        "\t",
        "\n",
        "\r",
        ",",
        ";",
        "\0",
        "\x1b[2J",
        "\x85",
        "\u2028",
        "\ufeff",
        "\\ud800",
        "İß",
        "高级",
    ),
]
_ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "gbk", "cp1251", "cp1252")
_VALUES = [
    *(
        None,
        True,
        False,
        [],
        {},
        [""],
        [0, 0],
        [1, 0],
        0,
        -1,
        1,
        2,
        7,
        8,
        99,
        2**31,
        2**63 - 1,
        2**64,
        -(2**63),
    ),
    *(0.5, 1e308, -1e308, "x" * 300, "0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"),
]
_NUMBER = re.compile(rb"-?\d+(?:\.\d+)?")
_WORD = re.compile(rb'"[^"\n]*"|[A-Za-z_0-9.\x80-\xff]+')


def _place(data, dice):
    """Headers and trailers hold most of a format's structure, so the ends are hit more often."""
    near = dice.randint(0, min(len(data), 160))
    return dice.choice((near, len(data) - near, dice.randint(0, len(data))))


def odd_text(dice):
    return dice.choice(dice.choice((_WORDS, _NUMBERS)))


def cut(data, dice):
    return data[: _place(data, dice)]


def overwrite(data, dice):
    at, size = _place(data, dice), dice.choice((1, 1, 1, 2, 4, 16))
    new = bytes([dice.choice(_OCTETS)]) * size if dice.random() < 0.5 else dice.randbytes(size)
    return data[:at] + new + data[at + size :]


def nudge(data, dice):
    at = _place(data, dice)
    step = dice.choice((1, -1, 2, 16, 128))
    return data[:at] + bytes((octet + step) % 256 for octet in data[at : at + 1]) + data[at + 1 :]


def repeat_or_drop(data, dice):
    at, size = _place(data, dice), dice.choice((1, 2, 3, 8, 50, 1000))
    return data[:at] + data[at : at + size] * dice.choice((0, 0, 2, 3, 40)) + data[at + size :]


def _swap(pattern, choices, data, dice):
    found = pattern.search(data, _place(data, dice)) or pattern.search(data)
    if found is None:
        return data
    new = dice.choice(choices).encode()
    return (
        data.replace(found[0], new)
        if dice.random() < 0.1
        else data[: found.start()] + new + data[found.end() :]
    )


def swap_number(data, dice):
    return _swap(_NUMBER, _NUMBERS, data, dice)


def swap_word(data, dice):
    own = [word.decode(errors="replace") for word in _WORD.findall(data[:2000])]
    return _swap(_WORD, dice.choice((_WORDS, _NUMBERS, own or _WORDS)), data, dice)


def insert_word(data, dice):
    at = _place(data, dice)
    return data[:at] + dice.choice(_WORDS).encode() + data[at:]


def move_lines(data, dice):
    lines = data.split(b"\n")
    line = lines.pop(dice.randrange(min(len(lines), dice.choice((5, 30, len(lines))))))
    for _ in range(dice.randrange(3)):
        lines.insert(dice.randint(0, len(lines)), line)
    return b"\n".join(lines[: dice.choice((None, None, 2, 3))])


def reencode(data, dice):
    return data.decode(errors="replace").encode(dice.choice(_ENCODINGS), "replace")


_FOR_BYTES = (cut, overwrite, overwrite, nudge, nudge, repeat_or_drop)
_FOR_TEXT = (*_FOR_BYTES, insert_word, reencode, *(swap_number, swap_word) * 4, move_lines, move_lines)


def mutated(data, dice):
    """The data after one to four kinds of damage. A zip's checksums would hide most, so it goes inside."""
    if data.startswith(b"PK\3\4") and dice.random() < 0.6:
        with suppress(zipfile.BadZipFile):
            return _with_a_member_mutated(data, dice)
    for _ in range(dice.choice((1, 1, 1, 2, 2, 4))):
        data = dice.choice(_FOR_BYTES if b"\0" in data else _FOR_TEXT)(data, dice)
    return mended(data) if dice.random() < 0.7 else data


def _slots(value):
    """Each place in a JSON document that holds a value."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _slots(value[key])


def mutated_json(data, dice):
    """Mostly it is still JSON, a document a line, as after an edit by hand."""
    if dice.random() < 0.2:
        return mutated(data, dice)
    documents = [json.loads(line) for line in data.splitlines()]
    slots = [slot for document in documents for slot in _slots(document)]
    for holder, key in dice.sample(slots, dice.choice((1, 1, 2))):
        alike = [one[at] for one, at in slots if type(one[at]) is type(holder[key])]
        others = [odd_text(dice)] if isinstance(holder[key], str) else _VALUES
        holder[key] = json.loads(json.dumps(dice.choice(dice.choice((alike, others, others, _VALUES)))))
    if dice.random() < 0.2:
        holder, key = dice.choice(slots)
        del holder[key]
    return "\n".join(map(json.dumps, documents)).encode()


def _with_a_member_mutated(data, dice):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        names = old.namelist()
        chosen = dice.choice([*names, *(name for name in names * 4 if "sheets/" in name)])
        for name in names:
            new.writestr(name, mutated(old.read(name), dice) if name == chosen else old.read(name))
    return out.getvalue()
