"""Choosing the positions to retry: where a game was lost avoidably, stood still, or took a needless risk."""

import random
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice, zip_longest

from speedstats.analysis import Analysis
from speedstats.analysis.headings import PATTERNS
from speedstats.analysis.judging import Move, aimed_at
from speedstats.analysis.pauses import LEAST_PAUSE_MS
from speedstats.analysis.review import Review
from speedstats.coaching.drills.memory import Card
from speedstats.coaching.drills.positions import NEARLY, DrillPosition, pose
from speedstats.coaching.drills.reviews import stored_reviews
from speedstats.game.engine import Replay, play, replay
from speedstats.library import Library
from speedstats.library.practice import Spot
from speedstats.library.schema import Row
from speedstats.solver.knowledge import PLAIN
from speedstats.workers import OnProgress

KINDS = ("losses", "hesitations", "guesses")

_LATEST_GAMES = 500  # what a player missed years ago is not what they miss now
_REVIEWED_AT_ONCE = 10
_PAUSES_LOOKED_AT = 10
_MOST_PAUSE_MS = 30_000  # past that, the player was away
_MISTAKES = ("misread", "slip", "wrong_flag", "needless_guess")


@dataclass(frozen=True)
class Drill:
    position: DrillPosition
    spot: Spot
    """Its cause is `pause`, `lucky` for a needless guess that came off, `poor_guess`, or a mistake."""
    original_ms: int
    """How long the move took in the game."""


def choose(
    library: Library,
    rows: list[Row],
    kind: str | None,
    count: int,
    rng: random.Random,
    progress: OnProgress | None = None,
) -> list[Drill]:
    """Up to `count` drills from the latest of these games. With no kind, losses and pauses take turns.

    `progress` is told how many games were looked at, and how many there are. Most searches end early.
    A kind that is a pattern gives the pauses at it.
    """
    losses = [row for row in rows if row["result"] == "lost"]
    games = {
        name: (losses if name == "losses" else rows)[-_LATEST_GAMES:]
        for name in ([kind] if kind else ["losses", "hesitations"])
    }
    total = sum(map(len, games.values()))
    done = iter(range(1, total + 1))

    def looked() -> None:
        if progress:
            progress(next(done), total)

    sources = [_drills(library, some, name, rng, looked) for name, some in games.items()]
    found = filter(None, chain.from_iterable(zip_longest(*sources)))
    return list(islice(found, count))


def _drills(
    library: Library, rows: list[Row], kind: str, rng: random.Random, looked: Callable[[], None]
) -> Iterator[Drill]:
    pattern = kind if kind in PATTERNS else None
    pick = {"losses": from_loss, "guesses": from_guess}.get(kind, partial(from_hesitation, pattern=pattern))
    rng.shuffle(rows)
    for start in range(0, len(rows), _REVIEWED_AT_ONCE):
        for row, moves in stored_reviews(library, rows[start : start + _REVIEWED_AT_ONCE]):
            looked()
            if not _may_have_one(moves, kind, pattern):
                continue
            review = Review(Analysis(library.read(row["id"])), moves)
            if drill := pick(review, row["id"], rng):
                yield drill


def _avoidable(move: Move) -> bool:
    """An opening click or an early guess is no mistake, and nor is a forced one on about the best cell."""
    if move.counts_as == "forced_guess":
        return (move.risk or 0) > (move.least_risk or 0) + NEARLY
    return move.counts_as in ("blunder", "needless_guess")


def _took_thought(move: Move, pattern: str | None) -> bool:
    """A pause before a plain move is a search for the place, which an outline would give away."""
    if pattern:
        return (move.verdict, move.pattern) == ("safe", pattern)
    return move.counts_as == "forced_guess" or (move.verdict == "safe" and move.pattern not in PLAIN)


def _may_have_one(moves: list[Move], kind: str, pattern: str | None) -> bool:
    """The stored moves rule out most games, whose replays then need no reading."""
    if kind in ("losses", "guesses"):
        return any(map(_avoidable, moves[-1:]) if kind == "losses" else map(_guessed_needlessly, moves))
    starts = [0, *(move.t_ms for move in moves)]
    waits = zip(starts, moves, strict=False)
    return any(move.t_ms - start >= LEAST_PAUSE_MS and _took_thought(move, pattern) for start, move in waits)


def _guessed_needlessly(move: Move) -> bool:
    return move.counts_as == "needless_guess"


def from_loss(review: Review, run_id: str, rng: random.Random) -> Drill | None:
    """The position before the fatal move, if there was a better one."""
    if not review.moves or not (loss := review.loss) or not _avoidable(move := review.moves[-1]):
        return None
    cause = loss.cause if loss.cause in _MISTAKES else "poor_guess"
    return _before(review.game.replay, move, cause, run_id, rng)


def from_guess(review: Review, run_id: str, rng: random.Random) -> Drill | None:
    """The position before the last needless guess, whether it came off or not."""
    if not (guesses := list(filter(_guessed_needlessly, review.moves))):
        return None
    is_fatal = review.game.result == "lost" and guesses[-1] is review.moves[-1]
    return _before(review.game.replay, guesses[-1], "needless_guess" if is_fatal else "lucky", run_id, rng)


def from_hesitation(
    review: Review, run_id: str, rng: random.Random, pattern: str | None = None
) -> Drill | None:
    """The position of the longest pause before this pattern, or else before any or a forced guess."""
    survived, played = review.moves[: -1 if review.game.result == "lost" else None], review.game.replay
    for pause in review.pauses(_PAUSES_LOOKED_AT):
        move = next((move for move in survived if move.t_ms >= pause.t_ms + pause.duration_ms), None)
        if not (move and _took_thought(move, pattern) and pause.duration_ms <= _MOST_PAUSE_MS):
            continue
        spot = Spot(
            run_id, played.clicks[move.click].event, pause.t_ms, "pause", move.risk, pause.duration_ms
        )
        if drill := _drill(played, spot, rng):
            return drill
    return None


def again(library: Library, card: Card, rng: random.Random) -> Drill | None:
    """A position that comes back, lying neither as in its game nor as it did last time."""
    return _drill(replay(library.read(card.spot.run_id)), card.spot, rng, unlike=(0, card.turn))


def _before(played: Replay, move: Move, cause: str, run_id: str, rng: random.Random) -> Drill | None:
    before = max(index for index in range(move.click) if played.clicks[index].opened)
    spot = Spot(run_id, played.clicks[move.click].event, played.click_ms[before], cause, move.risk)
    return _drill(played, spot, rng)


def _drill(played: Replay, spot: Spot, rng: random.Random, unlike: Collection[int] = ()) -> Drill | None:
    click = next((click for click in played.clicks if click.event == spot.event and click.opened), None)
    if click is None:
        return None
    # The open cells that the move was judged on, with the flags that stood when the clock began.
    board, game, earlier = played.run.board, play(played.run, click.event), played.game_at(spot.t_ms)
    cells = range(len(board.layout))
    opened, flags = set(filter(game.is_open, cells)), set(filter(earlier.is_flagged, cells))
    position = pose(board, opened, flags, aimed_at(board, click), rng, unlike)
    return Drill(position, spot, int(played.clock_ms([click.event])[0]) - spot.t_ms) if position else None
