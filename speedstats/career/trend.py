"""The trend: a style's wins cut into stages, in each of which the player was about equally fast."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from speedstats.career import selection
from speedstats.career.form import FORM_GAMES, main_style
from speedstats.career.intervals import Estimate, Z, is_sure
from speedstats.career.selection import Floats
from speedstats.career.skill import LEAST_GAMES, board_adjusted
from speedstats.errors import UsageError
from speedstats.filters import filters_of
from speedstats.language import message

Verdict = Literal["improving", "slowing", "flat", "too few games to say", "chosen by time"]
UNCLEAR: Verdict = "too few games to say"
BIASED: Verdict = "chosen by time"

LEAST_STEP = 0.03
"""A smaller change of time starts no new stage."""
# Standard errors: more than the usual two, as every day is tried as the first of a stage, and more still
# for more days.
_SURE, _SURER_FROM = 3.1, 50
_LEAST_DAYS, _LEAST_WINS = 3, 5  # of a stage
_SETTLED = timedelta(days=365)
# How far a day's log times may stray together. A few days cannot measure it, so this is on the wide side.
_MOOD, _MOOD_DAYS = 0.08, 2
_UNDATED_BLOCKS = 20
_SHORT_DAY, _NEAR_DAYS = 15, 30
_LEAST_CAP, _MOST_WINS, _THEIR_DEVIATIONS = 0.15, 0.75, 1.15  # 75% of a normal lies within 1.15 deviations
_DAWN = np.timedelta64(5, "h")
# "Flat" is a finding too: it needs an interval that rules out a change of this size either way.
_WIDEST_FLAT = 0.1


@dataclass(frozen=True)
class Stage:
    since: date | None
    until: date | None
    wins: int
    usual_s: float
    """The median time, on boards like those of the latest stage."""


@dataclass(frozen=True)
class Trend:
    verdict: Verdict
    games: int
    change: Estimate | None
    """In board-adjusted time, from the stage before to the latest; -0.1 is 10% faster.

    With only one stage, it is from the first half to the second.
    """
    days: int | None = None
    """On how many days they were played, if that is known."""
    stages: tuple[Stage, ...] = ()
    """Oldest first."""

    @property
    def is_known(self) -> bool:
        return self.verdict not in (UNCLEAR, BIASED)

    @property
    def leans(self) -> bool:
        """Whether there is a hint of a change. A newcomer is told of a fainter one."""
        if self.verdict != UNCLEAR or self.change is None:
            return False
        return _shows(self.change) or (self.games < FORM_GAMES and abs(self.change.value) >= LEAST_STEP)


def trend(
    runs: pd.DataFrame, level: str | None = None, *, last: int | None = None, all_wins: bool = False
) -> Trend:
    """The stages of the main style's board-adjusted times, over all its wins or the `last` ones."""
    if last is not None and last < 1:
        raise UsageError(
            message("the last {n} wins have no trend", n=last), message("give 1 or more, or None for all")
        )
    wins = main_style(board_adjusted(runs, level, all_wins=all_wins))
    return style_trend(wins.tail(last) if last else wins)


def style_trend(adjusted: pd.DataFrame) -> Trend:
    """Of one style's rows of `board_adjusted`."""
    if filters_of(adjusted).by_time:
        return Trend(BIASED, len(adjusted), None)
    times, fair = selection.values(adjusted, "time_s"), selection.values(adjusted, "adjusted_s")
    return trend_of(times, fair, adjusted["started_at"].dt.tz_localize(None).to_numpy())


def trend_of(times: Floats, adjusted: Floats, moments: NDArray[np.datetime64]) -> Trend:
    count, dated = len(times), not np.isnat(moments).any()
    if count < LEAST_GAMES:
        return Trend(UNCLEAR, count, None)
    # A day turns at 05:00, as an evening's play may pass midnight.
    day = (moments - _DAWN).astype("datetime64[D]") if dated else np.arange(count) * _UNDATED_BLOCKS // count
    played = np.flatnonzero(np.append(True, day[1:] != day[:-1]))
    starts = _joined(played, day[played].astype(np.int64), min(count // 200, _SHORT_DAY))
    days = _Days.of(_capped(np.log(adjusted)), starts)
    cuts = _cuts(days)
    to_boards_of_late = np.median(times[starts[cuts[-2]] :]) / np.median(adjusted[starts[cuts[-2]] :])
    dates = moments.astype("datetime64[D]")
    stages = tuple(
        Stage(
            dates[a].item(), dates[b - 1].item(), b - a, float(np.median(adjusted[a:b]) * to_boards_of_late)
        )
        for a, b in pairwise(np.append(starts, count)[cuts].tolist())
    )
    change = None
    if len(stages) > 1:
        change = days[cuts[-3] :].change(cuts[-2] - cuts[-3])
    elif len(starts) > 1:
        change = days.change(int(np.abs(starts[1:] - count / 2).argmin()) + 1)
    return Trend(_verdict(stages, change), count, change, len(played) if dated else None, stages)


def _shows(change: Estimate) -> bool:
    return is_sure(change) and abs(change.value) >= LEAST_STEP


def _verdict(stages: tuple[Stage, ...], change: Estimate | None) -> Verdict:
    now = stages[-1]
    if change is None:
        return UNCLEAR
    if len(stages) == 1:
        return "flat" if max(-change.low, change.high) <= _WIDEST_FLAT and not _shows(change) else UNCLEAR
    if now.since and now.until and now.until - now.since > _SETTLED:
        return "flat"
    return "improving" if change.value < 0 else "slowing"


def _joined(starts: NDArray[np.intp], days: NDArray[np.int64], least: int) -> NDArray[np.intp]:
    """A day of under `least` wins joins the next, if that is near. Alone, a few odd wins pass for a mood."""
    kept = [0]
    for start, gap in zip(starts[1:].tolist(), np.diff(days).tolist(), strict=True):
        if start - kept[-1] >= least or gap > _NEAR_DAYS:
            kept.append(start)
    return np.array(kept)


def _capped(logs: Floats) -> Floats:
    """Within 3 robust deviations of the wins around, so that a few played for efficiency decide nothing."""
    around = pd.Series(logs).rolling(FORM_GAMES + 1, center=True, min_periods=1).median().to_numpy()
    reach = max(3 * float(np.quantile(np.abs(logs - around), _MOST_WINS)) / _THEIR_DEVIATIONS, _LEAST_CAP)
    return np.asarray(np.clip(logs, around - reach, around + reach))


@dataclass(frozen=True)
class _Days:
    """Games of one day are alike, so days are what is counted."""

    means: Floats
    """Of log time."""
    wins: NDArray[np.intp]
    noise: float
    """The variance of one game."""

    @classmethod
    def of(cls, logs: Floats, starts: NDArray[np.intp]) -> "_Days":
        wins = np.diff(starts, append=len(logs))
        return cls(np.add.reduceat(logs, starts) / wins, wins, float(np.mean(np.diff(logs) ** 2)) / 2)

    def __getitem__(self, part: slice) -> "_Days":
        return _Days(self.means[part], self.wins[part], self.noise)

    def steps(self) -> tuple[Floats, Floats]:
        """For a cut before each day but the first: the change in log time, and its standard error."""
        luck = self.noise / self.wins
        # From one day to the next, skill cancels out and mood is left.
        seen = max(float((np.diff(self.means) ** 2 - luck[1:] - luck[:-1]).sum()) / 2, 0)
        weights = 1 / (luck + (seen + _MOOD_DAYS * _MOOD**2) / (len(luck) - 1 + _MOOD_DAYS))
        centred = self.means - weights @ self.means / weights.sum()
        before = np.cumsum(weights)[:-1]
        variance = 1 / before + 1 / (weights.sum() - before)
        step = -np.cumsum(weights * centred)[:-1] * variance
        # Where days stray more than neighbours differ, form lasts for weeks, and each day tells less.
        left = np.clip((weights @ centred**2 - step**2 / variance) / len(weights), 1, 2)
        return step, np.sqrt(variance * left * (2 * left - 1))

    def change(self, cut: int) -> Estimate:
        step, error = (part[cut - 1] for part in self.steps())
        return Estimate(*np.expm1(step + Z * error * np.array([0, -1, 1])).tolist())

    def surest_cut(self) -> int | None:
        count = len(self.wins)
        if count < 2 * _LEAST_DAYS:
            return None
        step, error = self.steps()
        cut, wins = np.arange(1, count), np.cumsum(self.wins)[:-1]
        allowed = (
            (np.minimum(cut, count - cut) >= _LEAST_DAYS)
            & (np.minimum(wins, self.wins.sum() - wins) >= _LEAST_WINS)
            & (np.abs(step) >= LEAST_STEP)
        )
        sureness = allowed * np.abs(step) / error
        needed = _SURE + np.log10(max(count / _SURER_FROM, 1)) / 3
        return int(sureness.argmax()) + 1 if sureness.max() > needed else None


def _cuts(days: _Days) -> list[int]:
    """The first day of each stage, and the end. Each part is cut again while a sure step is left in it."""
    cuts, at = [0, len(days.wins)], 0
    while at < len(cuts) - 1:
        if cut := days[cuts[at] : cuts[at + 1]].surest_cut():
            cuts.insert(at + 1, cuts[at] + cut)
        else:
            at += 1
    # An early cut was judged among other steps, so each is judged again between its neighbours.
    at = 1
    while at < len(cuts) - 1:
        if cut := days[cuts[at - 1] : cuts[at + 1]].surest_cut():
            cuts[at] = cuts[at - 1] + cut
            at += 1
        else:
            del cuts[at]
            at = max(at - 1, 1)
    return cuts
