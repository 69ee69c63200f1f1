"""Feeding a whole run to the engine, and putting its clicks on the game's clock."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from msgspec import json
from numpy.typing import NDArray

from speedstats.errors import GameError
from speedstats.game.engine import OFF_BOARD, Click, Game
from speedstats.game.run import Run
from speedstats.language import Message, message


@dataclass(frozen=True)
class Replay:
    """A run played to its end."""

    run: Run
    game: Game
    first_event: int
    """The event that opened the first cell."""
    last_event: int
    """The event that won or lost, or the last one of an unfinished game."""

    @property
    def clicks(self) -> list[Click]:
        return self.game.clicks

    @property
    def zero_ms(self) -> float:
        """When the clock started, in the log's own time."""
        start_ms = self.run.start_ms
        return float(self.run.events.t_ms[self.first_event]) if start_ms is None else start_ms

    @property
    def time_ms(self) -> int:
        return round(float(self.run.events.t_ms[self.last_event]) - self.zero_ms)

    def clock_ms(self, events: list[int] | slice = slice(None)) -> NDArray[np.int64]:
        """The time of these events on the game's clock, in whole milliseconds."""
        return np.rint(self.run.events.t_ms[events] - self.zero_ms).astype(np.int64)

    @cached_property
    def click_ms(self) -> list[int]:
        """Each click's time on the game's clock."""
        times: list[int] = self.clock_ms([click.event for click in self.clicks]).tolist()
        return times

    def game_at(self, t_ms: float) -> Game:
        """The game as it stood at this time on its clock, events at that very time included."""
        return play(self.run, int(np.searchsorted(self.clock_ms(), t_ms, side="right")))


def cells_under(run: Run, events: NDArray[np.intp]) -> NDArray[np.intp]:
    """The cell under the pointer at each of these events, or `OFF_BOARD`."""
    x = np.floor(run.events.x.take(events) / run.cell_size)
    y = np.floor(run.events.y.take(events) / run.cell_size)
    cells: NDArray[np.float64] = y * run.board.width + x
    cells[(x < 0) | (x >= run.board.width) | (y < 0) | (y >= run.board.height)] = OFF_BOARD
    return cells.astype(np.intp)


def pointer_places(run: Run) -> NDArray[np.float64]:
    """Each event's x and y in cells. A log of cells, and not of places in them, is put at their middles."""
    points = np.column_stack((run.events.x, run.events.y)) / run.cell_size
    return points + 0.5 if (points == np.floor(points)).all() else points


def play(run: Run, count: int | None = None) -> Game:
    """The game after the run's first `count` events, or all of them."""
    game = Game(run.board, question_marks=run.question_marks, left_chord=run.left_chord)
    types = run.events.type[:count]
    buttons = (types != 0).nonzero()[0]
    game.feed(zip(types[buttons].tolist(), cells_under(run, buttons).tolist(), buttons.tolist(), strict=True))
    return game


def off_board_hint(run: Run) -> Message | None:
    """Advice for a log whose clicks mostly miss the board, as pixels with no cell size do."""
    cells = cells_under(run, run.events.type.nonzero()[0])
    if 2 * np.count_nonzero(cells == OFF_BOARD) <= len(cells):
        return None
    return message(
        'most clicks miss the board: if x and y are pixels, set "cell_size" to the cell width, such as 16'
    )


def replay(run: Run) -> Replay:
    """Play a run to its end. A log that never opens a cell is an error."""
    game = play(run)
    first = next((click.event for click in game.clicks if click.opened), None)
    if first is None:
        remedy = off_board_hint(run) or message("choose a game with at least one left click on a closed cell")
        raise GameError(message("no cell is opened in this game"), remedy, place=message("events"))
    last = len(run.events) - 1 if game.result == "unfinished" else game.clicks[-1].event
    played = Replay(run, game, first, last)
    if played.time_ms < 0:
        remedy = message('correct "start_ms", or leave it out')
        raise GameError(message("the game ends before its clock starts"), remedy, place=message("events"))
    return played


def false_win(played: Replay) -> Message | None:
    """What to say of a game whose file states a win that its clicks do not give."""
    claimed = played.run.extra.get("claimed")
    if played.game.result == "won" or not isinstance(claimed, Mapping) or claimed.get("result") != "won":
        return None
    if played.game.result == "lost":
        return message("the file says that the game was won, but its clicks open a mine")
    return message("the file says that the game was won, but its clicks do not finish the board")


def game_key(played: Replay) -> str:
    """The same for the same mines and board-changing clicks, whatever the name, date or pixels.

    Flags before the first opening count as at that moment, which is all that most formats keep of them.
    """
    board, times = played.run.board, played.click_ms
    zero = next(t_ms for click, t_ms in zip(played.clicks, times, strict=True) if click.opened)
    changes = [
        (click.kind, click.cell, t_ms - zero if t_ms > zero else 0)
        for click, t_ms in zip(played.clicks, times, strict=True)
        if click.opened or click.mark
    ]
    return hashlib.sha256(board.layout + json.encode((board.width, changes))).hexdigest()[:32]
