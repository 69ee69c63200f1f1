"""A player's latest wins beside players of their speed, a goal, a rival or their own earlier wins."""

from collections.abc import Sequence
from dataclasses import replace
from numbers import Real
from statistics import mode

import numpy as np
import pandas as pd

from speedstats.career import selection
from speedstats.career.cache import check_counts, library_of, replayed
from speedstats.coaching.advice import Strength
from speedstats.coaching.factors import Theirs, factor_costs, of_field, of_player, time_of
from speedstats.coaching.measures import Measures
from speedstats.coaching.profile_result import Others, Profile
from speedstats.coaching.steps import Play, stored_plays
from speedstats.coaching.thresholds import LEAST_WINS
from speedstats.coaching.yardstick import Yardstick, shipped
from speedstats.errors import UsageError, quoted
from speedstats.filters import Day, period
from speedstats.game.levels import parse_level
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.queries import matching_names
from speedstats.library.schema import Row
from speedstats.workers import OnProgress

_COLUMNS = ("clicks", "clicks_effective", "right_effective", "path_px", "width", "height", "mines")
_LONGEST_GOAL_S = 100_000


def profile(
    library: Library | None = None,
    level: str | None = None,
    *,
    runs: pd.DataFrame | None = None,
    games: int = 200,
    goal_s: float | None = None,
    rival: str | None = None,
    split: Day = None,
    progress: OnProgress | None = None,
) -> Profile:
    """What moves, rhythm and pauses cost or gain in the latest `games` replayed wins of a level and style.

    They are set beside players of the same speed, or else beside one of these: players whose usual time is
    `goal_s`, the `rival` of that name in the library, or the player's own wins before the date `split`.
    """
    library, others = library_of(library), _others(goal_s, rival, split)
    check_counts(games=games)
    wins = _wins(replayed(library, runs, *_COLUMNS))
    compared = wins.iloc[:0]
    if rival:
        others = replace(others, rival=_rival_named(library, rival))
        theirs = library.runs(player=others.rival)
        if theirs["rival"].any():  # the user may have the same name
            theirs = theirs[theirs["rival"]]
        compared = _wins(replayed(library, theirs))
        wins = wins[~wins["id"].isin(compared["id"])]
    elif split:
        start = period(split)[0]
        compared, wins = wins[wins["started_at"] < start], wins[wins["started_at"] >= start]
    level = parse_level(level) if level else _main_level(wins, others)
    wins = selection.on_level(wins, level)

    def measured(chosen: pd.DataFrame, style: str | None = None) -> tuple[Measures, str | None]:
        chosen = selection.in_order(chosen)
        if (chosen["play_style"] == style).sum() < LEAST_WINS:
            style = next(iter(chosen["play_style"].tail(games).mode()), None)
        rows = selection.records(chosen[chosen["play_style"] == style].tail(games))
        return Measures(stored_plays(library, rows, progress)), style

    mine, style = measured(wins)
    found = Profile(level, style, mine.size, mine.game_s if mine.size else None, others)
    if mine.size < LEAST_WINS:
        return replace(found, why_none="few_wins")
    if not rival and not split:
        return beside_field(found, mine, shipped())
    same_size = selection.size_labels(compared) == selection.size_labels(wins).iloc[0]
    return _beside_player(found, mine, *measured(compared[same_size], style))


def beside_field(found: Profile, mine: Measures, yardstick: Yardstick) -> Profile:
    if not (field := yardstick.field(found.level, found.style)):
        return replace(found, why_none="no_field")
    goal_s = found.others.goal_s
    pace = field.usual_pace(np.log(goal_s) - mine.log_bbbv if goal_s else mine.pace, mine.log_bbbv)
    others = replace(
        found.others,
        style=found.style,
        players=field.players,
        credit=yardstick.credit,
        outside=field.outside(pace[0]),
    )
    return _compared(replace(found, others=others), mine, of_field(field, pace, mine.log_bbbv), yardstick)


def best_factor(plays: Sequence[tuple[Row, Play]], yardstick: Yardstick) -> Strength | None:
    """The factor that gains most in the wins among one level's games, for a player with no strong habit."""
    wins = [(row, play) for row, play in plays if row["result"] == "won" and row.keys() >= set(_COLUMNS)]
    if not wins:
        return None
    level, style = mode((row["level"], row["play_style"]) for row, _ in wins)
    mine = Measures([(row, play) for row, play in wins if row["play_style"] == style])
    if mine.size < LEAST_WINS:
        return None
    found = beside_field(Profile(level, style, mine.size, mine.game_s, Others("field")), mine, yardstick)
    gains = [Strength(one.factor, None, one.cost_s) for one in found.factors if one.cost_s.value < 0]
    return gains[-1] if gains else None


def _beside_player(found: Profile, mine: Measures, other: Measures, style: str | None) -> Profile:
    found = replace(found, others=replace(found.others, style=style, wins=other.size))
    if other.size < LEAST_WINS:
        return replace(found, why_none="few_of_theirs")
    theirs = of_player(other, mine.log_bbbv, shipped().field(found.level, style))
    return _compared(found, mine, theirs, shipped())


def _compared(found: Profile, mine: Measures, theirs: Theirs, yardstick: Yardstick) -> Profile:
    # On a level with no field, Intermediate's says how large a difference is.
    field = yardstick.field(found.level, found.style) or yardstick.field("intermediate", found.style)
    spreads = {name: line.spread for name, line in field.figures.items()} if field else {}
    others = replace(found.others, game_s=time_of(theirs, mine))
    return replace(found, others=others, factors=factor_costs(mine, theirs, spreads))


def _others(goal_s: float | None, rival: str | None, split: Day) -> Others:
    if (goal_s is not None) + bool(rival) + bool(split) > 1:
        cause = message("a profile makes one comparison at a time")
        raise UsageError(cause, message("give only one of a goal, a rival and a date"))
    if goal_s is None:
        return Others(
            "rival" if rival else "earlier" if split else "field", split=str(split) if split else None
        )
    if not isinstance(goal_s, Real) or not 0 < goal_s < _LONGEST_GOAL_S:
        cause = message("{text} cannot be a goal", text=quoted(goal_s))
        raise UsageError(cause, message("give a time in seconds, such as 59.9"))
    return Others("goal", goal_s=float(goal_s))


def _wins(runs: pd.DataFrame) -> pd.DataFrame:
    return runs[runs["result"] == "won"]


def _main_level(wins: pd.DataFrame, others: Others) -> str | None:
    """The main one of the levels that can have a profile, if any can."""
    enough = wins.groupby(["level", "play_style"])["id"].transform("size") >= LEAST_WINS
    if others.whom in ("field", "goal"):
        enough &= wins["level"].isin([field.level for field in shipped().fields])
    return selection.main_level(wins[enough]) or selection.main_level(wins)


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
