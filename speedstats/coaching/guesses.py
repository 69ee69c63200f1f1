"""The wins that needless guesses throw away, from their risks and not from how they turned out."""

import numpy as np

from speedstats.career.intervals import Estimate
from speedstats.coaching.advice import Advice, Measured
from speedstats.coaching.pace import clear_case, moment
from speedstats.coaching.sample import Sample

_START = 0.1  # of a game's time. Players gamble there on purpose, since a new game costs next to nothing


def needless_guesses(sample: Sample) -> Advice | None:
    won = np.array([row["result"] == "won" for row in sample.rows])
    chosen, risks = sample.needed == "needless_guess", sample.column("risk")
    chosen &= sample.column("start_ms") >= 1000 * _START * sample.board_s
    if from_wins := bool(2 * won.sum() > sample.size):
        # Mostly wins are saved, so a guess is seen only when it came off. Its odds count the others.
        chosen &= won[sample.game]
        tries, boards = np.exp(-sample.by_game(np.log1p(-risks * chosen))), sample.weights @ won
        lost = 1 - boards / np.maximum(sample.weights @ (tries * won), 1e-9)
    else:
        deaths, boards = sample.by_game(risks * chosen), sample.boards
        lost = -np.expm1(-(sample.weights @ deaths) / boards)
    cases = sample.by_game(chosen)
    if not (share := sample.sure(lost, cases)):
        return None
    index = clear_case(chosen, risks)
    return Advice(
        topic="needless_guesses",
        wins_lost=Estimate(share.value, share.low, min(share.high, 1.0)),
        cases=int(cases.sum()),
        games=sample.games_with(cases),
        measured=Measured(
            float(chosen.sum() / boards[0]),
            risk=float(risks[chosen].mean()),
            start_s=_START * sample.board_s,
            from_wins=from_wins,
        ),
        moment=moment(sample, index, "needless_guesses", risk=sample.steps[index].risk),
    )
