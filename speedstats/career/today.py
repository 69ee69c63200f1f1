"""Where do I stand today, and how did my latest sitting go?"""

from dataclasses import dataclass
from datetime import datetime

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.bests import Best, Bests, WhyNoWins, bests, why_no_wins
from speedstats.career.form import FORM_GAMES
from speedstats.career.progress import StyleForm, style_forms
from speedstats.career.stamina import latest_sitting
from speedstats.career.turns import Turns, turns
from speedstats.game.levels import CUSTOM

# Picking rows costs more with every column.
_COLUMNS = (
    *("id", "level", "width", "height", "mines", "result", "rankable", "started_at", "stamp_step_s"),
    *("time_s", "bbbv", "bbbv_per_s", "ioe", "play_style", "game_mode"),
)
_LEAST_FOR_USUAL = 5
_GAMES_SHOWN = 5


@dataclass(frozen=True)
class SittingGame:
    id: str
    level: str
    result: str
    started_at: datetime
    time_s: float | None
    bbbv: int | None
    bbbv_per_s: float | None


@dataclass(frozen=True)
class SittingWins:
    """A sitting's rankable wins on one level in one style, beside the form before it."""

    level: str
    style: str | None
    """None where it is unknown, and for a player who has only one."""
    wins: int
    best_s: float
    best_id: str
    median_s: float
    usual_s: float | None
    """The median of the last `FORM_GAMES` such wins before the sitting, if there are enough."""

    @property
    def change_s(self) -> float | None:
        return None if self.usual_s is None else self.median_s - self.usual_s


@dataclass(frozen=True)
class LatestSitting:
    started_at: datetime
    minutes: float
    games: int
    wins: int
    """Rankable or not."""
    levels: list[SittingWins]
    last_games: list[SittingGame]
    """The newest first."""
    new_bests: list[str]
    """The levels whose best time was set in it."""


@dataclass(frozen=True)
class Today:
    bests: Bests
    """A level with no rankable win has the best of its wins of unknown 3BV."""
    faster_unchecked: dict[str, Best]
    """By level, a win of unknown 3BV that beats the rankable best."""
    why_no_wins: WhyNoWins | None
    sitting: LatestSitting | None
    """None if no game has a time of day."""
    level: str | None
    """The main one."""
    styles: tuple[StyleForm, ...]
    """The form and the trend on that level, the main style first."""
    turns: Turns

    @property
    def is_total_unchecked(self) -> bool:
        total = self.bests.total
        summed = (total.beginner, "intermediate", "expert")
        bests = (one.overall for one in self.bests.levels if one.overall.level in summed)
        return total.total_s is not None and any(best.bbbv is None for best in bests)


def today(runs: pd.DataFrame, level: str | None = None) -> Today:
    """The trend is that of `level`, by default the main one."""
    runs = selection.own(runs).filter(_COLUMNS).reset_index(drop=True)
    wins = selection.wins(runs)
    level = level or selection.main_level(wins)
    unchecked = selection.lacks_only_bbbv(runs)
    stands_in = unchecked & ~runs["level"].isin(selection.levels_played(wins))
    best = bests(runs.assign(rankable=runs["rankable"] | stands_in))
    faster = _faster(runs[unchecked], best) if best.faster_left_out else {}
    why = None if best.levels else why_no_wins(runs)
    styles = style_forms(wins, level) if level else ()
    turned = turns(selection.on_level(runs, level), selection.level_wins(wins, level)) if level else Turns()
    return Today(best, faster, why, _sitting(runs, wins, best), level, styles, turned)


def _faster(wins: pd.DataFrame, shown: Bests) -> dict[str, Best]:
    to_beat = {one.overall.level: one.overall.time_s for one in shown.levels}
    found = (one.overall for one in bests(wins, all_wins=True).levels)
    return {best.level: best for best in found if best.time_s < to_beat[best.level]}


def _sitting(runs: pd.DataFrame, wins: pd.DataFrame, best: Bests) -> LatestSitting | None:
    seated = latest_sitting(runs)
    if seated.empty:
        return None
    games, start = runs.loc[seated.index], seated["started_at"].iloc[0]
    last = selection.records(games[list(SittingGame.__annotations__)].tail(_GAMES_SHOWN))
    levels = [level for level in selection.levels_played(selection.wins(games)) if level != CUSTOM]
    return LatestSitting(
        started_at=start.to_pydatetime(),
        minutes=(seated["ended_at"].max() - start).total_seconds() / 60,
        games=len(games),
        wins=int((games["result"] == "won").sum()),
        levels=[row for level in levels for row in _beside_usual(wins, level, games)],
        last_games=[SittingGame(**row) for row in reversed(last)],
        new_bests=[one.overall.level for one in best.levels if (games["id"] == one.overall.id).any()],
    )


def _beside_usual(wins: pd.DataFrame, level: str, sitting: pd.DataFrame) -> list[SittingWins]:
    wins = wins[wins["level"] == level]
    before = wins.index.isin(selection.in_order(wins).index) & (
        wins["started_at"] < sitting["started_at"].iloc[0]
    )
    during, styles = wins.index.isin(sitting.index), selection.styles(wins)
    times, rows = selection.values(wins, "time_s"), []
    for style in np.unique(styles[during]).tolist():
        now, then = np.flatnonzero(during & (styles == style)), times[before & (styles == style)]
        fastest = int(now[times[now].argmin()])
        usual = float(np.median(then[-FORM_GAMES:])) if len(then) >= _LEAST_FOR_USUAL else None
        best = float(times[fastest]), wins["id"].iloc[fastest]
        rows.append(SittingWins(level, style or None, len(now), *best, float(np.median(times[now])), usual))
    return rows
