"""A board on axes, a unit to the cell, with the top left corner at (0, 0)."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.font_manager import FontProperties
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.textpath import TextPath

from speedstats.game.drawing import BLAST, CLOSED, FLAG, NUMBER_COLOURS, OPEN, QUESTION
from speedstats.plots import look

_TILES = ListedColormap(["#f4f6f9", "#c5cdd9", look.ORANGE])  # open, closed, the mine that was hit
_MOST_LETTERED = 80  # cells along a side; beyond that a number is a speck


def board_height(width: int, height: int) -> float:
    """The inches of a panel that suits a board."""
    return min(max(look.PANEL_WIDTH * height / width, 1.0), 4.6)


def draw_board(ax: Axes, view: Sequence[str], *, strength: float = 1) -> None:
    """Draw a view. A `strength` below 1 fades its numbers and flags, for what is drawn over them."""
    cells = np.array([list(row) for row in view])
    height, width = cells.shape
    lettered = max(width, height) <= _MOST_LETTERED
    tiles = np.isin(cells, (CLOSED, FLAG, QUESTION)) + 2 * (cells == BLAST)
    edges = "white" if lettered else "none"
    ax.pcolormesh(
        tiles, cmap=_TILES, vmin=0, vmax=2, edgecolors=edges, linewidth=0.6, rasterized=not lettered
    )
    for char in sorted(set("".join(view)) - {CLOSED, OPEN[0]}) if lettered else ():
        shape = _shape(char)
        copies = [Path(np.add(shape.vertices, (x, y)), shape.codes) for y, x in np.argwhere(cells == char)]
        colour = NUMBER_COLOURS.get(char, look.INK)
        alpha = 1 if char == BLAST else strength
        ax.add_artist(PathPatch(Path.make_compound_path(*copies), fc=colour, lw=0, alpha=alpha, zorder=1.5))
    look.bare(ax)
    ax.set(xlim=(0, width), ylim=(height, 0), xticks=[], yticks=[])
    ax.set_aspect("equal", anchor="NW")


def _shape(char: str) -> Path:
    """Outlines and not text, so that they keep their place in the cell at any size."""
    if char in (BLAST, OPEN[-1]):
        return Path.circle((0.5, 0.5), 0.27)
    if char == FLAG:
        corners = [(0.32, 0.8), (0.32, 0.2), (0.76, 0.39), (0.41, 0.56), (0.41, 0.8), (0.32, 0.8)]
        return Path(corners, closed=True)
    glyph = TextPath((0, 0), char, size=0.66, prop=FontProperties(family=["DejaVu Sans"], weight="bold"))
    box = glyph.get_extents()
    middle = (box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2
    return Path(np.subtract(glyph.vertices, middle) * (1, -1) + 0.5, glyph.codes)
