"""The habits over a career: what is surely not as it was a year ago, and any heading's course."""

import numpy as np
import pandas as pd

from speedstats.analysis import headings
from speedstats.analysis.headings import HEADINGS, Sums
from speedstats.career import selection
from speedstats.career.replays import library_of
from speedstats.coaching.profile import errors_of
from speedstats.coaching.results import Change
from speedstats.coaching.trainings import TRAININGS, checked_heading
from speedstats.coaching.wins import Form, form_of, means, ordinary, replayed_wins, sums_in
from speedstats.library import Library
from speedstats.workers import OnProgress

LEAST_SHARE = 0.005
"""Of a game's time. What costs less is not worth a word."""

_LATELY, _YEAR = pd.Timedelta(days=150), pd.Timedelta(days=365)
_LEAST_WINS, _MOST_WINS = 20, 150
_SURE_ERRORS = 3.5  # not 2, because some twenty habits are tried
_MOST_PLOTTED, _WINDOW = 2000, 50


def _dated(library: Library, runs: pd.DataFrame, form: Form) -> pd.DataFrame:
    wins = replayed_wins(library, runs)
    wins = wins[
        (wins["play_style"] == form.style) & (wins["game_mode"] == form.wins["game_mode"].mode().iloc[0])
    ]
    return selection.in_order(selection.on_level(wins, form.level)).dropna(subset="started_at")


def changes(library: Library, runs: pd.DataFrame, form: Form, progress: OnProgress | None) -> list[Change]:
    """The latest wins beside those nearest to a year before them, and half a year before at the least."""
    wins = _dated(library, runs, form)
    if len(wins) < 2 * _LEAST_WINS:
        return []
    dates = wins["started_at"]
    now = ordinary(wins[dates > dates.max() - _LATELY]).tail(_MOST_WINS)
    away = (dates - (now["started_at"].median() - _YEAR)).abs()
    earlier = away[dates < now["started_at"].median() - _YEAR / 2]
    then = ordinary(wins[wins["id"].isin(wins.loc[earlier.nsmallest(_MOST_WINS).index, "id"])])
    if min(len(now), len(then)) < _LEAST_WINS:
        return []
    sides = (sums_in(library, side, form.bbbv, progress) for side in (now, then))
    return [Change(name, then["started_at"].median().date(), *rest) for name, *rest in changed(*sides)]


def changed(now: Sums, then: Sums) -> list[tuple[str, float, float, float]]:
    """The largest sure gain and loss: each heading with its figure then and now, and its seconds."""
    ours, theirs = means(now), means(then)
    errors, least_s = errors_of(ours, theirs), LEAST_SHARE * float(headings.seconds(ours[0]))
    sure = [
        (one.heading, one.b, one.a, one.gap_s)
        for factor in headings.tree(ours[0], theirs[0])
        for one in factor.parts
        if one.heading in TRAININGS and one.a is not None and one.b is not None
        if abs(one.gap_s) >= max(_SURE_ERRORS * errors[one.heading], least_s)
        and (one.a - one.b) * one.gap_s > 0
    ]
    sure.sort(key=lambda one: one[-1])
    return [one for one in sure[:1] if one[-1] < 0] + [one for one in sure[-1:] if one[-1] > 0]


def course(
    heading: str,
    library: Library | None = None,
    level: str | None = None,
    *,
    runs: pd.DataFrame | None = None,
    progress: OnProgress | None = None,
) -> pd.DataFrame:
    """A row for each dated win of the coach's level and style: its `value`, and the `mean` of the last 50."""
    library, heading = library_of(library), checked_heading(heading, HEADINGS)
    runs = library.runs(mine=True) if runs is None else runs
    form = form_of(library, runs, level, _MOST_WINS)
    if not form or (wins := ordinary(_dated(library, runs, form))).empty:
        return pd.DataFrame(columns=["started_at", "level", "play_style", "value", "mean"])
    wins = wins.iloc[np.unique(np.linspace(0, len(wins) - 1, _MOST_PLOTTED).round().astype(int))]
    amount, out_of = map(pd.Series, headings.tally(sums_in(library, wins, form.bbbv, progress), heading))
    rolled = (part.rolling(_WINDOW, min_periods=min(len(wins), 10)).sum() for part in (amount, out_of))
    table = wins[["started_at", "level", "play_style"]].reset_index(drop=True)
    return table.assign(value=amount / out_of.where(out_of > 0), mean=next(rolled) / next(rolled))
