"""The few things that cost a player most beside players of their speed, from their latest replays."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import pandas as pd

from speedstats.career import selection
from speedstats.career.cache import check_counts, library_of, replayed
from speedstats.coaching.advice import Advice, Coaching, Strength
from speedstats.coaching.excess import Peers
from speedstats.coaching.guesses import needless_guesses
from speedstats.coaching.pace import HABITS, PATTERNS, Pace, habit, hesitation
from speedstats.coaching.pairs import missed_one_fives
from speedstats.coaching.profile import best_factor
from speedstats.coaching.sample import LEAST_SHARE_OF_TIME, Cost, Sample, in_stretches
from speedstats.coaching.steps import Play, stored_plays
from speedstats.coaching.thresholds import FEW_GAMES
from speedstats.coaching.yardstick import Yardstick, shipped
from speedstats.game.levels import parse_level
from speedstats.library import Library
from speedstats.library.schema import Row
from speedstats.workers import OnProgress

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
    """The `top` costs beyond the field's, and needless guesses, in the latest `games` replays of a level.

    The level is by default the main one. `runs` narrows the choice, as `library.runs(style="NF")` does.
    """
    library = library_of(library)
    check_counts(games=games, top=top)
    runs = replayed(library, runs)
    level = parse_level(level) if level else selection.main_level(runs)
    rows = selection.records(selection.in_order(selection.on_level(runs, level)).tail(games))
    return advise(level, stored_plays(library, rows, progress), shipped(), top)


def advise(
    level: str | None, plays: Sequence[tuple[Row, Play]], yardstick: Yardstick, top: int = 5
) -> Coaching:
    wins = sum(row["result"] == "won" for row, _ in plays)
    flagless = sum(row["play_style"] == "NF" for row, _ in plays)
    if not plays:
        return Coaching(level, 0, 0, 0, None, [])
    peers = Peers(sample := Sample(plays), yardstick)
    advice, strength = _ranked(peers, sample, top)
    # With few games, a habit that is sure and ordinary must not hide one that sets the player apart.
    if rough := len(plays) < FEW_GAMES and not any(map(_stands_out, advice)):
        stretches = Peers(Sample(list(in_stretches(plays)), rough=True), yardstick)
        advice, strength = _ranked(stretches, Sample(plays, rough=True), top)
    strength = strength or best_factor(plays, yardstick)
    return Coaching(
        level, len(plays), wins, flagless, sample.board_s, advice, rough, strength, peers.compared
    )


def costs(sample: Sample) -> list[Cost]:
    """What each habit costs in time."""
    pace = Pace(sample)
    pauses, hand = [hesitation(pace, one) for one in PATTERNS], [habit(pace, one) for one in HABITS]
    return [*pauses, *hand, missed_one_fives(sample)]


def _stands_out(advice: Advice) -> bool:
    return advice.excess_s is None or advice.excess_s.value > 0


def _timed(peers: Peers, found: Iterable[Cost]) -> Iterator[Advice]:
    sample = peers.sample
    for cost in found:
        cost_s = sample.sure(cost.draws, cost.cases)
        if cost_s and cost_s.value >= LEAST_SHARE_OF_TIME * sample.board_s:
            (measured, moment), (field_s, excess_s) = cost.evidence(), peers.beside(cost)
            yield Advice(
                topic=cost.topic,
                pattern=cost.pattern,
                cost_s=cost_s,
                cases=int(cost.cases.sum()),
                games=sample.games_with(cost.cases),
                measured=measured,
                moment=moment,
                field_s=field_s,
                excess_s=excess_s,
            )


def _ranked(peers: Peers, whole_games: Sample, top: int) -> tuple[list[Advice], Strength | None]:
    def seconds(one: Advice) -> float:
        estimate = one.excess_s or one.cost_s
        return estimate.value if estimate else 0

    if not (sample := peers.sample).steps:
        return [], None
    found = costs(sample)
    if strength := peers.strength(found):
        found = [cost for cost in found if (cost.topic, cost.pattern) != (strength.topic, strength.pattern)]
    advice = sorted(_timed(peers, found), key=seconds, reverse=True)[:top]
    # Wins and seconds have no rate of exchange, so guesses lead only when they surely cost most wins.
    if (guesses := needless_guesses(whole_games)) and guesses.wins_lost:
        advice.insert(0 if guesses.wins_lost.low > _MOST_WINS else len(advice), guesses)
    return [replace(one, rough=sample.rough) for one in advice], strength
