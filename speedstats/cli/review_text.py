"""What `solve` and `review` print."""

from collections import defaultdict

from speedstats.analysis.reviewing import Review
from speedstats.analysis.summary import UNKNOWN, chance, counted, headline
from speedstats.cli import output
from speedstats.solver import Solution

_MEANINGS = {
    "full number": "a number with just that many closed neighbours that can be mines",
    "satisfied number": "a number whose mines are all found",
    "longer chain": "a longer chain of numbers",
    "mine count": "the mine count",
}
_CELLS_LISTED = 40


def show_solution(solution: Solution) -> None:
    def shown(char: str, mine: float | None) -> str:
        return char if mine is None else "safe" if mine == 0 else "MINE" if mine == 1 else chance(mine)

    rows = zip(solution.view, solution.probabilities, strict=True)
    heads = (">", *(f">{x:4}" for x in range(len(solution.view[0]))))
    output.table(heads, [(f"{y}:", *map(shown, view, chances)) for y, (view, chances) in enumerate(rows)])
    output.say()
    proved = defaultdict(list)
    for cell in solution.certain:
        proved[cell.mine, cell.pattern, cell.numbers].append(f"({cell.x}, {cell.y})")
    for (mine, pattern, numbers), cells in sorted(proved.items()):
        where = f", at {' '.join(map(str, numbers))}" if numbers else ""
        more = f" and {len(cells) - _CELLS_LISTED:,} more" * (len(cells) > _CELLS_LISTED)
        why = _MEANINGS.get(pattern, f"the {pattern} pattern")
        output.say(f"{'Mine' if mine else 'Safe'} {' '.join(cells[:_CELLS_LISTED])}{more}: {why}{where}")
    chances = [
        (mine, x, y)
        for y, row in enumerate(solution.probabilities)
        for x, mine in enumerate(row)
        if mine is not None
    ]
    if chances and 0 < (safest := min(chances))[0] < 1:
        output.say(f"No cell is provably safe. The least risk is {chance(safest[0])}, as at {safest[1:]}.")


def show_review(name: str, review: Review, *, every_move: bool) -> None:
    output.say(headline(review.game.figures()), bold=True)
    output.say(name)
    verdicts = [
        counted(
            count,
            verdict.replace("_", " "),
            verdict.replace("_", " ").replace("guess", "guesses") if "guess" in verdict else None,
        )
        for verdict, count in review.counts.items()
        if count and verdict != "safe"
    ]
    texts = {"Moves": ", ".join([f"{review.counts['safe']:,} safe", *verdicts]), "Luck": _luck(review.pluck)}
    output.paragraphs(({"Loss": loss.sentence} if (loss := review.loss) else {}) | texts)
    rows = [
        (
            f"{move.t_ms / 1000:.3f}",
            f"{move.kind} ({move.x}, {move.y})",
            chance(move.risk),
            (move.verdict or "not exact").replace("_", " "),
            f"{move.safest} at {chance(move.least_risk)}" if move.safest else move.pattern or UNKNOWN,
        )
        for move in review.moves
        if every_move or move.verdict != "safe"
    ]
    if rows:
        output.say()
        output.table(
            (">Time", "Move", ">Risk", "Verdict", "Pattern, or safest cell" if every_move else "Safest cell"),
            rows,
        )
    if pauses := review.pauses():
        output.say()
        output.table(
            (">From", ">Pause", "Next move", "It needed"),
            [
                (
                    f"{p.t_ms / 1000:.3f}",
                    f"{p.duration_ms / 1000:.2f} s",
                    (p.x, p.y),
                    (p.needed or UNKNOWN).replace("_", " "),
                )
                for p in pauses
            ],
        )
    output.say()


def _luck(pluck: float | None) -> str:
    if pluck is None:
        return "pluck is unknown, as the review is not exact."
    if not pluck:
        return "pluck 0.00: the moves survived needed no luck."
    return f"pluck {pluck:.2f}: the chance of coming this far was {chance(max(10**-pluck, 1e-300))}."
