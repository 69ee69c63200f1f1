"""Users' text on a figure: never read as mathematics, and never boxes unannounced."""

import re
import warnings
from contextlib import suppress
from functools import cache
from typing import Any

from matplotlib import font_manager
from matplotlib.backends.backend_agg import RendererAgg

from speedstats.errors import SpeedstatsWarning, printable, quoted
from speedstats.language import _

_USUAL = "DejaVu Sans"  # it comes with matplotlib
# matplotlib draws each character in the first of these that has it.
_FAMILIES = (
    *(_USUAL, "Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans CJK JP"),
    *("Noto Sans SC", "Source Han Sans SC", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei", "SimHei", "SimSun"),
    *("Microsoft JhengHei", "Droid Sans Fallback", "Yu Gothic", "Malgun Gothic", "Apple SD Gothic Neo"),
    *("Nirmala UI", "Leelawadee UI", "Segoe UI Symbol", "Arial Unicode MS", "STIXGeneral"),
)
# Chinese has no spaces. A line may end after any character, but no line starts with a closing mark.
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"
_OPENS, _CLOSES = (
    "\uff08\u201c\u300a\u300c",
    "\uff0c\u3002\u3001\uff1b\uff1a\uff01\uff1f\uff09\u201d\u300b\u300d",
)
_UNBROKEN = re.compile(rf"[{_OPENS}]*(?:[{_WIDE}]|[^ {_WIDE}]+)[{_CLOSES}]*(?: ·)? *")
_DPI = 100


def width(text: str, size: float, weight: str = "normal") -> float:
    """In points, as it is drawn."""
    return sum(_advance(char, size, weight) for char in printable(text))


@cache
def _advance(char: str, size: float, weight: str) -> float:
    families, missing = _fonts_for(frozenset(char))
    font = font_manager.FontProperties(family=list(families), size=size)
    if families == (_USUAL,):  # few other fonts have a bold face, and matplotlib would complain
        font.set_weight(weight)
    # Only ink is measured, so the room that a letter takes is what a second one adds.
    char = "?" if missing else char
    # Small letters are fitted to whole pixels, which can widen them.
    pixels: Any = RendererAgg(1, 1, _DPI)  # type: ignore[no-untyped-call]
    once, twice = (pixels.get_text_width_height_descent(char * n, font, False)[0] for n in (1, 2))
    return float(twice - once) * 72 / _DPI


def wrapped(text: str, room: float, size: float, weight: str = "normal") -> list[str]:
    """Lines of at most `room` points. Only a word that is longer than a line is cut."""
    lines = [""]
    for word in _UNBROKEN.findall(text):
        for piece in [word] if width(word.rstrip(), size, weight) <= room else word:
            if lines[-1] and width((lines[-1] + piece).rstrip(), size, weight) > room:
                lines.append("")
            lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]


def literal(text: str) -> tuple[str, dict[str, Any]]:
    """The text to draw and the properties to draw it with. What no installed font has becomes `?`."""
    text = printable(text)
    properties: dict[str, Any] = {"parse_math": False, "usetex": False}
    if text.isascii():
        return text, properties
    families, missing = _fonts_for(frozenset(text))
    if missing:
        letters = "".join(dict.fromkeys(c for c in text if c in missing))
        warnings.warn(_no_font(letters), SpeedstatsWarning, stacklevel=2)
        text = "".join("?" if char in missing else char for char in text)
    if families != (_USUAL,):
        properties["fontweight"] = "normal"  # as `width` measures it
    return text, properties | {"fontfamily": list(families)}


def _no_font(letters: str) -> str:
    # One sentence for all of Chinese, or a report would say it again for each of its labels.
    if _fonts_for(frozenset("中"))[1] and re.fullmatch(f"[{_WIDE}]+", letters):
        return _(
            "No installed font has Chinese characters, so the picture shows ? instead. "
            "Install the font Noto Sans CJK."
        )
    return _(
        "No installed font has {letters}, so the picture shows ? instead. "
        "For Chinese, Japanese and Korean, install the font Noto Sans CJK."
    ).format(letters=quoted(letters))


@cache
def _fonts_for(chars: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """The families that these characters need, and the characters that none has."""
    if _listed_fonts_for(chars)[1]:
        _list_fonts_again()
    return _listed_fonts_for(chars)


@cache
def _list_fonts_again() -> None:
    """matplotlib saves its list once and for all, so it would never see the font that we ask for."""
    font_manager.fontManager.ttflist += font_manager.FontManager().ttflist


def _listed_fonts_for(chars: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """Only installed families are named, as matplotlib complains of each one that it lacks."""
    listed = sorted(
        font_manager.fontManager.ttflist, key=lambda f: (f.style == "normal", f.weight in (400, "normal"))
    )
    faces = {face.name: face.fname for face in listed}  # the regular face, where there is one
    families = []
    for family in filter(faces.__contains__, _FAMILIES):
        with suppress(OSError, RuntimeError):  # removed or damaged since it was listed
            if found := {
                char for char in chars if font_manager.get_font(faces[family]).get_char_index(ord(char))
            }:
                families.append(family)
                chars -= found
    return tuple(families) or (_USUAL,), chars
