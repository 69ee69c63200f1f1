"""Where a run stood still."""

from dataclasses import dataclass

import numpy as np

from speedstats.game import Replay

LEAST_PAUSE_MS, _USUAL_WAITS = 500, 4


@dataclass(frozen=True)
class Pauses:
    least_ms: float
    """The shortest wait that is a pause in this run."""
    spans_ms: list[tuple[int, int]]
    """When each began and ended, on the game's clock."""

    @property
    def total_ms(self) -> int:
        return sum(end - start for start, end in self.spans_ms)


def find_pauses(played: Replay) -> Pauses:
    """Each wait for the next effective click of four times the usual one, and of at least 0.5 s."""
    times = np.maximum(played.click_ms, 0)[[click.effective for click in played.clicks]]
    moments = np.unique(np.r_[times, played.time_ms])
    waits = np.diff(moments)
    least = max(LEAST_PAUSE_MS, _USUAL_WAITS * float(np.median(waits)) if len(waits) else 0)
    long = waits >= least
    return Pauses(least, list(zip(moments[:-1][long].tolist(), moments[1:][long].tolist(), strict=True)))
