"""A run: one recorded game, as every format reads into."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any, Literal

from speedstats.errors import GameError
from speedstats.game.board import Board
from speedstats.game.events import Events
from speedstats.language import message

GameMode = Literal["standard", "no_guess", "known_board", "assisted", "efficiency", "other"]


@dataclass(frozen=True, repr=False)
class Run:
    """A board, the mouse events played on it, and who played them when."""

    board: Board
    events: Events
    cell_size: float = 1
    """A cell's side, in the unit of the events' x and y."""
    start_ms: float | None = None
    """The clock's zero. If None, the clock starts when the first cell opens."""
    question_marks: bool = False
    left_chord: bool = False
    game_mode: GameMode = "standard"
    player: str | None = None
    program: str | None = None
    started_at: datetime | None = None
    """The player's wall clock, with no zone."""
    utc_offset_min: int | None = None
    utc_only: bool = False
    """The source gave only UTC, so `started_at` is UTC and not the player's wall clock."""
    extra: Mapping[str, Any] = field(default_factory=dict)
    """Whatever else the source recorded. Its own figures are under `claimed`."""
    warnings: tuple[str, ...] = field(default=(), compare=False)
    """What the reader found odd."""

    def __post_init__(self) -> None:
        if not 1e-6 <= self.cell_size <= 1e9:
            cause = message("a cell size of {size} is not possible", size=format(self.cell_size, "g"))
            raise GameError(cause, message("give the width of one cell, such as 16"))
        if self.start_ms is not None and not abs(self.start_ms) < 2.0**53:
            raise GameError(
                message('"start_ms" is too large, or is not a number'), message("correct it, or leave it out")
            )

    def replace(self, **changes: Any) -> Run:
        """A copy with some fields changed."""
        return replace(self, **changes)

    def __repr__(self) -> str:
        return f"<Run of {len(self.events)} events on {self.board!r}>"

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()
