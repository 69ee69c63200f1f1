"""A run's review: its guesses, its luck, what ended it, and where it stood still."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections import Counter
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, get_args

from msgspec import structs

from speedstats.analysis.figures import Analysis, Played, analyze
from speedstats.analysis.judging import Move, Verdict, judge
from speedstats.analysis.losses import Loss, loss_of
from speedstats.analysis.pauses import find_pauses
from speedstats.language import ENGLISH, speaking

if TYPE_CHECKING:
    import pandas as pd

_PAUSES_LISTED = 5


@dataclass(frozen=True)
class Hesitation:
    t_ms: int
    """When the pause began."""
    duration_ms: int
    x: int
    y: int
    needed: str | None
    """The pattern that the next move needed, or its verdict if it was not safe."""


@dataclass(frozen=True, repr=False)
class Review:
    game: Analysis
    moves: list[Move]

    @property
    def exact(self) -> bool:
        """False if a position was too hard to count. Its move is then left unjudged, never estimated."""
        return all(move.risk is not None for move in self.moves)

    @property
    def pluck(self) -> float | None:
        """The luck that the run needed: 0 is none, and each 0.3 is a coin toss won."""
        survived = [move.risk for move in self.moves[: -1 if self.game.result == "lost" else None]]
        if None in survived:
            return None
        return sum((-math.log1p(-risk) for risk in survived if risk), 0.0) / math.log(10)

    @property
    def survival(self) -> float | None:
        """The chance of coming this far with these guesses. However small, it is above 0."""
        return None if (pluck := self.pluck) is None else max(10**-pluck, 1e-300)

    @property
    def counts(self) -> dict[str, int]:
        """The number of moves with each verdict, without the opening clicks."""
        counts = Counter(move.counts_as for move in self.moves)
        return {verdict: counts[verdict] for verdict in get_args(Verdict)}

    @property
    def opening_clicks(self) -> int:
        """The clicks after the first that were made at random, to find an opening."""
        return sum(move.opening_click for move in self.moves)

    @property
    def loss(self) -> Loss | None:
        """What killed the run, if it was lost."""
        return loss_of(self.game.replay, self.moves[-1] if self.moves else None)

    def pauses(self, most: int = _PAUSES_LISTED) -> list[Hesitation]:
        """The run's longest pauses, with what the next move needed."""
        times, found = [move.t_ms for move in self.moves], []
        for start, end in find_pauses(self.game.replay).spans_ms:
            if (position := bisect_left(times, end)) < len(times):
                move = self.moves[position]
                needed = move.pattern if move.verdict == "safe" else move.counts_as
                found.append(Hesitation(start, end - start, move.x, move.y, needed))
        return sorted(found, key=lambda pause: -pause.duration_ms)[:most]

    def move_table(self) -> pd.DataFrame:
        """A row per judged move."""
        import pandas as pd

        return pd.DataFrame(map(structs.astuple, self.moves), columns=list(Move.__struct_fields__))

    def to_dict(self) -> dict[str, Any]:
        with speaking(ENGLISH):
            loss = {"cause": lost.cause, "sentence": lost.sentence} if (lost := self.loss) else None
        return {
            "result": self.game.result,
            "time_s": self.game.time_s,
            "pluck": self.pluck,
            "exact": self.exact,
            "counts": self.counts,
            "opening_clicks": self.opening_clicks,
            "loss": loss,
            "pauses": [asdict(pause) for pause in self.pauses()],
            "moves": [structs.asdict(move) for move in self.moves],
        }

    def __repr__(self) -> str:
        guesses = sum(count for verdict, count in self.counts.items() if verdict.endswith("guess"))
        pluck = "unknown" if self.pluck is None else f"{self.pluck:.2f}"
        return f"<Review: {len(self.moves)} moves, {guesses} guesses, pluck {pluck}>"


def review(source: Played) -> Review:
    """Judge every move of a run from exact mine probabilities."""
    game = analyze(source)
    return Review(game, list(judge(game.replay)))
