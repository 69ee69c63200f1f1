"""A board as text or SVG. A *view* is what a player sees: a list of rows, a character per cell."""

from collections.abc import Sequence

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
_CELL_PX = 20


def rows(cells: str, width: int) -> list[str]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def whole_percent(chance: float) -> int:
    """It is 0 or 100 only for a certainty."""
    return min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else 100 * int(chance)


def svg(view: Sequence[str], chances: Sequence[float | None] = ()) -> str:
    """A view as a picture, with any chances of a mine, cell by cell, in percent."""
    width, height = len(view[0]), len(view)
    cells = "".join(_cell(char, x, y) for y, row in enumerate(view) for x, char in enumerate(row))
    cells += "".join(
        _chance(p, cell % width, cell // width) for cell, p in enumerate(chances) if p is not None
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {height}" '
        f'width="{width * _CELL_PX}" height="{height * _CELL_PX}" font-family="sans-serif" '
        f'font-size=".72" font-weight="bold" text-anchor="middle" style="max-width:100%;height:auto">'
        f'<rect width="{width}" height="{height}" fill="#cbd2dc"/>{cells}</svg>'
    )


def _cell(char: str, x: int, y: int) -> str:
    fill = "#f87171" if char == BLAST else "#a8b3c4" if char in (CLOSED, FLAG, QUESTION) else "#f4f6f9"
    tile = f'<rect x="{x}.03" y="{y}.03" width=".94" height=".94" fill="{fill}"/>'
    if char in (BLAST, OPEN[-1]):
        return f'{tile}<circle cx="{x}.5" cy="{y}.5" r=".27" fill="#111827"/>'
    if char == FLAG:
        return f'{tile}<path d="M{x}.3 {y}.82v-.66l.5 .22-.4 .19v.25z" fill="#dc2626"/>'
    if char in (CLOSED, OPEN[0]):
        return tile
    return f'{tile}<text x="{x}.5" y="{y}.76" fill="{NUMBER_COLOURS.get(char, "#111827")}">{char}</text>'


def _chance(chance: float, x: int, y: int) -> str:
    fill = "#6ee7b7" if chance == 0 else "#fca5a5" if chance == 1 else "#cbd2dc"
    shown = whole_percent(chance)
    tile = f'<rect x="{x}.03" y="{y}.03" width=".94" height=".94" fill="{fill}"/>'
    return f'{tile}<text x="{x}.5" y="{y}.66" font-size=".44" font-weight="normal">{shown}</text>'
