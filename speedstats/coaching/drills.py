"""Choosing the positions to retry: where a game was lost avoidably, or stood still."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from speedstats.analysis import Analysis
from speedstats.analysis.judging import Move, aimed_at
from speedstats.analysis.reviewing import Review
from speedstats.coaching.drills_position import NEARLY, Position, pose
from speedstats.coaching.reviews import stored_reviews
from speedstats.game.playback import play
from speedstats.library import Library
from speedstats.library.importing import OnProgress
from speedstats.library.schema import Row
from speedstats.solver.knowledge import PLAIN

KINDS = ("losses", "hesitations")

_LATEST_GAMES = 500  # what a player missed years ago is not what they miss now
_REVIEWED_AT_ONCE = 10
_PAUSES_LOOKED_AT = 10
_LEAST_PAUSE_MS, _MOST_PAUSE_MS = 500, 30_000  # past that, the player was away
_MISTAKES = ("misread", "slip", "wrong_flag", "needless_guess")


@dataclass(frozen=True)
class Drill:
    position: Position
    cause: str
    """`misread`, `slip`, `wrong_flag`, `needless_guess` or `poor_guess` for a loss, or else `pause`."""
    risk: float | None
    """Of the move that was made in the game."""
    original_ms: int
    """How long the move took in the game."""
    run_id: str
    t_ms: int
    """When the position stood, on the game's clock."""
    pause_ms: int | None = None


def choose(
    library: Library,
    rows: list[Row],
    kind: str | None,
    count: int,
    rng: random.Random,
    progress: OnProgress | None = None,
) -> list[Drill]:
    """Up to `count` drills from the latest of these games. With no kind, the two take turns.

    `progress` is told how many games were looked at, and how many there are. Most searches end early.
    """
    losses = [row for row in rows if row["result"] == "lost"]
    games = {
        name: (losses if name == "losses" else rows)[-_LATEST_GAMES:]
        for name in KINDS
        if kind in (name, None)
    }
    total = sum(map(len, games.values()))
    done = iter(range(1, total + 1))

    def looked(*_counts: int) -> None:
        if progress:
            progress(next(done), total)

    sources = [_drills(library, some, name, rng, looked) for name, some in games.items()]
    found = filter(None, chain.from_iterable(zip_longest(*sources)))
    return list(islice(found, count))


def _drills(
    library: Library, rows: list[Row], kind: str, rng: random.Random, looked: OnProgress
) -> Iterator[Drill]:
    rng.shuffle(rows)
    for start in range(0, len(rows), _REVIEWED_AT_ONCE):
        for row, moves in list(stored_reviews(library, rows[start : start + _REVIEWED_AT_ONCE], looked)):
            if not (any(map(_avoidable, moves[-1:])) if kind == "losses" else _may_have_paused(moves)):
                continue
            review = Review(Analysis(library.read(row["id"])), moves)
            if drill := (from_loss if kind == "losses" else from_hesitation)(review, row["id"], rng):
                yield drill


def _avoidable(move: Move) -> bool:
    """An opening click or an early guess is no mistake, and nor is a forced one on about the best cell."""
    if move.counts_as == "forced_guess":
        return (move.risk or 0) > (move.least_risk or 0) + NEARLY
    return move.counts_as in ("blunder", "needless_guess")


def _took_thought(move: Move) -> bool:
    """A pause before a plain move is a search for the place, which an outline would give away."""
    return move.counts_as == "forced_guess" or (move.verdict == "safe" and move.pattern not in PLAIN)


def _may_have_paused(moves: list[Move]) -> bool:
    """The cached moves rule out most games, whose replays then need no reading."""
    starts = [0, *(move.t_ms for move in moves)]
    waits = zip(starts, moves, strict=False)
    return any(move.t_ms - start >= _LEAST_PAUSE_MS and _took_thought(move) for start, move in waits)


def from_loss(review: Review, run_id: str, rng: random.Random) -> Drill | None:
    """The position before the fatal move, if there was a better one."""
    if not review.moves or not (loss := review.loss) or not _avoidable(move := review.moves[-1]):
        return None
    played = review.game.replay
    before = max(index for index in range(move.click) if played.clicks[index].opened)
    cause = loss.cause if loss.cause in _MISTAKES else "poor_guess"
    return _drill(review, move, played.click_ms[before], cause, run_id, rng)


def from_hesitation(review: Review, run_id: str, rng: random.Random) -> Drill | None:
    """The position of the longest pause before a pattern or a forced guess."""
    survived = review.moves[: -1 if review.game.result == "lost" else None]
    for pause in review.pauses(_PAUSES_LOOKED_AT):
        move = next((move for move in survived if move.t_ms >= pause.t_ms + pause.duration_ms), None)
        if not (move and _took_thought(move) and _LEAST_PAUSE_MS <= pause.duration_ms <= _MOST_PAUSE_MS):
            continue
        if drill := _drill(review, move, pause.t_ms, "pause", run_id, rng):
            return replace(drill, pause_ms=pause.duration_ms)
    return None


def _drill(
    review: Review, move: Move, t_ms: int, cause: str, run_id: str, rng: random.Random
) -> Drill | None:
    played = review.game.replay
    board, click = played.run.board, played.clicks[move.click]
    # The open cells that the move was judged on, with the flags that stood when the clock began.
    game, earlier = play(played.run, click.event), played.game_at(t_ms)
    cells = range(len(board.layout))
    opened, flags = set(filter(game.is_open, cells)), set(filter(earlier.is_flagged, cells))
    position = pose(board, opened, flags, aimed_at(board, click), rng)
    return Drill(position, cause, move.risk, move.t_ms - t_ms, run_id, t_ms) if position else None
