"""Bytes to text, where the file does not say which encoding it used, and names as they are compared."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from speedstats.errors import FormatError, UnknownFormatError, UsageError, at_line, quoted
from speedstats.language import message

_MARKED_OR_WIDE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# More candidates make more mistakes.
_ENCODINGS = ("utf-8", *_MARKED_OR_WIDE, "gb18030", "big5hkscs", "cp1250", "cp1251", "cp1252")
# An accented letter with those around it, or a run of characters whose second bytes may look like ASCII.
_NOT_ASCII = re.compile(rb"[A-Za-z]{1,2}(?:[\x80-\xff](?![\x80-\xff])[A-Za-z]*)++|(?:[\x80-\xff][0-\xff]?)++")
# The accents that people leave out: on Latin and Greek letters, and on ё. But バ is not ハ, nor й и.
_ACCENTS = re.compile("(?<=[a-zα-ωе])[\u0300-\u036f]+")
_LINE = re.compile(r"[^ \t\n][^\n]*")
_LINES_AND_NUL = re.compile(rb"(?:[^\0-\x08\x0a\x0e-\x1f]*\n)+[^\0-\x08\x0a-\x1f]*\0")


def is_utf8(data: bytes) -> bool:
    return data.decode(errors="replace").encode() == data


def _sample(data: bytes) -> bytes:
    """What tells encodings apart. A short name would be lost in a long Latin path, or among figures."""
    if b"\0" in data[:64]:  # in the wrong byte order, more of UTF-16's digits would pass for Chinese
        return data[:64]
    if data.isascii():
        return b""
    # Each is given once: chardet takes a few characters that repeat for no Chinese.
    words = dict.fromkeys(found[0] for found in islice(_NOT_ASCII.finditer(data), 10_000))
    return b"\n".join(words)[: 2**14]


@lru_cache(maxsize=256)  # thousands of replays have one name
def _encoding_of(sample: bytes, ruled_out: tuple[str, ...] = ()) -> str:
    if not sample:
        return "utf-8"
    import chardet

    found = chardet.detect(
        sample,
        include_encodings=_ENCODINGS,
        exclude_encodings=ruled_out or None,
        empty_input_encoding=None,
        compat_names=False,
    )
    return found["encoding"] or "utf-8"  # it names none for a sample that is no text


def decode_guess(data: bytes, *, maybe_utf8: bool = True, ruled_out: tuple[str, ...] = ()) -> str:
    """A name, a path or a whole file, in an encoding that nothing records. It is a guess."""
    return data.decode(_encoding_of(_sample(data), ruled_out + ("utf-8",) * (not maybe_utf8)), "replace")


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that is no encoding of text."""
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except (LookupError, ValueError):
        cause = message("there is no encoding called {name}", name=quoted(encoding))
        remedy = message("use a name such as {examples}", examples="utf-8, gbk, big5, shift_jis, cp1252")
        raise UsageError(cause, remedy) from None


def _decode_as(data: bytes, encoding: str) -> str:
    check_encoding(encoding)
    try:
        return data.decode(encoding)
    except UnicodeError:
        cause = message("this file is not written in the encoding {name}", name=quoted(encoding))
        raise FormatError(
            cause, message("choose another encoding, or let speedstats choose").settled_by("encoding")
        ) from None


def decode_text(data: bytes, *, encoding: str | None = None) -> str:
    """A whole text file, however Notepad or a spreadsheet saved it, with `\\n` line ends."""
    text = decode_guess(data) if encoding is None else _decode_as(data, encoding)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def text_head(data: bytes, size: int = 4096) -> str | None:
    """The start of a text file, for recognising it; None if it is not text."""
    head = data[:size].decode(wide_encoding(data) or "utf-8", "replace")
    return None if "\0" in head else head.lstrip("\ufeff")


def check_no_nul(data: bytes) -> None:
    """For a file that is in no known format. One NUL early in a text makes it look like none."""
    found = _LINES_AND_NUL.match(data[:4096])
    if found and not wide_encoding(data):
        raise UnknownFormatError(
            message("this line has an invisible NUL character"),
            message("type the line again, or save the file again"),
            place=at_line(found[0].count(b"\n") + 1),
        )


def wide_encoding(data: bytes) -> str | None:
    """The encoding of a file that has a byte-order mark or is UTF-16."""
    encoding = _encoding_of(_sample(data[:64]))
    return encoding if encoding in _MARKED_OR_WIDE else None


def decode_name(data: bytes, *, maybe_utf8: bool = True) -> tuple[str | None, dict[str, str]]:
    """A player's name, and the entry for `Run.extra` that keeps its bytes if they had to be guessed."""
    written = data.strip(b"\0")
    # Two characters do not tell Big5 from GBK, in which nearly all Chinese replays are.
    name = decode_guess(written, maybe_utf8=maybe_utf8, ruled_out=("big5hkscs",))
    return name.strip(" \0") or None, {} if name.encode() == written else {"player_bytes": data.hex()}


def folded(name: str, *, keep_accents: bool = False) -> str:
    """What spellings of one name share, whatever the letter case, the width of letters and the spacing.

    Keep the accents where a match makes two names one player without asking: Lü is not Lu.

    >>> folded(" ＪＯＳÉ  Li"), folded("Lü", keep_accents=True), folded("バ")
    ('jose li', 'lü', 'バ')
    """
    if not name.isascii():
        name = unicodedata.normalize("NFKD", name).casefold()
        name = unicodedata.normalize("NFC", name if keep_accents else _ACCENTS.sub("", name))
    return " ".join(name.casefold().split())


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, trimmed, with its number. No list of them is ever built."""
    number, position = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", position, found.start())
        position = found.start()
        yield number, found[0].rstrip(" \t")
