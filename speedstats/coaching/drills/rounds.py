"""One round of each kind of drill: what the page is shown, and what it is told of the answer."""

import random
from collections.abc import Callable, Sequence

from speedstats.analysis.judging import aimed_at
from speedstats.coaching.drills import text as wording
from speedstats.coaching.drills.choice import Drill
from speedstats.coaching.drills.due import score_of
from speedstats.coaching.drills.memory import as_counted
from speedstats.coaching.drills.positions import judge_answer, set_up
from speedstats.coaching.drills.trainers import Attempt, Exercise, Trail, new_exercise, new_trail
from speedstats.game import Game
from speedstats.game.engine import OFF_BOARD
from speedstats.playing.messages import Answer, CellMark
from speedstats.replay.text import Line
from speedstats.ui.numbers import chance

ONE_FIVE, AIM = "one-five", "aim"


def _mark(game: Game, look: str, cell: int, text: str = "") -> CellMark:
    return {"look": look, "box": (*game.board.xy(cell), 1, 1), "text": text}


class _Round:
    remark = ""
    """On the latest click, if that was no answer."""


class PositionRound(_Round):
    def __init__(self, drill: Drill, *, left_chord: bool) -> None:
        self.drill, self._position = drill, drill.position
        position = drill.position
        self.game = set_up(position.board, position.opened, position.flags, left_chord=left_chord)
        self.marks = [CellMark(look="place", box=position.place, text="")]
        self.task = wording.task(position)

    def step(self, t_ms: int, event_type: int, cell: int) -> Answer | None:
        """`t_ms` counts from when the position was shown."""
        game, position, before = self.game, self._position, len(self.game.clicks)
        game.step(event_type, cell)
        if len(game.clicks) == before:
            return None
        self.remark = ""
        if not game.clicks[-1].opened:
            return None
        if not set(cells := aimed_at(game.board, game.clicks[-1])).isdisjoint(position.inside):
            return self._answer(t_ms, cells)
        # Taken back unseen: a cell outside the outline is no answer, and must tell nothing.
        self.remark = wording.outside_the_box()
        flags = set(filter(game.is_flagged, position.risks))
        self.game = set_up(game.board, position.opened, flags, left_chord=game.left_chord)
        return None

    def _answer(self, t_ms: int, cells: list[int]) -> Answer:
        drill, position, game = self.drill, self._position, self.game
        feedback = judge_answer(position, cells)
        marks = self.marks + [_mark(game, "number", cell) for cell in feedback.numbers]
        for cell in sorted({*position.inside, *cells} - position.flags):
            risk = position.risks[cell]
            if cell in cells:
                # A wrong chord may open safe cells too.
                marks.append(_mark(game, "right" if feedback.right or not risk else "wrong", cell))
            elif not game.is_open(cell) and not game.is_flagged(cell):
                look = "good" if position.is_right(cell) else "mine" if risk == 1 else "risk"
                marks.append(_mark(game, look, cell, chance(risk).rstrip("%") if 0 < risk < 1 else ""))
        if not feedback.right:
            marks.append(_mark(game, "star", feedback.lesson_cell))
        said = (
            wording.headline(feedback),
            wording.verdict(feedback),
            wording.answer_lines(drill, feedback, t_ms, chord=game.clicks[-1].kind == "chord"),
        )
        address = f"/games/{drill.spot.run_id}?at={drill.spot.t_ms / 1000}"
        return Answer(feedback.right, *said, marks, t_ms, feedback.lesson, drill.original_ms, address)


class OneFiveRound(_Round):
    def __init__(self, exercise: Exercise) -> None:
        self._attempt = Attempt(exercise)
        self.game, self.task = self._attempt.game, wording.one_five_task()
        self.marks = [_mark(self.game, "flag", exercise.mine), _mark(self.game, "number", exercise.number)]

    def step(self, t_ms: int, event_type: int, cell: int) -> Answer | None:
        if (outcome := self._attempt.step(t_ms, event_type, cell)) is None:
            return None
        said = wording.one_five_headline(outcome), wording.one_five_fault(outcome)
        return Answer(
            not outcome.fault, *said, wording.one_five_lines(outcome), self.marks, outcome.ms, ONE_FIVE
        )


class AimRound(_Round):
    def __init__(self, trail: Trail) -> None:
        self.game, self.task, self._cells = Game(trail.board), wording.aim_task(), trail.cells
        self._hits_ms: list[int] = []
        self.marks = self._targets()

    def _targets(self) -> list[CellMark]:
        """The next one stands out, so that the time is the hand's and not a search."""
        done = len(self._hits_ms)
        looks = ["hit"] * done + ["target next"] + ["target"] * len(self._cells)
        return [
            _mark(self.game, looks[n], cell, str(n + 1) * (n >= done)) for n, cell in enumerate(self._cells)
        ]

    def step(self, t_ms: int, event_type: int, cell: int) -> Answer | None:
        before = len(self.game.clicks)
        self.game.step(event_type, cell)
        if len(self.game.clicks) == before:
            return None
        hits = self._hits_ms
        if self.game.clicks[-1].opened != (self._cells[len(hits)],):
            wrong = [_mark(self.game, "wrong", cell)] if cell != OFF_BOARD else []
            return Answer(False, *wording.aim_answer(None), self.marks + wrong, None, AIM)
        hits.append(t_ms)
        self.marks = self._targets()
        if len(hits) < len(self._cells):
            return None
        ms = round((hits[-1] - hits[0]) / (len(hits) - 1))
        return Answer(True, *wording.aim_answer(ms), self.marks, ms, AIM)


AnyRound = PositionRound | OneFiveRound | AimRound
TRAINERS: dict[str, Callable[[random.Random], AnyRound]] = {
    ONE_FIVE: lambda rng: OneFiveRound(new_exercise(rng)),
    AIM: lambda rng: AimRound(new_trail(rng)),
}
"""The kinds of drill that make up their own rounds."""


def tally(answers: Sequence[Answer]) -> list[Line]:
    missed = dict.fromkeys(as_counted(answer.lesson) for answer in answers if not answer.right)
    return wording.score_lines(score_of(answers), [lesson for lesson in missed if lesson not in TRAINERS])
