"""The skills and habits of a simulated player."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, kw_only=True)
class Player:
    """Times are medians. A rate is a chance per move, from 0 to 1."""

    name: str = "Simulated Player"
    style: Literal["FL", "NF"] = "FL"
    one_five_share: float = 0.7
    """The share of flag-chord pairs done as a 1.5 click."""
    pointer_speed: float = 1.0
    """At 2, each stroke takes half the time."""
    think_ms: float = 150
    """The pause before each move."""
    pattern_ms: float = 260
    """The extra pause before a move that takes two numbers to see, as in 1-1 or 1-2."""
    wasted_click_rate: float = 0.08
    unused_flag_rate: float = 0.03
    """Flags on mines that no chord needs. An NF player places none."""
    detour_rate: float = 0.03
    """Trips of the pointer to somewhere else, with no click there."""
    needless_guess_rate: float = 0.002
    """Guesses made though a safe cell is known."""
    misread_rate: float = 0.004
    """Two-number moves that are read the wrong way round, and so open a mine."""
    slip_rate: float = 0.001
    """Left clicks that land one cell off."""
    lucky: bool = False
    """Guesses and slips land on safe cells and nothing is misread, so no game is lost."""
