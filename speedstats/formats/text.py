"""Bytes to text, where the file does not say which encoding it used."""

import codecs
import re
from collections.abc import Iterator

from speedstats.errors import FormatError, UsageError, quoted

_BOMS = (
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_HIGH_RUN = re.compile(rb"[\x80-\xff]+")
_CYRILLIC_WORD = re.compile(rb"[\xa8\xb8\xc0-\xff][\xb8\xe0-\xff]{2,}")
# Common Chinese surnames whose two bytes also read as the start of a Russian word.
_SURNAMES = tuple(name.encode("gbk") for name in "王李杨吴徐孙朱马许余汪田尹黎万武向聂俞")
# Two accented letters inside a Latin word, as in Conceição, or two small ones at its end.
_LATIN_PAIR = re.compile(rb"(?<=[A-Za-z])[\x80-\xff]{2}(?=[a-z])|(?<=[A-Za-z])[\xe0-\xff]{2}(?![\x80-\xff])")
# In cp1252 these would be symbols, or an ñ, œ or ø before a letter that it has in no Western name.
_CENTRAL_LETTER = re.compile(
    rb"[\xa3\xa5\xaf\xb3\xb9\xbf\x8c\x8f\x9f][a-z]|[a-z][\xb3\xb9\xbf\x9f]|[a-z]\xf1(?![aeiou\xe1\xe9\xed\xf3\xfa])"
    rb"|\x9c(?![uis])|\xf8[\xe1\xed]"
)
_LINE = re.compile(r"[^ \t\n][^\n]*")
_SAMPLE = 2**20


def check_encoding(encoding: str | None) -> None:
    """Refuse a name that is no encoding of text."""
    try:
        "a".encode("utf-8" if encoding is None else encoding)
    except (LookupError, ValueError):
        cause = f"there is no encoding called {quoted(encoding)}"
        raise UsageError(cause, "use a name such as utf-8, gbk, big5, shift_jis or cp1252") from None


def _decode_as(data: bytes, encoding: str) -> str:
    check_encoding(encoding)
    try:
        return data.decode(encoding)
    except UnicodeError:
        cause = f"this file is not written in the encoding {quoted(encoding)}"
        raise FormatError(cause, "name another encoding, or name none") from None


def decode_text(data: bytes, *, encoding: str | None = None) -> str:
    """A whole text file, however Notepad or a spreadsheet saved it, with `\\n` line ends."""
    if encoding is not None:
        text = _decode_as(data, encoding)
    else:
        wide = wide_encoding(data)
        text = data.decode(wide, "replace") if wide else decode_guess(data)
    if "\r" in text:
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")


def text_head(data: bytes, size: int = 4096) -> str | None:
    """The start of a text file, for recognising it; None if it is not text."""
    head = data[:size].decode(wide_encoding(data) or "utf-8", "replace")
    return None if "\0" in head else head.lstrip("\ufeff")


def wide_encoding(data: bytes) -> str | None:
    """The encoding that a byte-order mark, or the zeros of unmarked UTF-16, give away."""
    for bom, encoding in _BOMS:
        if data.startswith(bom):
            return encoding
    even, odd = data[0:64:2], data[1:64:2]
    for letters, zeros, encoding in ((even, odd, "utf-16-le"), (odd, even, "utf-16-be")):
        if len(zeros) >= 4 and 0 not in letters and zeros.count(0) * 2 > len(zeros):
            return encoding
    return None


def decode_guess(data: bytes, *, maybe_utf8: bool = True) -> str:
    """Text in UTF-8 or in a Windows code page that nothing records. It is a guess."""
    if data.isascii():
        return data.decode("ascii")
    for encoding in (*(["utf-8"] if maybe_utf8 else []), *_code_pages(data[:_SAMPLE])):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    return data.decode("latin-1")


def _code_pages(data: bytes) -> list[str]:
    runs = _HIGH_RUN.findall(data)
    # GB18030 would swallow a lone accented letter together with the letter after it.
    even = sum(len(run) for run in runs if len(run) % 2 == 0) - 2 * len(_LATIN_PAIR.findall(data))
    total = sum(map(len, runs))
    words = [run for run in runs if _CYRILLIC_WORD.fullmatch(run)]
    if words and sum(map(len, words)) >= 0.7 * total:
        # Read as Chinese, a Russian word is rare characters. A Chinese name made of those is short, and
        # begins with a surname or doubles one character.
        first = words[0]
        if even < total or total > 6 or not (first.startswith(_SURNAMES) or first[:2] == first[2:]):
            return ["cp1251"]
    chinese = even == total or (even >= 0.7 * total and total >= 16)
    latin = "cp1250" if _CENTRAL_LETTER.search(data) else "cp1252"
    return ["gb18030", latin] if chinese else [latin]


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
