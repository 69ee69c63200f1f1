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


def rows(cells: str, width: int) -> list[str]:
    return [cells[start : start + width] for start in range(0, len(cells), width)]


def whole_percent(chance: float) -> int:
    """It is 0 or 100 only for a certainty. A half rounds up, as in text."""
    return min(max(int(round(100 * chance, 9) + 0.5), 1), 99) if 0 < chance < 1 else 100 * int(chance)


def svg(view: Sequence[str], chances: Sequence[float | None] = ()) -> str:
    """A view as a picture, with any chances of a mine, cell by cell, in percent."""
    from speedstats.wording.notebook import render

    percents = {cell: whole_percent(chance) for cell, chance in enumerate(chances) if chance is not None}
    return render("board.svg", view=view, percents=percents, colours=NUMBER_COLOURS)
