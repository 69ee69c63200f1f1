"""A game as a GIF."""

import math
import os
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import matplotlib
import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image, ImageColor, ImageDraw, ImageFont

from speedstats.analysis import Analysis, analyze
from speedstats.analysis.figures import Played
from speedstats.analysis.judging import BLOCK, LEFT, RIGHT, WRONG_FLAG, screen
from speedstats.analysis.tables import running_totals
from speedstats.errors import UsageError
from speedstats.files import save
from speedstats.game.drawing import BLAST, CLOSED, FLAG, NUMBER_COLOURS, OPEN, QUESTION
from speedstats.game.engine import pointer_places
from speedstats.language import message
from speedstats.ui.numbers import number, seconds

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


_STEP_MS = 40
_MOST_FRAMES = 1500
_MOST_PIXELS = 500_000_000  # in all frames together
_LEAD_IN_MS, _LAST_FRAME_MS = 400, 3000
_LONGEST_FRAME_MS = 655_350  # the format's own limit
_BAR, _MARGIN, _LEAST_WIDTH, _BOARD_SIDE = 28, 6, 256, 480
_CELL_SIDES = (32, 24, 16, 12, 8)
_POINTERS = {0: "white", LEFT: "left", RIGHT: "right"}


def save_gif(run: Played, path: str | os.PathLike[str]) -> None:
    """Write a run as an animated GIF, which plays in real time and shows the pointer and the clock."""
    if not (isinstance(path, str | os.PathLike) and os.fspath(path).lower().endswith(".gif")):
        raise UsageError(
            message("this is not the name of a GIF"), message("end it with .gif"), file=str(path)
        )
    save(path, gif(analyze(run)))


def gif(game: Analysis, progress: Callable[[int, int], None] | None = None) -> bytes:
    """Each frame is encoded as it is drawn, so a long game needs little memory."""
    film = _Film(game)
    moments = list(_moments(game.replay.time_ms, film.board.size))
    parts: list[bytes] = []
    before = np.full_like(film.board, CLEAR)
    for done, (t_ms, shown_ms) in enumerate(moments):
        if progress:
            progress(done, len(moments))
        frame = film.frame(t_ms)
        if not parts:
            whole = Image.fromarray(frame)
            whole.putpalette(PALETTE + bytes(3))
            parts += GifImagePlugin.getheader(whole, info={"loop": 0})[0]
        parts += _difference(before, frame, shown_ms)
        before = frame
    return b"".join([*parts, b";"])


def _moments(end_ms: int, pixels: int) -> Iterator[tuple[int, int]]:
    """Each frame's time on the clock, and how long it shows. A long game gets fewer frames a second."""
    most = min(_MOST_FRAMES, _MOST_PIXELS // pixels)
    step = max(_STEP_MS, 10 * math.ceil(end_ms / most / 10))  # a GIF counts in hundredths
    yield -_LEAD_IN_MS, _LEAD_IN_MS
    for t_ms in range(0, end_ms, step):
        # Browsers hold a frame of under 20 ms for 100 ms.
        yield t_ms, min(max(round(end_ms - t_ms, -1), 20), step, _LONGEST_FRAME_MS)
    yield end_ms, _LAST_FRAME_MS


def _difference(before: Pixels, frame: Pixels, shown_ms: int) -> list[bytes]:
    changed = frame != before
    changed[0, 0] |= not changed.any()
    rows, columns = changed.any(axis=1).nonzero()[0], changed.any(axis=0).nonzero()[0]
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    patch = Image.fromarray(np.where(changed[box], frame[box], np.uint8(CLEAR)))
    corner = int(columns[0]), int(rows[0])
    return GifImagePlugin.getdata(patch, corner, duration=shown_ms, transparency=CLEAR, disposal=1)


class _Film:
    """Draws the frames of a game, which must be asked for in the order of time."""

    def __init__(self, game: Analysis) -> None:
        played = game.replay
        self.game, self.screen, self.totals = game, screen(played), running_totals(played)
        self.pointer_ms, self.places = (
            played.clock_ms(slice(played.last_event + 1)),
            pointer_places(played.run),
        )
        longest = max(game.width, game.height)
        self.side = side = next((side for side in _CELL_SIDES if side * longest <= _BOARD_SIDE), 4)
        width = max(game.width * side, _LEAST_WIDTH) + 2 * _MARGIN
        self.left = (width - game.width * side) // 2
        self.board = np.full((_BAR + game.height * side + _MARGIN, width), INDEX["ink"], np.uint8)
        self.looks = [CLOSED] * (game.width * game.height)
        self.changes_drawn = 0
        for cell in range(len(self.looks)):
            self._draw(self.board, cell, CLOSED)

    def frame(self, t_ms: int) -> Pixels:
        clicks, changes = bisect_right(self.totals["t_ms"], t_ms), self.screen.changes
        while self.changes_drawn < len(changes) and changes[self.changes_drawn][0] < clicks:
            _, cell, look = changes[self.changes_drawn]
            self.looks[cell] = look
            self._draw(self.board, cell, look)
            self.changes_drawn += 1
        frame, over = self.board.copy(), t_ms >= self.game.replay.time_ms
        self._write_bar(frame, t_ms, self.totals["bbbv_solved"][clicks - 1] if clicks else 0, over)
        x, y = self.places[max(int(self.pointer_ms.searchsorted(t_ms, "right")) - 1, 0)]
        press = 0 if over else bisect_right(self.screen.t_ms, t_ms)
        held, pressed = (self.screen.held[press - 1], self.screen.pressed[press - 1]) if press else (0, 0)
        if 0 <= x < self.game.width and 0 <= y < self.game.height:
            under = int(y) * self.game.width + int(x)
            around = self.game.board.neighbours[under] if pressed == BLOCK else ()
            for cell in (under, *around) if pressed else ():
                if self.looks[cell] in (CLOSED, QUESTION):
                    self._draw(frame, cell, OPEN[0])
        self._point(frame, x, y, _POINTERS.get(held, "chord"))
        return frame

    def _draw(self, frame: Pixels, cell: int, look: str) -> None:
        x, y = self.game.board.xy(cell)
        top, left = _BAR + y * self.side, self.left + x * self.side
        frame[top : top + self.side, left : left + self.side] = tile(look, self.side)

    def _write_bar(self, frame: Pixels, t_ms: int, solved: int, over: bool) -> None:
        """It has only what players write alike in every language. At the end it has the result's colour."""
        bar = self.game.result if over else "ink"
        frame[:_BAR] = frame[-_MARGIN:] = frame[:, : self.left] = INDEX[bar]
        frame[:, self.left + self.game.width * self.side :] = INDEX[bar]
        clock = Lettering(bar, 18, _BAR)(
            seconds(self.game.time_s) if over else number(max(t_ms, 0) // 100 / 10, 1)
        )
        figures = f"3BV {solved}/{self.game.bbbv}"
        if over and self.game.bbbv_per_s:
            figures += f"   {number(self.game.bbbv_per_s)} 3BV/s"
        room = frame.shape[1] - 2 * _MARGIN
        frame[:_BAR, _MARGIN:][:, : min(clock.shape[1], room)] = clock[:, :room]
        for size in (13, 11, 9):
            if (text := Lettering(bar, size, _BAR)(figures)).shape[1] < room - clock.shape[1] - _MARGIN:
                frame[:_BAR, -_MARGIN - text.shape[1] : -_MARGIN] = text
                break

    def _point(self, frame: Pixels, x: float, y: float, colour: str) -> None:
        """A pointer that has left the board waits at its edge."""
        left = self.left + int(min(max(x, 0), self.game.width) * self.side)
        top = _BAR + int(min(max(y, 0), self.game.height) * self.side)
        arrow = pointer(colour)
        under = frame[top : top + arrow.shape[0], left : left + arrow.shape[1]]
        arrow = arrow[: under.shape[0], : under.shape[1]]
        np.copyto(under, arrow, where=arrow != CLEAR)
