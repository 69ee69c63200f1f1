"""The viewer's cells, pointer and digits as arrays of palette numbers, which is what a GIF is made of."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor, ImageDraw, ImageFont

from speedstats.analysis.screen import WRONG_FLAG
from speedstats.game.drawing import BLAST, CLOSED, FLAG, NUMBER_COLOURS, OPEN, QUESTION

Pixels = NDArray[np.uint8]

# fmt: off
_COLOURS = {
    "white": "#ffffff", "ink": "#111827", "closed": "#b4bfd0", "lit": "#e6ebf3", "shade": "#7c889b",
    "open": "#eef1f6", "grid": "#b9c2cf", "flag": "#d61f1f", "wrong": "#f5b8b8", "blast": "#f05252",
    "left": "#0a84d6", "right": "#e8590c", "chord": "#f0b429",
    "won": "#00795a", "lost": "#b91c1c", "unfinished": "#586372",
    **NUMBER_COLOURS,
}
# fmt: on
# A few blends smooth the edges. Every further colour makes the file larger.
_BLENDS = [(digit, "open") for digit in "123456"] + [("white", bar) for bar in ("ink", "won", "lost")]
_FLAT = {name: ImageColor.getrgb(colour) for name, colour in _COLOURS.items()}
_RGB = np.array(
    [*_FLAT.values()]
    + [np.average((_FLAT[a], _FLAT[b]), 0, (share, 3 - share)) for a, b in _BLENDS for share in (1, 2)]
).astype(np.uint8)
PALETTE = _RGB.tobytes()
INDEX = {name: index for index, name in enumerate(_COLOURS)}
CLEAR = len(_RGB)
"""The palette number that lets the picture beneath show."""

_FINE = 8  # a shape is drawn this many times too large, and shrunk
_ARROW = ((0, 0), (0, 15), (4, 11), (6, 17), (9, 16), (7, 10), (11, 10))


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    path = Path(matplotlib.get_data_path(), "fonts", "ttf", "DejaVuSans-Bold.ttf")
    with path.open("rb") as file:  # FreeType cannot open every name that Windows has
        return ImageFont.truetype(file, size)


def _nearest(picture: Image.Image) -> Pixels:
    gaps = np.asarray(picture, np.int32)[:, :, None] - _RGB
    nearest: Pixels = (gaps**2).sum(axis=3).argmin(axis=2).astype(np.uint8)
    return nearest


@cache
def tile(look: str, side: int) -> Pixels:
    """A cell, by its character in a view."""
    size = side * _FINE
    picture = Image.new("RGB", (size, size), _COLOURS["grid"])
    pen = ImageDraw.Draw(picture)

    def at(*sixteenths: float) -> list[float]:
        return [value * size / 16 for value in sixteenths]

    if look in (CLOSED, FLAG, QUESTION, WRONG_FLAG):
        bevel = max(1, side // 12) * _FINE
        pen.rectangle((0, 0, size, size), _COLOURS["shade"])
        pen.polygon(at(0, 0, 16, 0, 0, 16), _COLOURS["lit"])
        face = _COLOURS["wrong" if look == WRONG_FLAG else "closed"]
        pen.rectangle((bevel, bevel, size - bevel - 1, size - bevel - 1), face)
    else:
        pen.rectangle((_FINE, _FINE, size, size), _COLOURS["blast" if look == BLAST else "open"])
    ink, strokes = _COLOURS["ink"], []
    if look in (FLAG, WRONG_FLAG):
        pen.rectangle(at(5, 3, 6, 12), ink)
        pen.rectangle(at(3, 12, 9, 13), ink)
        pen.polygon(at(5, 2, 5, 10, 13.5, 6), _COLOURS["flag"])
        strokes = [at(3, 3, 13, 13), at(13, 3, 3, 13)] if look == WRONG_FLAG else []
    elif look in (OPEN[-1], BLAST):
        pen.ellipse(at(4.5, 4.5, 12.5, 12.5), ink)
        strokes = [at(8.5, 2, 8.5, 15), at(2, 8.5, 15, 8.5), at(4, 4, 13, 13), at(13, 4, 4, 13)]
    elif look not in (CLOSED, OPEN[0]):
        middle = size * 8.5 / 16
        pen.text((middle, middle), look, _COLOURS.get(look, ink), _font(size * 13 // 16), anchor="mm")
    for stroke in strokes:
        pen.line(stroke, ink, size // 14)
    return _nearest(picture.reduce(_FINE))


@cache
def pointer(colour: str) -> Pixels:
    """An arrow whose tip is its top left corner."""
    picture = Image.new("L", (12, 18), CLEAR)
    ImageDraw.Draw(picture).polygon(_ARROW, INDEX[colour], INDEX["ink"])
    return np.asarray(picture)


@dataclass(frozen=True)
class Lettering:
    """White writing on a bar of one colour."""

    bar: str
    size: int
    height: int

    def __call__(self, text: str) -> Pixels:
        return np.hstack([_letter(char, self) for char in text])


@cache
def _letter(char: str, style: Lettering) -> Pixels:
    font = _font(style.size)
    picture = Image.new("RGB", (round(font.getlength(char)), style.height), _COLOURS[style.bar])
    ImageDraw.Draw(picture).text((0, style.height * 0.72), char, "white", font, anchor="ls")
    return _nearest(picture)
