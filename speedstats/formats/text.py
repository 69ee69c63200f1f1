"""Bytes to text, where the file does not say which encoding it used."""

import re
from collections.abc import Iterator
from functools import lru_cache

import chardet

from speedstats.errors import FormatError, UnknownFormatError, UsageError, at_line, quoted
from speedstats.language import message

# In each list of candidates, the first is the answer when none fits. More candidates make more mistakes.
# A name is too short to tell cp1252 from cp1250, which has most Western letters in the same places.
_CODE_PAGES = ("cp1250", "cp1251", "gb18030", "ascii")
_NAMES = (*_CODE_PAGES, "utf-8")
_FILES = ("cp1252", *_NAMES)
_MARKED_OR_WIDE = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Two Chinese characters in a long Latin path would lose to any Western code page.
_PATHS = ("gb18030", "ascii", "utf-8")
_LINE = re.compile(r"[^ \t\n][^\n]*")
_LINES_AND_NUL = re.compile(rb"(?:[^\0-\x08\x0a\x0e-\x1f]*\n)+[^\0-\x08\x0a-\x1f]*\0")


def _guess(data: bytes, candidates: tuple[str, ...]) -> str:
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        include_encodings=candidates,
        no_match_encoding=candidates[0],
        empty_input_encoding="ascii",
        compat_names=False,
    )
    return found["encoding"] or "utf-8"  # it names none for bytes that begin as a picture or a song does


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
    if encoding is None:
        text = data.decode(wide_encoding(data) or _guess(data, _FILES), "replace")
    else:
        text = _decode_as(data, encoding)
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
    # Only the start is judged: in the wrong byte order, a long run of digits passes for Chinese.
    encoding = _guess(data[:64], ("ascii", "utf-8", *_MARKED_OR_WIDE))
    return encoding if encoding in _MARKED_OR_WIDE else None


@lru_cache(maxsize=256)  # thousands of replays have one name
def decode_guess(data: bytes, *, maybe_utf8: bool = True) -> str:
    """A short text in UTF-8 or in a Windows code page that nothing records. It is a guess."""
    return data.decode(_guess(data, _NAMES if maybe_utf8 else _CODE_PAGES), "replace")


def decode_path(data: bytes) -> str:
    """The name of a file in an archive that does not record its code page."""
    return data.decode(_guess(data, _PATHS), "replace")


def decode_name(data: bytes, *, maybe_utf8: bool = True) -> tuple[str | None, dict[str, str]]:
    """A player's name, and the entry for `Run.extra` that keeps its bytes if they had to be guessed."""
    name = decode_guess(data, maybe_utf8=maybe_utf8)
    return name.strip(" \0") or None, {} if name.encode() == data else {"player_bytes": data.hex()}


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that is not blank, trimmed, with its number. No list of them is ever built."""
    number, position = 1, 0
    for found in _LINE.finditer(text):
        number += text.count("\n", position, found.start())
        position = found.start()
        yield number, found[0].rstrip(" \t")
