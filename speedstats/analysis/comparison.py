"""Where one run gained on another. Each difference is A less B: a positive time means that A was slower."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import asdict, dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from speedstats.analysis import headings
from speedstats.analysis.clicks import clicks_of
from speedstats.analysis.figures import Analysis
from speedstats.analysis.headings import Difference, Sums
from speedstats.analysis.tables import running_totals
from speedstats.game.levels import CUSTOM
from speedstats.metrics import COLUMNS
from speedstats.metrics.clicks import solved_by_click

_STRETCH = 0.1


@dataclass(frozen=True)
class Stretch:
    """A tenth of the board, and how much time A lost there."""

    from_share: float
    to_share: float
    gap_s: float


@dataclass(frozen=True)
class LiveGap:
    """How far A is behind, from this time until either run solves more."""

    t_ms: int
    behind_ms: int | None
    """None once B has stopped short of where A is."""
    drift: int
    """What each millisecond adds to that: 1 while B leads, -1 while A leads, and 0 side by side."""


@dataclass(frozen=True, repr=False)
class Comparison:
    a: Analysis
    b: Analysis

    @property
    def share(self) -> float:
        """Of the 3BV, as far as both runs went."""
        return min(game.bbbv_solved / game.bbbv for game in (self.a, self.b))

    @property
    def gap_s(self) -> float:
        """When each had solved that share."""
        if not self.share:
            return 0.0
        a_ms, b_ms = (max(game.replay.click_ms[self._last_click(game)], 0) for game in (self.a, self.b))
        return (a_ms - b_ms) / 1000

    def _last_click(self, game: Analysis) -> int:
        solved = np.cumsum(solved_by_click(game.board, game.replay.clicks))
        return int(np.searchsorted(solved / game.bbbv, self.share))

    @property
    def same_board(self) -> bool:
        return self.a.board == self.b.board

    @property
    def same_level(self) -> bool:
        """Two custom boards are of one level if they have the same size and as many mines."""
        a, b = self.a.board, self.b.board
        if a.level == b.level == CUSTOM:
            return (a.width, a.height, a.mines) == (b.width, b.height, b.mines)
        return a.level == b.level

    @cached_property
    def factors(self) -> list[Difference]:
        """They add up to the gap. All but `boards` are for boards of one 3BV. Empty if a run solved none."""
        if not self.share:
            return []
        a_bbbv, b_bbbv = self.a.bbbv, self.b.bbbv
        a, b = (self._sums(game, (a_bbbv * b_bbbv) ** 0.5) for game in (self.a, self.b))
        rest_s = self.gap_s - float(headings.seconds(a) - headings.seconds(b))
        return headings.tree(a, b, None if a_bbbv == b_bbbv else Difference("boards", rest_s, a_bbbv, b_bbbv))

    def _sums(self, game: Analysis, bbbv: float) -> Sums:
        end = self._last_click(game) + 1
        (sums,) = headings.sums_of(
            headings.as_arrays({k: v[:end] for k, v in clicks_of(game.replay).items()})
        )
        return headings.on_boards(sums, game.bbbv, bbbv) if self.same_level else sums * bbbv / game.bbbv

    def race(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """Shares of the 3BV solved, as far as both runs came, and how far A was behind at each."""
        curves = [_pace(game) for game in (self.a, self.b)]
        shares = np.union1d(curves[0][0], curves[1][0])
        shares = shares[shares <= min(curve[0][-1] for curve in curves)]
        a_s, b_s = (np.interp(shares, *curve) for curve in curves)
        return shares, a_s - b_s

    def live_gaps(self) -> list[LiveGap]:
        """The race as it is watched, to the end of A.

        The run with the greater share of its 3BV leads, by the time since it passed the other's share.
        Side by side, the one that came first leads by the time that it waited. Two wins end on their times.
        """
        (a_ms, a_done), (b_ms, b_done) = _progress(self.a, self.b.bbbv), _progress(self.b, self.a.bbbv)
        b_end_ms, gaps = self.b.replay.time_ms, []
        for t_ms in sorted(t for t in {*a_ms, *b_ms, b_end_ms} if t <= self.a.replay.time_ms):
            a, b = a_done[bisect_right(a_ms, t_ms) - 1], b_done[bisect_right(b_ms, t_ms) - 1]
            if a == b or a == b_done[-1] == self.a.bbbv * self.b.bbbv:
                gaps.append(LiveGap(t_ms, a_ms[bisect_left(a_done, a)] - b_ms[bisect_left(b_done, a)], 0))
            elif a < b:
                gaps.append(LiveGap(t_ms, t_ms - b_ms[bisect_right(b_done, a)], 1))
            elif t_ms < b_end_ms:
                gaps.append(LiveGap(t_ms, a_ms[bisect_right(a_done, b)] - t_ms, -1))
            else:
                return [*gaps, LiveGap(t_ms, None, 0)]
        return gaps

    def stretches(self) -> list[Stretch]:
        shares, behind = self.race()
        ends = np.unique(np.minimum(np.arange(0, 1.01, _STRETCH).round(2), shares[-1])).tolist()
        gaps = np.diff(np.interp(ends, shares, behind)).round(3).tolist()
        return [Stretch(*stretch) for stretch in zip(ends, ends[1:], gaps, strict=False)]

    def time_map(self) -> NDArray[np.float64] | None:
        """On the same board: the seconds that A lost at each cell, as rows. NaN where neither opened it."""
        if not self.same_board:
            return None
        a, b = _time_by_cell(self.a), _time_by_cell(self.b)
        gap = np.where(np.isnan(a) & np.isnan(b), np.nan, np.nan_to_num(a) - np.nan_to_num(b))
        return gap.reshape(self.a.height, self.a.width)

    def differences(self) -> dict[str, float | None]:
        """A less B for each metric that is a number."""
        a, b = self.a.figures(), self.b.figures()
        numbers = (name for name, column in COLUMNS.items() if column.type in ("int", "float"))
        keys = (name for name in numbers if name != "utc_offset_min")
        return {key: None if a[key] is None or b[key] is None else round(a[key] - b[key], 9) for key in keys}

    def to_dict(self) -> dict[str, Any]:
        return {"gap_s": self.gap_s, "share": self.share, "same_board": self.same_board} | {
            "factors": [asdict(factor) for factor in self.factors],
            "differences": self.differences(),
            "stretches": [vars(stretch) for stretch in self.stretches()],
            "a": self.a.to_dict(),
            "b": self.b.to_dict(),
        }

    def __repr__(self) -> str:
        return f"<Comparison: A less B is {self.gap_s:+.3f} s>"


def _pace(game: Analysis) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The share of the board solved at each click that solved some, and the time then."""
    totals = running_totals(game.replay)
    solved, first = np.unique(totals["bbbv_solved"], return_index=True)
    times = np.array(totals["t_ms"])[first][solved > 0] / 1000
    return np.concatenate(([0], solved[solved > 0] / game.bbbv)), np.concatenate(([0], times))


def _progress(game: Analysis, scale: int) -> tuple[list[int], list[int]]:
    """When the 3BV solved rose, and to what. Scaled by the other board's 3BV, shares compare exactly."""
    shares, times_s = _pace(game)
    return [max(round(t * 1000), 0) for t in times_s], [round(s * game.bbbv) * scale for s in shares]


def _time_by_cell(game: Analysis) -> NDArray[np.float64]:
    """The time since the last opening click, shared among the cells that each click opens."""
    spent = np.full(game.width * game.height, np.nan)
    last_ms = 0
    for click, t_ms in zip(game.replay.clicks, game.replay.click_ms, strict=True):
        if click.opened:
            spent[list(click.opened)] = (t_ms - last_ms) / 1000 / len(click.opened)
            last_ms = t_ms
    return spent
