"""The few things that cost a player most, from the latest stored replays of one level."""

from numbers import Integral

import pandas as pd

from speedstats.analysis.summary import counted
from speedstats.career import selection
from speedstats.coaching.advice import Advice, Coaching
from speedstats.coaching.cache import stored
from speedstats.coaching.guesses import needless_guesses
from speedstats.coaching.pace import Pace, habits, hesitations
from speedstats.coaching.pairs import missed_one_fives
from speedstats.coaching.sample import LEAST_GAMES, Sample
from speedstats.coaching.steps import PLAYS
from speedstats.errors import UsageError
from speedstats.game.levels import level_title, parse_level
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
        raise UsageError(f"{type(library).__name__} is not a library", "give a Library, and a table as runs=")
    if not all(isinstance(count, Integral) and count > 0 for count in (games, top)):
        raise UsageError("games and top count things", "give whole numbers from 1 up")
    runs = selection.own(library.runs(mine=True) if runs is None else runs)
    if not {"replay", "game_mode", "bbbv_solved", "play_style"} <= set(runs.columns):
        raise UsageError("this table of runs lacks columns", "give whole rows of Library.runs()")
    # On a known or assisted board, moves do not show what the player can read.
    runs = runs[runs["replay"].notna() & runs["game_mode"].isin(["standard", "no_guess"])]
    level = parse_level(level) if level else selection.main_level(runs)
    rows = selection.records(selection.in_order(selection.on_level(runs, level)).tail(games))
    replays = counted(len(rows), f"{level_title(level)} replay" if level else "replay")
    if len(rows) < LEAST_GAMES:
        why = f"Too little to coach from: {replays} of ordinary play, and it takes {LEAST_GAMES}."
        return Coaching(level, len(rows), f"{why} A history row has no moves to review.", [])
    sample = Sample(list(stored(PLAYS, library, rows, progress)))
    advice = _ranked(sample, top) if sample.steps else []
    wins, flagless = (sum(row[k] == v for row in rows) for k, v in (("result", "won"), ("play_style", "NF")))
    summary = f"From your latest {replays} ({wins:,} won, {flagless:,} without flags). " + (
        f"Costs are estimates for a whole game of about {sample.board_s:.1f} s, with 95% intervals."
        if advice
        else "No cost stands out from chance in these games."
    )
    return Coaching(level, len(rows), summary, advice)


def _ranked(sample: Sample, top: int) -> list[Advice]:
    def cost_s(one: Advice) -> float:
        return one.cost_s.value if one.cost_s else 0

    pace = Pace(sample)
    found = sorted([*hesitations(pace), *habits(pace), *missed_one_fives(sample)], key=cost_s, reverse=True)
    advice = [one for one in found[:top] if cost_s(one) >= _LEAST_SHARE_OF_TIME * sample.board_s]
    # Wins and seconds have no rate of exchange, so guesses lead only when they surely cost most wins.
    if (guesses := needless_guesses(sample)) and guesses.wins_lost:
        advice.insert(0 if guesses.wins_lost.low > _MOST_WINS else len(advice), guesses)
    return advice
