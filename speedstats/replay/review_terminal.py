"""What `solve` and `review` print."""

from speedstats.analysis.judging import Move
from speedstats.analysis.review import Hesitation, Review
from speedstats.language import _, pgettext
from speedstats.replay import review_text as wording
from speedstats.replay.summary import best_guess, doubtful_moves, proofs
from speedstats.replay.text import click_name, headline, with_seconds
from speedstats.solver import Solution
from speedstats.ui import terminal as output
from speedstats.ui.numbers import chance, number


def show_solution(solution: Solution) -> None:
    def shown(char: str, mine: float | None) -> str:
        return char if mine is None else _("safe") if mine == 0 else _("MINE") if mine == 1 else chance(mine)

    rows = zip(solution.view, solution.probabilities, strict=True)
    heads = (">", *(f">{x:4}" for x in range(len(solution.view[0]))))
    output.table(heads, [(f"{y}:", *map(shown, view, chances)) for y, (view, chances) in enumerate(rows)])
    output.say()
    if guess := best_guess(solution):
        output.say(wording.best_guess(*guess))
    for proof in proofs(solution):
        output.say(wording.proof(proof))


def show_review(name: str, review: Review, *, every_move: bool, details: bool) -> None:
    output.say(headline(review.game.figures()), bold=True)
    output.say(name)
    output.say()
    output.paragraphs(wording.findings(review, details=details))
    if moves := review.moves if every_move else doubtful_moves(review):
        last = _("Pattern, or safest cell") if every_move else _("Safest cell")
        output.say()
        output.table(
            (
                ">" + pgettext("a moment in a game", "Time"),
                _("Move"),
                _("Cell"),
                ">" + _("Risk"),
                _("It was"),
                last,
            ),
            map(_move_cells, moves),
        )
    if meanings := wording.meanings(review):
        output.say()
        output.paragraphs(meanings)
    if pauses := review.pauses():
        output.say()
        output.table(
            (">" + pgettext("a moment in a game", "Time"), ">" + _("Pause"), _("Next cell"), _("It needed")),
            map(_pause_cells, pauses),
        )
    if moves or pauses:
        output.wrapped(_("Cells are (column, row), counted from 0 at the top left."))
    output.say()


def _move_cells(move: Move) -> tuple[object, ...]:
    return (
        number(move.t_ms / 1000, 3),
        click_name(move.kind),
        (move.x, move.y),
        chance(move.risk),
        wording.verdict_name(move.counts_as),
        wording.safest_cell(move) if move.safest else wording.pattern_name(move.pattern),
    )


def _pause_cells(pause: Hesitation) -> tuple[object, ...]:
    length = with_seconds(number(pause.duration_ms / 1000))
    return number(pause.t_ms / 1000, 3), length, (pause.x, pause.y), wording.needed(pause.needed)
