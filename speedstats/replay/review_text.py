"""Guesses, mistakes, losses and the reasons why a cell is certain. A cell is shown as (column, row)."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from speedstats.language import N_, _, message, ngettext, pgettext
from speedstats.replay.summary import best_guess, doubtful_moves, proofs
from speedstats.replay.text import click_name, how_cells_are_named, moment, with_seconds
from speedstats.solver.knowledge import CHAIN, FULL, MINE_COUNT, REDUCED, SATISFIED
from speedstats.ui.blocks import Block, Details, Heading, Note, Table, Text, Topics
from speedstats.ui.numbers import UNKNOWN, chance, listed, number, seconds, sentences

if TYPE_CHECKING:
    from speedstats.analysis.judging import Move
    from speedstats.analysis.review import Hesitation, Loss, Review
    from speedstats.replay.summary import Cell, Proof
    from speedstats.solver import Solution

_CELLS_LISTED = 40
_PATTERNS = {
    FULL: N_("single number"),
    SATISFIED: N_("single number"),
    CHAIN: N_("chain of numbers"),
    MINE_COUNT: N_("mine count"),
}
_REASONS = {
    FULL: N_("The number at {numbers} has no other place for its mines."),
    SATISFIED: N_("The number at {numbers} already has all its mines."),
    CHAIN: N_("Several numbers together show this."),
    MINE_COUNT: N_("The number of mines left shows this."),
}
_VERDICTS = {
    "safe": N_("safe"),
    "blunder": N_("mistake"),
    "forced_guess": N_("forced guess"),
    "needless_guess": N_("needless guess"),
    "early_guess": N_("early guess"),
    "opening_click": N_("opening click"),
}
_CALLED = {
    "blunder": N_("This was a mistake."),
    "forced_guess": N_("This was a forced guess."),
    "needless_guess": N_("This was a needless guess."),
    "early_guess": N_("This was an early guess."),
    "opening_click": N_("This click looked for an opening. It was no mistake."),
}
_MEANINGS = {
    "blunder": N_("The numbers showed that the move would hit a mine."),
    "forced_guess": N_("No cell was sure to be safe."),
    "needless_guess": N_("Playing the safe cells first would have given the answer."),
    "early_guess": N_("There were still safe cells, but they would not have given the answer."),
    "opening_click": N_("A click at the start, to find an opening. It is no mistake."),
}
_LOSSES = {
    "opening_click": N_(
        "The mine at {cell} was hit at {time} s, in the search for an opening. That is no mistake."
    ),
    "wrong_flag": N_(
        "A wrong flag at {beside} lost the game at {time} s. The chord on {cell} opened a mine."
    ),
    "unknown": N_("The mine at {cell} lost the game at {time} s. This position is too hard for us to judge."),
    "slip": N_(
        "The mouse probably slipped at {time} s. It hit the mine at {cell}, next to the safe cell {beside}."
    ),
    "misread": N_(
        "A mistake lost the game at {time} s. The numbers showed that {cell} was a mine. Pattern: {pattern}."
    ),
    "forced_guess": N_("A forced guess at {cell} lost the game at {time} s."),
    "needless_guess": N_("A needless guess at {cell} lost the game at {time} s."),
    "early_guess": N_("An early guess at {cell} lost the game at {time} s."),
}


def describe(review: Review, *, every_move: bool = False, when: Callable[[int], str] = moment) -> list[Block]:
    """`when` writes a moment of the game, which a page makes a link."""
    moves, pauses = review.moves if every_move else doubtful_moves(review), review.pauses()
    time = ">" + pgettext("a moment in a game", "Time")
    last = _("Pattern, or safest cell") if every_move else _("Safest cell")
    return [
        Topics(findings(review)),
        Heading(_("Guesses and mistakes") if moves and not every_move else None),
        Table(
            (time, _("Move"), _("Cell"), ">" + _("Risk"), _("It was"), last),
            [(when(move.t_ms), *_move_cells(move)) for move in moves],
        ),
        Topics(_meanings(review)),
        Heading(_("The longest pauses") if pauses else None),
        Table(
            (time, ">" + _("Pause"), _("Next cell"), _("It needed")),
            [(when(pause.t_ms), *_pause_cells(pause)) for pause in pauses],
        ),
        Note(how_cells_are_named() if moves or pauses else None),
        Details([Topics(_method(review))]),
    ]


def warning(review: Review) -> str | None:
    if review.exact:
        return None
    return message("Some positions are too hard to count exactly. We did not judge their moves.")


def describe_solution(solution: Solution) -> list[Block]:
    def shown(char: str, mine: float | None) -> str:
        return char if mine is None else _("safe") if mine == 0 else _("MINE") if mine == 1 else chance(mine)

    rows = zip(solution.view, solution.probabilities, strict=True)
    heads = (">", *(f">{x:4}" for x in range(len(solution.view[0]))))
    guess = best_guess(solution)
    return [
        Table(heads, [(f"{y}:", *map(shown, view, chances)) for y, (view, chances) in enumerate(rows)]),
        Text([_least_risk(*guess) if guess else None, *map(_proof, proofs(solution))]),
    ]


def _move_cells(move: Move) -> tuple[str, ...]:
    return (
        click_name(move.kind),
        str((move.x, move.y)),
        chance(move.risk),
        verdict_name(move.counts_as),
        _safest_cell(move) if move.safest else pattern_name(move.pattern),
    )


def _pause_cells(pause: Hesitation) -> tuple[str, ...]:
    return with_seconds(number(pause.duration_ms / 1000)), str((pause.x, pause.y)), _needed(pause.needed)


def pattern_name(pattern: str | None) -> str:
    """A pattern such as 1-2-1 has one name in every language."""
    if pattern is None:
        return UNKNOWN
    if pattern.startswith(REDUCED):
        return _("reduced {pattern}").format(pattern=pattern.removeprefix(REDUCED))
    return _(_PATTERNS[pattern]) if pattern in _PATTERNS else pattern


def verdict_name(verdict: str | None) -> str:
    return _(_VERDICTS[verdict]) if verdict else _("too hard to judge")


def _needed(code: str | None) -> str:
    """What the move after a pause needed: a pattern or a guess."""
    return verdict_name(code) if code is None or code in _VERDICTS else pattern_name(code)


def _counts(review: Review) -> dict[str, int]:
    return review.counts | {"opening_click": review.opening_clicks}


def _meanings(review: Review) -> dict[str, str]:
    """What each verdict in this review means."""
    counts = _counts(review)
    return {verdict_name(verdict): _(text) for verdict, text in _MEANINGS.items() if counts[verdict]}


def _proof(found: Proof) -> str:
    cells, more = " ".join(map(str, found.cells[:_CELLS_LISTED])), len(found.cells) - _CELLS_LISTED
    if more > 0:
        cells = _("{cells} and {n} more").format(cells=cells, n=number(more, 0))
    answer = (
        ngettext("{cells} is a mine.", "{cells} are mines.", len(found.cells))
        if found.mine
        else ngettext("{cells} is safe.", "{cells} are safe.", len(found.cells))
    )
    usual = N_("The {pattern} pattern at {numbers} shows this.")
    why = _(_REASONS.get(found.pattern, usual))
    if found.pattern == CHAIN and found.numbers:
        why = _("Several numbers together show this, ending with {numbers}.")
    numbers = " ".join(map(str, found.numbers))
    return sentences(
        answer.format(cells=cells), why.format(pattern=pattern_name(found.pattern), numbers=numbers)
    )


def _least_risk(risk: float, cell: Cell) -> str:
    text = _("No cell is sure to be safe. The lowest risk is {risk}, for example at {cell}.")
    return text.format(risk=chance(risk), cell=cell)


def loss(lost: Loss) -> str:
    if (move := lost.move) is None:
        return _("The first click hit a mine.")
    what = _(_LOSSES[lost.cause]).format(
        time=seconds(move.t_ms / 1000),
        cell=(move.x, move.y),
        beside=lost.beside,
        pattern=pattern_name(move.pattern),
    )
    if lost.cause == "opening_click":
        return sentences(what, None if move.risk is None else next(_risks(move)))
    if lost.cause == "slip" or move.verdict in (None, "blunder"):
        return what
    why = _(_CALLED[move.verdict]) if lost.cause == "wrong_flag" else None
    return sentences(what, why, _(_MEANINGS[move.verdict]), *_risks(move))


def _risks(move: Move) -> Iterator[str]:
    yield _("The risk was {risk}.").format(risk=chance(move.risk))
    if move.least_risk == 0:
        yield _("{cell} was safe.").format(cell=move.safest)
    elif move.least_risk != move.risk:
        yield _("At {cell} it was only {risk}.").format(cell=move.safest, risk=chance(move.least_risk))


def _safest_cell(move: Move) -> str:
    if move.least_risk == 0:
        return _("{cell}, safe").format(cell=move.safest)
    return _("{cell}, risk {risk}").format(cell=move.safest, risk=chance(move.least_risk))


def caption(move: Move) -> str:
    """For a move that was not safe, on the viewer's timeline."""
    return sentences(_(_CALLED[str(move.counts_as)]), *_risks(move))


def _counted(verdict: str, n: int) -> str:
    return {
        "safe": ngettext("{n} safe move", "{n} safe moves", n),
        "blunder": ngettext("{n} mistake", "{n} mistakes", n),
        "forced_guess": ngettext("{n} forced guess", "{n} forced guesses", n),
        "needless_guess": ngettext("{n} needless guess", "{n} needless guesses", n),
        "early_guess": ngettext("{n} early guess", "{n} early guesses", n),
        "opening_click": ngettext("{n} opening click", "{n} opening clicks", n),
    }[verdict].format(n=number(n, 0))


def _luck(review: Review) -> str:
    if (survival := review.survival) is None:
        return _("We cannot tell, because some positions are too hard to judge.")
    if not review.pluck:
        return _("No luck was needed to come this far.")
    luck = _("With these guesses, the chance to come this far was {chance}.").format(chance=chance(survival))
    return sentences(luck, _("This includes the opening clicks.") if review.opening_clicks else None)


def findings(review: Review) -> dict[str, str]:
    """Sentences by their topics, the one that matters most first."""
    texts = {_("Loss"): loss(lost)} if (lost := review.loss) else {}
    texts[_("Moves")] = listed(
        _counted(verdict, n) for verdict, n in _counts(review).items() if n or verdict == "safe"
    )
    texts[_("Luck")] = _luck(review)
    return texts


def _method(review: Review) -> dict[str, str]:
    text = _("{pluck}. This is the luck as one number. 0 is no luck, and each 50/50 that you win adds 0.3.")
    return {
        _("Pluck"): _("unknown") if review.pluck is None else text.format(pluck=number(review.pluck)),
        _("Method"): _(
            "We count every way that the mines can fit the open numbers, so each risk is exact. "
            "We do not trust flags. We do not judge the first click."
        ),
    }
