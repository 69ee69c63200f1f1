"""The largest leaves of a profile that are worth acting on, each with an example."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from speedstats.analysis import headings
from speedstats.analysis.headings import HEADINGS, Floats, Sums
from speedstats.career import selection
from speedstats.career.intervals import Estimate, Z
from speedstats.career.replays import check_counts, library_of, replayed
from speedstats.coaching.changes import LEAST_SHARE, changes
from speedstats.coaching.examples import example
from speedstats.coaching.profile import Beside, Compared, compared, others_of
from speedstats.coaching.results import Advice, Coaching, Habit, Profile, Strength
from speedstats.coaching.trainings import TRAININGS
from speedstats.coaching.wins import LEAST_WINS, clicks_in, error_of, means
from speedstats.filters import Day
from speedstats.library import Library
from speedstats.workers import OnProgress

_FEW_WINS = 30  # with fewer, a first impression is given where nothing is sure
_ROUGH_SHARE, _ROUGH_CASES = 0.02, 3
_GAMBLING = 0.1  # of a game's time. Players guess there on purpose, since a new game costs next to nothing
_LEAST_WINS_LOST, _MOST_WINS_LOST = 0.1, 0.5
_LEAST_GUESSES = 0.5


def coach(
    library: Library | None = None,
    level: str | None = None,
    *,
    runs: pd.DataFrame | None = None,
    games: int = 200,
    top: int = 3,
    goal_s: float | None = None,
    rival: str | None = None,
    split: Day = None,
    beside: Beside = None,
    progress: OnProgress | None = None,
) -> Coaching:
    """At most `top` habits to practise, and what has changed in a year. The rest is as for `profile`."""
    library, others = library_of(library), others_of(goal_s, rival, split, beside)
    check_counts(top=top)
    runs = library.runs(mine=True) if runs is None else runs
    found = compared(library, level, runs, games, others, progress)
    if isinstance(found, Profile):
        return Coaching(found)
    advice = advise(found)[:top]
    # Wins and seconds have no rate of exchange, so guesses lead only when they surely cost most wins.
    if (guesses := _guesses(library, runs, games, found, progress)) and guesses.wins_lost:
        leads = guesses.wins_lost.low > _MOST_WINS_LOST
        advice = ([guesses, *advice] if leads else [*advice[: max(top - 1, 1)], guesses])[:top]
    yours, theirs = (
        float(headings.cases(side, "needless_guesses")) for side in (found.mine[0], found.theirs)
    )
    is_told = not guesses and len(found.games) >= LEAST_WINS and yours >= theirs + _LEAST_GUESSES
    changed = changes(library, runs, found.form, progress)
    return Coaching(found.profile, advice, _strength(found), changed, yours if is_told else None)


def _habits(found: Compared, sign: int) -> Iterator[Habit]:
    """Those that can be practised, whose cost, figure and factor all lie on this side of the others'."""
    for factor in found.profile.factors:
        for one in factor.habits:
            if one.figure in TRAININGS and one.yours is not None and one.theirs is not None:
                gaps = factor.cost_s.value, one.cost_s.value, one.yours - one.theirs
                yield from [one] if all(sign * gap > 0 for gap in gaps) else []


def advise(found: Compared) -> list[Advice]:
    usual_s, wins = found.form.usual_s, len(found.games)
    habits = [one for one in _habits(found, 1) if _cases(found.games, one).sum() >= _ROUGH_CASES]
    sure = [one for one in habits if one.cost_s.low >= LEAST_SHARE * usual_s and wins >= LEAST_WINS]
    if sure or wins >= _FEW_WINS:
        return [_advice(found, one) for one in sorted(sure, key=lambda one: -one.cost_s.value)]
    # Halfway to the interval's low end, so that neither a large nor a steady cost alone decides.
    likely = {one.figure: (one.cost_s.value + one.cost_s.low) / 2 for one in habits}
    habits = [one for one in habits if likely[one.figure] > 0 and one.cost_s.value >= _ROUGH_SHARE * usual_s]
    first = max(habits, key=lambda one: likely[one.figure], default=None)
    return [replace(_advice(found, first), rough=True)] if first else []


def _cases(games: Sums, habit: Habit) -> Floats:
    return headings.cases(games, *HEADINGS[habit.figure].columns)


def _advice(found: Compared, habit: Habit) -> Advice:
    cases, whole = _cases(found.games, habit), headings.seconds(found.mine, *HEADINGS[habit.figure].columns)
    ours, theirs = (_beside(side, habit.figure) for side in (found.mine[0], found.theirs))
    return Advice(
        figure=habit.figure,
        others=found.profile.others,
        yours=habit.yours,
        theirs=habit.theirs,
        cost_s=_estimate(whole),
        excess_s=habit.cost_s,
        cases=int(cases.sum()),
        games=int(np.count_nonzero(cases)),
        moment=example(found.clicks, found.form.wins["id"].tolist(), habit.figure),
        beside=None if ours is None or theirs is None else (ours, theirs),
    )


def _beside(side: Sums, figure: str) -> float | None:
    if figure == "one_five":
        timed = headings.cases(side, "timed_pairs")
        return min(float(headings.cases(side, "joined") / timed), 1) if timed else None
    if figure == "paying_flags":
        return float(headings.cases(side, "flags"))
    return headings.figure(side, "pauses") if HEADINGS[figure].factor == "wasted" else None


def _estimate(figures: Floats) -> Estimate:
    value, reach = float(figures[0]), Z * error_of(figures)
    return Estimate(value, max(value - reach, 0), value + reach)


def _strength(found: Compared) -> Strength | None:
    gains = [one for one in _habits(found, -1) if one.cost_s.high <= -LEAST_SHARE * found.form.usual_s]
    if not gains or len(found.games) < LEAST_WINS:
        return None
    best = min(gains, key=lambda one: one.cost_s.value)
    topic, _, pattern = best.figure.partition(" ")
    return Strength(topic, pattern or None, best.cost_s)


def _guesses(
    library: Library, runs: pd.DataFrame, games: int, found: Compared, progress: OnProgress | None
) -> Advice | None:
    """The wins that needless guesses throw away, from their risks. Wins alone cannot show that."""
    played = selection.in_order(selection.on_level(replayed(library, runs), found.form.level))
    played = played[(played["bbbv_solved"] > 0) & (played["time_s"] > 0)].tail(games)
    if (played["result"] == "lost").sum() < max(len(played) / 2, LEAST_WINS):
        return None
    clicks = dict(clicks_in(library, played, progress))
    clicks["in_start"] = clicks["in_start"] | (clicks["t_ms"] < 1000 * _GAMBLING * found.form.usual_s)
    guessed, firsts = headings.columns_of(clicks)["needless_guesses"][0], (clicks["click"] == 0).nonzero()[0]
    counts, risks = (np.add.reduceat(np.where(guessed, value, 0), firsts) for value in (1, clicks["risk"]))
    boards = selection.values(played, "bbbv_solved") / selection.values(played, "bbbv")
    risk, cleared = means(np.column_stack([risks, boards])).T
    if (lost := _estimate(-np.expm1(-risk / cleared))).low < _LEAST_WINS_LOST:
        return None
    return Advice(
        figure="needless_guesses",
        others=found.profile.others,
        yours=float(counts.sum() / boards.sum()),
        theirs=None,
        wins_lost=replace(lost, high=min(lost.high, 1)),
        cases=int(counts.sum()),
        games=int(np.count_nonzero(counts)),
        moment=example(clicks, played["id"].tolist(), "needless_guesses"),
    )
