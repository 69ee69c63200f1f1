"""The wins that needless guesses throw away, from their risks and not from how they turned out."""

import numpy as np

from speedstats.analysis.summary import chance
from speedstats.career.intervals import Estimate
from speedstats.coaching.advice import Advice, Moment
from speedstats.coaching.pace import clear_case
from speedstats.coaching.sample import Sample

_START = 0.1  # of a game's time. Players gamble there on purpose, since a new game costs next to nothing


def needless_guesses(sample: Sample) -> Advice | None:
    won = np.array([row["result"] == "won" for row in sample.rows])
    chosen, risks = sample.needed == "needless_guess", sample.column("risk")
    chosen &= sample.column("start_ms") >= 1000 * _START * sample.board_s
    if 2 * won.sum() > sample.size:
        # Mostly wins are saved, so a guess is seen only when it came off. Its odds count the others.
        chosen &= won[sample.game]
        tries, boards = np.exp(-sample.by_game(np.log1p(-risks * chosen))), sample.weights @ won
        lost = 1 - boards / np.maximum(sample.weights @ (tries * won), 1e-9)
        method = "Each guess in a win stands for the like ones that failed: at a risk of 25%, one in four."
    else:
        deaths, boards = sample.by_game(risks * chosen), sample.boards
        lost = -np.expm1(-(sample.weights @ deaths) / boards)
        method = "Their risks are added up for each board cleared, lost games included."
    cases = sample.by_game(chosen)
    if not (share := sample.sure(lost, cases)):
        return None
    step = sample.steps[index := clear_case(chosen, risks)]
    shows = f"The move on ({step.x}, {step.y}) risks {chance(step.risk)}, and logic would have settled it."
    return Advice(
        topic="needless_guesses",
        title="Needless guesses",
        wins_lost=Estimate(share.value, share.low, min(share.high, 1.0)),
        cases=int(cases.sum()),
        games=int(np.count_nonzero(cases)),
        evidence=f"{chosen.sum() / boards[0]:.1f} a game that logic would have settled, at a mean risk of "
        f"{chance(float(risks[chosen].mean()))}. Those in the first {_START * sample.board_s:.1f} s, when a "
        "restart is cheap, are left out.",
        method=f"{method} That gives the chance that one ends a game you would have won. It is not put in "
        "seconds: a guess can also save time, which is not measured.",
        practice="Before a guess, play the safe cells near it. Keep quick guesses for record pace.",
        moment=Moment(sample.rows[sample.game[index]]["id"], step.start_ms / 1000, shows),
    )
