"""The rules of a review, written as plainly as can be: list every layout. Only for small boards."""

from fractions import Fraction
from functools import lru_cache
from itertools import combinations


def layouts(board, opened):
    return _layouts(board, frozenset(opened))


@lru_cache(64)
def _layouts(board, opened):
    closed = [cell for cell in range(len(board.layout)) if cell not in opened]
    return [
        mines
        for mines in map(set, combinations(closed, board.mines))
        if all(len(mines.intersection(board.neighbours[cell])) == board.numbers[cell] for cell in opened)
    ]


def chances(board, opened):
    fitting = layouts(board, opened)
    return {
        cell: Fraction(sum(cell in mines for mines in fitting), len(fitting))
        for cell in range(len(board.layout))
        if cell not in opened
    }


def left_in_doubt(board, opened):
    """The cells that opening provably safe cells, over and over, never settles."""
    found = chances(board, opened)
    if safe := {cell for cell, chance in found.items() if chance == 0}:
        return left_in_doubt(board, opened | safe)
    return {cell for cell, chance in found.items() if chance < 1}


def judgement(board, opened, cells):
    """The risk, least risk and verdict of opening these cells."""
    fitting = layouts(board, opened)
    risk = Fraction(sum(not mines.isdisjoint(cells) for mines in fitting), len(fitting))
    least = min(chances(board, opened).values())
    if risk in (0, 1):
        return risk, least, "blunder" if risk else "safe"
    if least:
        return risk, least, "forced_guess"
    return risk, least, "early_guess" if left_in_doubt(board, opened) & set(cells) else "needless_guess"
