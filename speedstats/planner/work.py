"""The work limit. It counts steps and not seconds, so that every machine gives the same answer."""

from __future__ import annotations

from dataclasses import dataclass

WORK_LIMIT = 4_000_000_000

# What each kind of step costs, in units of one quick comparison of two states.
PER_CELL = 200
PER_CANDIDATE = 25_000
PER_STEP = 40_000
PER_STATE = 200
PER_CHAIN_PAIR = 3


class TooHardError(Exception):
    """A search stopped at a limit. This never leaves the package."""


@dataclass
class Work:
    """What a search may still do."""

    left: int
    part_of: Work | None = None

    def spend(self, units: int) -> None:
        """Pay for work before it is done."""
        if units > self.left:
            raise TooHardError
        self.left -= units
        if self.part_of:
            self.part_of.spend(units)

    def half(self) -> Work:
        """An allowance for a search that may fail, so that it leaves something for the next."""
        return Work(self.left // 2, self)
