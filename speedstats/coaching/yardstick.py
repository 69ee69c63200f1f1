"""How players of each speed spend their time, as fitted lines. `python -m tools.make_yardstick` fits them."""

import math
from functools import cache
from importlib.resources import files
from typing import Literal

import msgspec
import numpy as np
from msgspec import Struct

from speedstats.analysis import headings
from speedstats.analysis.headings import Sums

Outside = Literal["slower", "faster"]

_LEAST_PART = 0.2  # of its middle value, where a line would fall to nothing


class Field(Struct, frozen=True):
    """The players of one level and style, on boards of one 3BV."""

    level: str
    style: str
    players: int
    bbbv: float
    time_s: float
    """Their geometric mean."""
    time_spread: float
    """The standard deviation of the logarithms of their times."""
    speeds: tuple[float, float]
    """The least and the most 3BV/s, rounded outwards so that neither is a player's."""
    lines: dict[str, tuple[float, float, float, float]]
    """A column's share of the time and its cases at `time_s`; then their relative slopes against log time."""
    spreads: dict[str, float]
    """The standard deviation of players about the lines, for each heading, as a share of the time."""

    def _lines(self) -> Sums:
        return np.array([self.lines[name] for name in headings.COLUMNS]).T

    def _growth(self, bbbv: float) -> float:
        return float(headings.seconds(headings.on_boards(self._lines()[:2], self.bbbv, bbbv)))

    def times_s(self, bbbv: float) -> tuple[float, float]:
        """The fastest and the slowest time that it knows of, on such boards."""
        slowest, fastest = (self._growth(bbbv) * self.bbbv / speed for speed in self.speeds)
        return fastest, slowest

    def outside(self, time_s: float, bbbv: float) -> Outside | None:
        fastest, slowest = self.times_s(bbbv)
        return "faster" if time_s < fastest else "slower" if time_s > slowest else None

    def at(self, time_s: float, bbbv: float) -> tuple[Sums, dict[str, float]]:
        """A game of that time, and each heading's standard error. No line is followed beyond the field."""
        along = math.log(np.clip(time_s, *self.times_s(bbbv)) / self._growth(bbbv) / self.time_s)
        lines = self._lines()
        sums = headings.on_boards(lines[:2] * np.maximum(1 + lines[2:] * along, _LEAST_PART), self.bbbv, bbbv)
        error = time_s * math.hypot(1, along / self.time_spread) / math.sqrt(self.players)
        return headings.in_time(sums, time_s), {name: error * one for name, one in self.spreads.items()}


class Yardstick(Struct, frozen=True):
    credit: str
    players: int
    fields: list[Field]

    def field(self, level: str | None, style: str | None) -> Field | None:
        return next((one for one in self.fields if (one.level, one.style) == (level, style)), None)


@cache
def shipped() -> Yardstick:
    return msgspec.json.decode((files(__package__) / "yardstick.json").read_bytes(), type=Yardstick)
