"""One round of each kind of drill: what the page is shown, and what it is told of the answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from speedstats.analysis.judging import aimed_at
from speedstats.analysis.summary import chance, seconds
from speedstats.coaching.drills import Drill
from speedstats.coaching.drills_one_five import Attempt, Exercise
from speedstats.coaching.drills_position import judge_answer, set_up
from speedstats.game import Game

Line = tuple[str, str, str]
"""A label, a figure and details."""


@dataclass(frozen=True)
class Answer:
    right: bool
    headline: str
    sentence: str
    lines: list[Line]
    marks: list[dict[str, Any]]
    ms: int | None
    original_ms: int | None = None
    lesson: str | None = None
    """What to work on, if it was wrong."""


def _mark(game: Game, look: str, cell: int, text: str = "") -> dict[str, Any]:
    return {"look": look, "box": (*game.board.xy(cell), 1, 1), "text": text}


def _s(ms: float) -> str:
    return f"{seconds(round(ms) / 1000)} s"


class PositionRound:
    def __init__(self, drill: Drill, *, left_chord: bool) -> None:
        self._drill, self._position = drill, drill.position
        position = drill.position
        self.game = set_up(position.board, position.opened, position.flags, left_chord=left_chord)
        self.marks = [{"look": "place", "box": position.place, "text": ""}]
        self.task = (
            "A guess is forced. Open one of the least risky cells in the outline."
            if position.least_risk
            else "Open a provably safe cell in the outline."
        )

    def step(self, t_ms: int, event_type: int, cell: int) -> Answer | None:
        """`t_ms` counts from when the position was shown."""
        game, position, before = self.game, self._position, len(self.game.clicks)
        game.step(event_type, cell)
        if len(game.clicks) == before or not game.clicks[-1].opened:
            return None
        if not set(cells := aimed_at(game.board, game.clicks[-1])).isdisjoint(position.inside):
            return self._answer(t_ms, cells)
        # Taken back unseen: a cell outside the outline is no answer, and must tell nothing.
        flags = set(filter(game.is_flagged, position.risks))
        self.game = set_up(game.board, position.opened, flags, left_chord=game.left_chord)
        return None

    def _answer(self, t_ms: int, cells: list[int]) -> Answer:
        drill, position, game = self._drill, self._position, self.game
        feedback = judge_answer(position, cells)
        marks = self.marks + [_mark(game, "number", cell) for cell in feedback.numbers]
        for cell in sorted({*position.inside, *cells} - position.flags):
            risk = position.risks[cell]
            if cell in cells:
                marks.append(_mark(game, "right" if feedback.right else "wrong", cell))
            elif not game.is_open(cell) and not game.is_flagged(cell):
                look = "good" if position.is_right(cell) else "mine" if risk == 1 else "risk"
                marks.append(_mark(game, look, cell, chance(risk).rstrip("%") if 0 < risk < 1 else ""))
        gain = drill.original_ms - t_ms
        change = f"{_s(abs(gain))} {'faster' if gain >= 0 else 'slower'}"
        numbers = ", ".join(str(game.board.numbers[cell]) for cell in feedback.numbers)
        lines = [
            ("Pattern", feedback.pattern or "forced guess", numbers and f"from the ringed {numbers}"),
            ("Time", _s(t_ms), f"against {_s(drill.original_ms)} in the game: {change}"),
            ("Game", "", f"{drill.story} Run {drill.run_id}, at {_s(drill.t_ms)}."),
        ]
        headline, lesson = "Right" if feedback.right else "Wrong", feedback.pattern or "forced guess"
        return Answer(
            feedback.right, headline, feedback.sentence, lines, marks, t_ms, drill.original_ms, lesson
        )


class OneFiveRound:
    task = "Flag the red cell, keep the button down, slide to the blue 1 and left click."

    def __init__(self, exercise: Exercise) -> None:
        self._attempt = Attempt(exercise)
        self.game = self._attempt.game
        self.marks = [_mark(self.game, "flag", exercise.mine), _mark(self.game, "number", exercise.number)]

    def step(self, t_ms: int, event_type: int, cell: int) -> Answer | None:
        if (outcome := self._attempt.step(t_ms, event_type, cell)) is None:
            return None
        fault, ms = outcome.fault, outcome.ms
        headline = "Not a 1.5 click" if ms is None else "A wasted 1.5 click" if fault else "A 1.5 click"
        lines = [] if ms is None else [("Flag to chord", f"{ms} ms", "")]
        return Answer(not fault, headline, fault or "", lines, self.marks, ms)


def tally(answers: Sequence[Answer]) -> list[Line]:
    """The rounds so far. Only right answers are timed."""
    right = [answer for answer in answers if answer.right]
    lines = [("Right", f"{len(right)} of {len(answers)}", "")]
    times = [answer.ms for answer in right if answer.ms is not None]
    if originals := [answer.original_ms for answer in right if answer.original_ms is not None]:
        lines.append(("Median", _s(median(times)), f"against {_s(median(originals))} in the games"))
    elif times:
        lines.append(("Median", f"{median(times):.0f} ms", f"best {min(times)} ms"))
    if missed := dict.fromkeys(answer.lesson for answer in answers if answer.lesson and not answer.right):
        lines.append(("Missed", "", ", ".join(missed)))
    return lines
