"""Users' text on a figure: never read as mathematics, and never boxes unannounced."""

import warnings
from functools import cache
from typing import Any

from matplotlib import font_manager

from speedstats.errors import printable, quoted
from speedstats.language import _

_USUAL = "DejaVu Sans"  # it comes with matplotlib
_PREFERRED = (
    *("Microsoft YaHei", "PingFang SC", "Hiragino Sans GB", "Noto Sans CJK SC", "Noto Sans CJK JP"),
    *("Source Han Sans SC", "WenQuanYi Micro Hei", "SimHei", "Yu Gothic", "Malgun Gothic"),
)


def literal(text: str) -> tuple[str, dict[str, Any]]:
    """The text to draw and the properties to draw it with. What no installed font has becomes `?`."""
    text = printable(text)
    properties: dict[str, Any] = {"parse_math": False, "usetex": False}
    if text.isascii():
        return text, properties
    families, missing = _fonts_for(frozenset(text))
    if missing:
        unknown = "".join(dict.fromkeys(char for char in text if char in missing))
        warning = _(
            "No installed font has {letters}, so the picture shows ? instead. "
            "For Chinese, Japanese and Korean, install the font Noto Sans CJK."
        )
        warnings.warn(warning.format(letters=quoted(unknown)), stacklevel=2)
        text = "".join("?" if char in missing else char for char in text)
    return text, properties | {"fontfamily": list(families)}


@cache
def _fonts_for(chars: frozenset[str]) -> tuple[tuple[str, ...], frozenset[str]]:
    """The font families that between them have these characters, and the characters that none has."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    # A last-resort font claims every character, and draws each as a box.
    others = sorted(name for name in installed if "lastresort" not in name.lower().replace(" ", ""))
    families = []
    for family in dict.fromkeys((_USUAL, *(name for name in _PREFERRED if name in installed), *others)):
        if found := _found_in(family, chars):
            families.append(family)
            chars -= found
        if not chars:
            break
    return tuple(families) or (_USUAL,), chars


def _found_in(family: str, chars: frozenset[str]) -> frozenset[str]:
    # Not `findfont`, which logs a complaint about every family that has no regular weight.
    faces = [face for face in font_manager.fontManager.ttflist if face.name == family]
    try:
        regular = min(faces, key=lambda face: (face.style != "normal", face.weight not in (400, "normal")))
        font = font_manager.get_font(regular.fname)
    except (OSError, RuntimeError, ValueError):  # a font that was removed or is damaged
        return frozenset()
    return frozenset(char for char in chars if font.get_char_index(ord(char)))
