"""A player's latest wins beside another side, factor by factor."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from speedstats.analysis import headings
from speedstats.analysis.headings import HEADINGS, ClickArrays, Difference, Sums
from speedstats.career import selection
from speedstats.career.intervals import Estimate, t_quantile
from speedstats.career.replays import check_counts, library_of
from speedstats.coaching.results import FactorCost, Habit, Others, Profile
from speedstats.coaching.wins import LEAST_WINS, Form, clicks_in, error_of, form_of, means, sums_in
from speedstats.coaching.yardstick import Field, Yardstick, shipped
from speedstats.errors import UsageError, one_of, quoted
from speedstats.filters import Day, period
from speedstats.game.levels import CUSTOM, parse_level
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.queries import matching_names
from speedstats.replay.account_text import SHARES
from speedstats.workers import OnProgress

Beside = Literal["field", "best"] | None

_FASTER, _BEST_SHARE, _LEAST_BEST = 0.9, 0.1, 3
_LONGEST_GOAL_S = 100_000


class Side(NamedTuple):
    others: Others
    means: Sums
    """As `wins.means` gives them, on the player's boards."""
    own: Sums
    """Their usual game, on their own boards."""
    errors: Mapping[str, float] = {}
    """Those of the field's lines."""
    boards: Difference | None = None


@dataclass(frozen=True)
class Compared:
    """A profile, and what the coach needs to go below it."""

    profile: Profile
    form: Form
    clicks: ClickArrays
    games: Sums
    """Each win as it was played."""
    mine: Sums
    theirs: Sums


def profile(
    library: Library | None = None,
    level: str | None = None,
    *,
    runs: pd.DataFrame | None = None,
    games: int = 200,
    goal_s: float | None = None,
    rival: str | None = None,
    split: Day = None,
    beside: Beside = None,
    progress: OnProgress | None = None,
) -> Profile:
    """Where your usual time goes, from the latest `games` replayed wins of a level and style.

    It is set beside players who are 10% faster, or else beside one of these: players whose usual time is
    `goal_s`, the `rival` of that name, your wins just before the date `split`, or with `beside`, the
    `"field"` at your own speed or your own `"best"` tenth.
    """
    library, others = library_of(library), others_of(goal_s, rival, split, beside)
    found = compared(
        library, level, library.runs(mine=True) if runs is None else runs, games, others, progress
    )
    return found.profile if isinstance(found, Compared) else found


def compared(
    library: Library,
    level: str | None,
    runs: pd.DataFrame,
    games: int,
    others: Others,
    progress: OnProgress | None = None,
    yardstick: Yardstick | None = None,
) -> Compared | Profile:
    """A profile alone says why there is no comparison."""
    check_counts(games=games)
    runs, their_runs, yardstick = selection.own(runs), None, yardstick or shipped()
    if others.rival:
        others = replace(others, rival=_rival_named(library, others.rival))
        their_runs = library.runs(player=others.rival)
        if their_runs["rival"].any():  # the user may have the same name
            their_runs = their_runs[their_runs["rival"]]
        runs = runs[~runs["id"].isin(their_runs["id"])]
    elif others.split:
        start = period(others.split)[0]
        their_runs, runs = runs[runs["started_at"] < start], runs[runs["started_at"] >= start]
    if not (form := form_of(library, runs, level, games)):
        return Profile(level and parse_level(level), None, 0, None, others, why_none="few_wins")
    found = Profile(
        form.level, form.style, len(form.wins), form.usual_s, others, in_place_of=form.in_place_of
    )
    field = yardstick.field(form.level, form.style)
    played = headings.sums_of(clicks := clicks_in(library, form.wins, progress))
    alike = headings.on_boards(played, selection.values(form.wins, "bbbv"), form.bbbv)
    mine, has_best = _stated(alike, form.usual_s), found.wins >= LEAST_WINS
    is_beyond = field and field.outside(_FASTER * form.usual_s, form.bbbv) == "faster"
    if their_runs is not None:
        count = max(found.wins, LEAST_WINS) if others.split else games
        if not (theirs := _player(library, their_runs, count, form, others, progress)):
            return replace(found, why_none="few_of_theirs")
    elif has_best and (others.whom == "best" or (others.whom == "faster" and (is_beyond or not field))):
        theirs = _best(alike, form, Others("best", outside="faster" if is_beyond else None))
    elif field and others.whom != "best":
        theirs = _field(field, form, replace(others, credit=yardstick.credit))
        mine = headings.in_time(mine, form.usual_s)  # the gap is given, so only the shares are in doubt
    else:
        return replace(found, why_none="no_field" if others.whom in ("goal", "field") else "few_wins")
    spreads = {name: form.usual_s * share for name, share in field.spreads.items()} if field else {}
    shares = {
        name: (float(headings.seconds(mine[0], *columns)), float(headings.seconds(theirs.own, *columns)))
        for name, columns in SHARES.items()
    }
    found = replace(found, others=theirs.others, factors=_costs(mine, theirs, spreads), shares_s=shares)
    return Compared(found, form, clicks, played, mine, theirs.means[0])


def _player(
    library: Library, runs: pd.DataFrame, games: int, form: Form, others: Others, progress: OnProgress | None
) -> Side | None:
    if form.level == CUSTOM:
        runs = runs[selection.size_labels(runs) == selection.size_labels(form.wins).iloc[0]]
    other = form_of(library, runs, form.level, games, form.style)
    if not other or len(other.wins) < LEAST_WINS:
        return None
    own = _stated(sums_in(library, other.wins, other.bbbv, progress), other.usual_s)
    alike = headings.on_boards(own, other.bbbv, form.bbbv)
    boards = Difference("boards", float(headings.seconds(alike[0])) - other.usual_s, form.bbbv, other.bbbv)
    others = replace(others, style=other.style, wins=len(other.wins), game_s=other.usual_s)
    return Side(others, alike, own[0], boards=boards if form.bbbv != other.bbbv else None)


def _best(games: Sums, form: Form, others: Others) -> Side:
    """The fastest for their 3BV, so that easy boards do not choose them."""
    times = headings.seconds(games)
    best = np.sort(times.argsort()[: max(round(_BEST_SHARE * len(games)), _LEAST_BEST)])
    time_s = round(form.usual_s * float(times[best].mean() / times.mean()), 2)
    stated = _stated(games[best], time_s)
    return Side(replace(others, style=form.style, wins=len(best), game_s=time_s), stated, stated[0])


def _field(field: Field, form: Form, others: Others) -> Side:
    time_s = others.goal_s or form.usual_s * (_FASTER if others.whom == "faster" else 1)
    outside = field.outside(time_s, form.bbbv)
    if others.whom == "faster":  # a beginner is shown real players
        time_s = round(min(time_s, field.times_s(form.bbbv)[1]), 2)
    game, errors = field.at(time_s, form.bbbv)
    others = replace(others, style=form.style, game_s=time_s, outside=outside, players=field.players)
    return Side(others, game[None], game, errors)


def _stated(games: Sums, usual_s: float) -> Sums:
    """The replays give the shares, and the usual time the whole."""
    found = means(games)
    times = headings.seconds(found)
    return headings.in_time(found, times * usual_s / times[0])


def errors_of(mine: Sums, theirs: Sums) -> dict[str, float]:
    """Of each heading's difference."""
    ours, others = headings.differences(mine, theirs[0]), headings.differences(mine[0], theirs)
    wins = max(len(mine) - 1, 1)

    def least(name: str) -> float:
        """Few games hardly show how much games differ, so each case is taken to vary by its own cost."""
        columns = HEADINGS[name].columns
        cases = max(wins * float(headings.cases(mine[0], *columns)), 1)
        return float(headings.seconds(mine[0], *columns)) / math.sqrt(cases) if wins < LEAST_WINS else 0

    return {name: math.hypot(max(error_of(ours[name]), least(name)), error_of(others[name])) for name in ours}


def _costs(mine: Sums, theirs: Side, spreads: Mapping[str, float]) -> list[FactorCost]:
    errors = {
        name: math.hypot(e, theirs.errors.get(name, 0)) for name, e in errors_of(mine, theirs.means).items()
    }
    reach = t_quantile(max(len(mine) - 2, LEAST_WINS - 1))

    def cost(one: Difference) -> Estimate:
        return Estimate(*(one.gap_s + side * reach * errors.get(one.heading, 0) for side in (0, -1, 1)))

    def habit(one: Difference) -> Habit:
        spread = spreads.get(one.heading)
        return Habit(one.heading, cost(one), one.a, one.b, one.gap_s / spread if spread else None)

    return [
        FactorCost(one.heading, cost(one), one.a, one.b, list(map(habit, one.parts)))
        for one in headings.tree(mine[0], theirs.means[0], theirs.boards)
    ]


def others_of(
    goal_s: float | None = None, rival: str | None = None, split: Day = None, beside: Beside = None
) -> Others:
    if (goal_s is not None) + bool(rival) + bool(split) + bool(beside) > 1:
        cause = message("a profile makes one comparison at a time")
        raise UsageError(cause, message("choose only one other side"))
    if beside not in (None, "field", "best"):
        cause = message("{text} is not a side to compare with", text=quoted(beside))
        raise UsageError(cause, one_of(("field", "best")))
    if goal_s is None:
        whom = "rival" if rival else "earlier" if split else beside or "faster"
        return Others(
            whom, rival=rival or None, split=str(split).removesuffix(" 00:00:00") if split else None
        )
    if not isinstance(goal_s, Real) or not 0 < goal_s < _LONGEST_GOAL_S:
        cause = message("{text} cannot be a goal", text=quoted(goal_s))
        raise UsageError(cause, message("give a time in seconds, such as 59.9"))
    return Others("goal", goal_s=float(goal_s))


def _rival_named(library: Library, text: str) -> str:
    found = matching_names(library.runs()["player"].dropna().unique().tolist(), str(text))
    if len(found) == 1:
        return found[0]
    cause = (
        message("{name} fits more than one player", name=quoted(text))
        if found
        else message("your library has no player called {name}", name=quoted(text))
    )
    raise UsageError(cause, message("give one name from the list of players").settled_by("players"))
