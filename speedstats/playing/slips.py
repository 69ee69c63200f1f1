"""Habits that show only in whole games, found click by click while the game is played.

Each finder reads only what the player can see, so its marks give no mine away.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from speedstats.analysis.account import unchorded_flags
from speedstats.analysis.pointer import is_detour
from speedstats.game import Game


class Slip(NamedTuple):
    cell: int
    """Where to mark it. It may be `OFF_BOARD`."""
    kind: str


@dataclass(frozen=True)
class JustClicked:
    game: Game
    pointer: Sequence[complex]
    """Its way from the click before to this one, in cells."""
    slips: Sequence[Slip]
    """Those before this click."""


Finder = Callable[[JustClicked], list[Slip]]
"""All the slips of the game so far."""


def wasted_clicks(now: JustClicked) -> list[Slip]:
    """Clicks that changed nothing."""
    return [Slip(click.cell, f"wasted_{click.kind}") for click in now.game.clicks if not click.effective]


def idle_flags(now: JustClicked) -> list[Slip]:
    """Flags that served no chord: those taken back, and those with nothing left to open around them."""
    game, around = now.game, now.game.board.neighbours
    taken_back, waiting = unchorded_flags(game.board, game.clicks)

    def is_past_use(flag: int) -> bool:
        return all(game.is_open(c) or game.is_flagged(c) for near in around[flag] for c in around[near])

    return [Slip(game.clicks[index].cell, "taken_back") for index in taken_back] + [
        Slip(flag, "unused_flags") for flag in sorted(waiting) if game.result == "won" or is_past_use(flag)
    ]


def detours(now: JustClicked) -> list[Slip]:
    """Trips well out of the way between two clicks, each marked where the pointer turned back."""
    board, start, end = now.game.board, now.pointer[0], now.pointer[-1]

    def by_way_of(point: complex) -> float:
        return abs(point - start) + abs(end - point)

    seen = [
        point for point in now.pointer if 0 <= point.real < board.width and 0 <= point.imag < board.height
    ]
    turn, direct = max(seen, key=by_way_of, default=start), abs(end - start)
    if not is_detour(by_way_of(turn) - direct, direct):
        return list(now.slips)
    return [*now.slips, Slip(int(turn.imag) * board.width + int(turn.real), "detours")]
