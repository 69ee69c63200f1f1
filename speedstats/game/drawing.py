"""A board as text or SVG. A *view* is what a player sees: a list of rows, a character per cell."""

from collections.abc import Sequence
from html import escape

CLOSED = "_"
FLAG = "#"
QUESTION = "?"
BLAST = "X"
OPEN = ".12345678*"
"""How an open cell shows, by its number. The last is a mine."""

NUMBER_COLOURS = {
    "1": "#1d4ed8",
    "2": "#15803d",
    "3": "#dc2626",
    "4": "#1e1b6e",
    "5": "#7f1d1d",
    "6": "#0e7490",
    "7": "#111827",
    "8": "#6b7280",
}
# A cell is one unit wide.
_SVG = """\
<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" width="{px[0]}"
  height="{px[1]}" font-family="sans-serif" font-size=".72" font-weight="bold" text-anchor="middle"
  style="max-width:100%;height:auto">
<rect width="{width}" height="{height}" fill="#cbd2dc"/>
{cells}
</svg>"""


def rows(cells: str, width: int) -> list[str]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def whole_percent(chance: float) -> int:
    """It is 0 or 100 only for a certainty. A half rounds up, as in text."""
    return min(max(int(round(100 * chance, 9) + 0.5), 1), 99) if 0 < chance < 1 else 100 * int(chance)


def svg(view: Sequence[str], chances: Sequence[float | None] = ()) -> str:
    """A view as a picture, with any chances of a mine, cell by cell, in percent."""
    width, height = len(view[0]), len(view)
    parts = [_cell(x, y, char) for y, row in enumerate(view) for x, char in enumerate(row)]
    parts += [
        _chance(cell % width, cell // width, whole_percent(one))
        for cell, one in enumerate(chances)
        if one is not None
    ]
    return _SVG.format(width=width, height=height, px=(20 * width, 20 * height), cells="\n".join(parts))


def _tile(x: int, y: int, fill: str) -> str:
    return f'<rect x="{x}.03" y="{y}.03" width=".94" height=".94" fill="{fill}"/>'


def _cell(x: int, y: int, char: str) -> str:
    tile = _tile(
        x, y, "#f87171" if char == BLAST else "#a8b3c4" if char in (CLOSED, FLAG, QUESTION) else "#f4f6f9"
    )
    if char in (BLAST, OPEN[-1]):
        return f'{tile}\n<circle cx="{x}.5" cy="{y}.5" r=".27" fill="#111827"/>'
    if char == FLAG:
        return f'{tile}\n<path d="M{x}.3 {y}.82v-.66l.5 .22-.4 .19v.25z" fill="#dc2626"/>'
    text = f'\n<text x="{x}.5" y="{y}.76" fill="{NUMBER_COLOURS.get(char, "#111827")}">{escape(char)}</text>'
    return tile if char in (CLOSED, OPEN[0]) else tile + text


def _chance(x: int, y: int, percent: int) -> str:
    tile = _tile(x, y, {0: "#6ee7b7", 100: "#fca5a5"}.get(percent, "#cbd2dc"))
    return f'{tile}\n<text x="{x}.5" y="{y}.66" font-size=".44" font-weight="normal">{percent}</text>'
