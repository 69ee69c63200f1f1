"""How players of each speed play, as fitted lines. `python -m tools.make_yardstick` makes them."""

import math
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from msgspec import Struct

from speedstats.career.selection import Floats
from speedstats.coaching.advice import Outside
from speedstats.coaching.habits import FACTORS


class Line(Struct, frozen=True):
    """One figure against pace, which is the logarithm of the seconds per 3BV."""

    middle: float
    """The figure at the field's own pace and 3BV."""
    slope: float
    board: float
    """Its slope against the logarithm of 3BV, within one player's games."""
    spread: float
    """The standard deviation of players about the line."""
    error: float
    slope_error: float


class Field(Struct, frozen=True):
    """The players of one level and style. A pace here is that on a board of the field's usual 3BV."""

    level: str
    style: str
    players: int
    pace: float
    log_bbbv: float
    speeds: tuple[float, float]
    """The least and the most 3BV/s, rounded outwards so that neither is a player's."""
    figures: dict[str, Line]
    costs: dict[str, Line]
    """The share of a game's time that each habit of the coach takes."""

    def usual_pace(self, pace: Floats, log_bbbv: Floats) -> Floats:
        """A board with more 3BV takes less time for each, which is no merit of the player."""
        return pace - sum(self.figures[name].board for name in FACTORS) * (log_bbbv - self.log_bbbv)

    def outside(self, pace: float) -> Outside | None:
        least, most = self.speeds
        return "slower" if pace > -math.log(least) else "faster" if pace < -math.log(most) else None

    def read(self, line: Line, pace: Floats, log_bbbv: Floats) -> tuple[Floats, float]:
        """The line's value for each draw, and its standard error. It is not followed beyond the field."""
        least, most = self.speeds
        along = np.clip(pace, -math.log(most), -math.log(least)) - self.pace
        values = line.middle + line.slope * along + line.board * (log_bbbv - self.log_bbbv)
        return values, math.hypot(line.error, line.slope_error * along[0])


class Yardstick(Struct, frozen=True):
    credit: str
    players: int
    fields: list[Field]

    def field(self, level: str | None, style: str | None) -> Field | None:
        return next((one for one in self.fields if (one.level, one.style) == (level, style)), None)


@cache
def shipped() -> Yardstick:
    return msgspec.json.decode((files(__package__) / "yardstick.json").read_bytes(), type=Yardstick)
