"""A run as an animated GIF: in real time, with the pointer and the clock, and small enough to post."""

import math
import os
from bisect import bisect_right
from collections.abc import Callable, Iterator

import numpy as np
from PIL import GifImagePlugin, Image

from speedstats.analysis import Analysis, analyze
from speedstats.analysis.figures import Played
from speedstats.analysis.screen import BLOCK, LEFT, RIGHT, screen
from speedstats.analysis.tables import running_totals
from speedstats.errors import UsageError
from speedstats.formats.saving import save
from speedstats.game.drawing import CLOSED, OPEN, QUESTION
from speedstats.game.playback import pointer_places
from speedstats.language import message
from speedstats.plots import sprites
from speedstats.plots.sprites import CLEAR, INDEX, Lettering, Pixels
from speedstats.wording.numbers import number, seconds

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
            whole.putpalette(sprites.PALETTE + bytes(3))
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
        frame[top : top + self.side, left : left + self.side] = sprites.tile(look, self.side)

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
        arrow = sprites.pointer(colour)
        under = frame[top : top + arrow.shape[0], left : left + arrow.shape[1]]
        arrow = arrow[: under.shape[0], : under.shape[1]]
        np.copyto(under, arrow, where=arrow != CLEAR)
