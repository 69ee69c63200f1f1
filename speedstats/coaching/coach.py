"""The few things that cost a player most, from the latest stored replays of one level."""

from collections.abc import Iterator
from dataclasses import replace
from numbers import Integral

import pandas as pd

from speedstats.career import selection
from speedstats.coaching.advice import Advice, Coaching
from speedstats.coaching.cache import stored
from speedstats.coaching.guesses import needless_guesses
from speedstats.coaching.pace import HABITS, PATTERNS, Pace, habit, hesitation
from speedstats.coaching.pairs import missed_one_fives
from speedstats.coaching.sample import FEW_GAMES, Cost, Sample, in_stretches
from speedstats.coaching.steps import PLAYS
from speedstats.errors import UsageError
from speedstats.game.levels import parse_level
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.importing import OnProgress

_LEAST_SHARE_OF_TIME = 0.005
_MOST_WINS = 0.5


def coach(
    library: Library | None = None,
    level: str | None = None,
    *,
    runs: pd.DataFrame | None = None,
    games: int = 200,
    top: int = 5,
    progress: OnProgress | None = None,
) -> Coaching:
    """The `top` costs in time, and needless guesses, in the latest `games` replays of a level.

    The level is by default the main one. `runs` narrows the choice, as `library.runs(style="NF")` does.
    """
    library = Library() if library is None else library
    if not isinstance(library, Library):
        cause = message("{kind} is not a library", kind=type(library).__name__)
        raise UsageError(cause, message("give a Library, and a table as runs="))
    if not all(isinstance(count, Integral) and count > 0 for count in (games, top)):
        raise UsageError(message("games and top must be whole numbers"), message("give 1 or more"))
    runs = selection.own(library.runs(mine=True) if runs is None else runs)
    if not {"replay", "game_mode", "bbbv_solved", "play_style"} <= set(runs.columns):
        raise UsageError(
            message("this table of games does not have all its columns"),
            message("give whole rows of Library.runs()"),
        )
    # On a known or assisted board, moves do not show what the player can read.
    runs = runs[runs["replay"].notna() & runs["game_mode"].isin(["standard", "no_guess"])]
    level = parse_level(level) if level else selection.main_level(runs)
    rows = selection.records(selection.in_order(selection.on_level(runs, level)).tail(games))
    wins = sum(row["result"] == "won" for row in rows)
    flagless = sum(row["play_style"] == "NF" for row in rows)
    if not rows:
        return Coaching(level, len(rows), wins, flagless, None, [])
    plays = list(stored(PLAYS, library, rows, progress))
    sample = Sample(plays)
    advice = _ranked(sample, sample, top)
    if rough := not advice and len(rows) < FEW_GAMES:
        advice = _ranked(Sample(list(in_stretches(plays)), rough=True), Sample(plays, rough=True), top)
    return Coaching(level, len(rows), wins, flagless, sample.board_s, advice, rough)


def costs(sample: Sample) -> list[Cost]:
    """What each habit costs in time."""
    pace = Pace(sample)
    pauses, hand = [hesitation(pace, one) for one in PATTERNS], [habit(pace, one) for one in HABITS]
    return [*pauses, *hand, missed_one_fives(sample)]


def _timed(sample: Sample) -> Iterator[Advice]:
    for cost in costs(sample):
        if cost_s := sample.sure(cost.draws, cost.cases):
            measured, moment = cost.evidence()
            yield Advice(
                topic=cost.topic,
                pattern=cost.pattern,
                cost_s=cost_s,
                cases=int(cost.cases.sum()),
                games=sample.games_with(cost.cases),
                measured=measured,
                moment=moment,
            )


def _ranked(sample: Sample, whole_games: Sample, top: int) -> list[Advice]:
    def cost_s(one: Advice) -> float:
        return one.cost_s.value if one.cost_s else 0

    if not sample.steps:
        return []
    found = sorted(_timed(sample), key=cost_s, reverse=True)
    advice = [one for one in found[:top] if cost_s(one) >= _LEAST_SHARE_OF_TIME * sample.board_s]
    # Wins and seconds have no rate of exchange, so guesses lead only when they surely cost most wins.
    if (guesses := needless_guesses(whole_games)) and guesses.wins_lost:
        advice.insert(0 if guesses.wins_lost.low > _MOST_WINS else len(advice), guesses)
    return [replace(one, rough=sample.rough) for one in advice]
