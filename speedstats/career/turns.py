"""What else happened on a level: long breaks, and a change of style."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.form import FORM_GAMES, by_style
from speedstats.filters import filters_of

LONG_BREAK = np.timedelta64(180, "D")
_USUAL_GAPS = 4  # for someone who plays twice a year, half a year is no break
_LEAST_WINS, _MOSTLY = 30, 2 / 3  # on each side of a change of style


@dataclass(frozen=True)
class Break:
    since: date
    """The day of the last game before it."""
    until: date


@dataclass(frozen=True)
class StyleChange:
    before: str
    after: str
    since: date
    usual_before_s: float
    """Of the last wins in the earlier style."""
    left_on: date | None
    """For a player who came back to `after`: when they had left it."""


@dataclass(frozen=True)
class Turns:
    breaks: tuple[Break, ...] = ()
    style_change: StyleChange | None = None


def turns(games: pd.DataFrame, wins: pd.DataFrame) -> Turns:
    """Of one level's games, and its wins in order. A filter would make up gaps, unless it is on dates."""
    if filters_of(games).given().keys() - {"level", "since", "until"}:
        return Turns()
    return Turns(_breaks(games), _style_change(wins.filter(["started_at", "time_s", "play_style"])))


def _breaks(games: pd.DataFrame) -> tuple[Break, ...]:
    days = np.unique(selection.believable_dates(games).dt.tz_localize(None).to_numpy("datetime64[D]"))
    gaps = np.diff(days)
    if not len(gaps):
        return ()
    long = np.flatnonzero(gaps > max(LONG_BREAK, _USUAL_GAPS * np.sort(gaps)[(len(gaps) - 1) // 2]))
    return tuple(Break(days[at].item(), days[at + 1].item()) for at in long)


def _style_change(wins: pd.DataFrame) -> StyleChange | None:
    """The end of the stretch in which the other style most outnumbered today's."""
    now = next(iter(by_style(wins)))
    if not now or wins["started_at"].isna().any():
        return None
    wins = wins[selection.styles(wins) != ""]
    is_now = selection.styles(wins) == now
    lead = np.append(0, np.cumsum(np.where(is_now, 1, -1)))
    end = int((np.maximum.accumulate(lead) - lead).argmax())
    start = int(lead[: end + 1].argmax())
    if any(len(side) < _LEAST_WINS or side.mean() < _MOSTLY for side in (~is_now[start:end], is_now[end:])):
        return None
    earlier = wins[:end][~is_now[:end]].tail(FORM_GAMES)
    usual = float(earlier["time_s"].median())
    dates = wins["started_at"]
    left_on = dates.iloc[start].date() if lead[start] >= _LEAST_WINS else None
    return StyleChange(earlier["play_style"].iloc[0], now, dates.iloc[end].date(), usual, left_on)
