"""The table rows of a saved web page, as rows of text."""

import re
from collections.abc import Iterator
from typing import Any

from speedstats.errors import FormatError, at_line
from speedstats.formats.text import decode_text, text_head
from speedstats.game.limits import check_rows
from speedstats.language import message

_MARKUP = re.compile(r"<(?:!doctype html|html|table|tr)\b", re.IGNORECASE)
_LOOKS_ONLY = re.compile(
    rb"(?i)<(?!(?:table|t[rdh]|caption|title|h[12]|script|style|html|head|body)\b)([a-z][\w:-]*)"
)
_MOST_SPAN = 32


def recognises(data: bytes) -> bool:
    head = (text_head(data, 2**16) or "").lstrip()
    return _is_single_file(data) or (head.startswith("<") and _MARKUP.search(head) is not None)


def _is_single_file(data: bytes) -> bool:
    """Whether a browser saved the page as one .mhtml file, which is laid out like an e-mail."""
    return b"multipart/related" in data[:2048] and b"MIME-Version:" in data[:2048]


def read(data: bytes, *, encoding: str | None = None) -> tuple[str, Iterator[tuple[int, list[str]]]]:
    """The page's title and main headings; and each row's own cells, with its line in the page."""
    page = _parsed(data, encoding)
    title = " ".join(heading.text_content() for heading in page.iter("title", "h1", "h2", "caption"))
    return title, ((row.sourceline or 0, _cells(row)) for row in page.iter("tr"))


def _cells(row: Any) -> list[str]:
    return [text for cell in row.iterchildren("td", "th") for text in _spanned(cell)]


def _parsed(data: bytes, encoding: str | None) -> Any:
    from lxml import etree, html

    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True)
    try:
        text = "".join(decode_text(page, encoding=encoding) for page in _pages(data)).encode(errors="replace")
        check_rows(text.lower().count(b"<tr"))
        # A browser ends an unclosed <div> with its cell, but lxml puts the rest of the table in it.
        # So such tags become one that can hold nothing.
        page = html.document_fromstring(_LOOKS_ONLY.sub(rb'<img was="\1"', text), parser)
    except (etree.LxmlError, ValueError, LookupError, RecursionError):
        raise FormatError(message("the page is damaged"), message("save it again from the browser")) from None
    if fatal := parser.error_log.filter_from_fatals():  # lxml drops the rest without a word
        raise FormatError(
            message("the page cannot be read past here"),
            message("copy its rows instead"),
            place=at_line(fatal[0].line),
        )
    etree.strip_elements(page, "script", "style", with_tail=False)
    return page


def _pages(data: bytes) -> list[Any]:
    if not _is_single_file(data):
        return [data]
    from email import message_from_bytes

    parts = message_from_bytes(data).walk()
    return [part.get_payload(decode=True) or b"" for part in parts if part.get_content_type() == "text/html"]


def _drop_badge(cell: Any) -> None:
    """One capital in a tag of its own after a link is no part of the name: saolei's P means a photo."""
    if len(cell) > 1:
        link, badge = cell[-2:]
        is_named_link = link.get("was", "").lower() == "a" and (link.tail or "").strip()
        if is_named_link and re.fullmatch(r"\s*[A-Z]\s*", badge.tail or ""):
            badge.tail = None


def _spanned(cell: Any) -> list[str]:
    """A cell's text, then an empty cell for each further column it spans. A table in it is not text."""
    _drop_badge(cell)
    text = "" if cell.find(".//tr") is not None else " ".join(cell.text_content().split())
    span = re.fullmatch(r"\s*([0-9]{1,3})\s*", cell.get("colspan", ""))
    return [text, *[""] * (min(int(span[1]), _MOST_SPAN) - 1 if span else 0)]
