"""The cells that may be worth a chord, and what each one needs, opens and links to."""

from typing import NamedTuple

from speedstats.planner.position import Cells, Position

ALREADY_OPEN = -1
"""The one free opening on which every open cell hangs."""


class Candidate(NamedTuple):
    mines: set[int]
    """One for each right click that its chord needs."""
    lone: set[int]
    """The lone numbers that it opens, itself included."""
    openings: set[int]
    links: set[int]
    """The candidates that it touches, but for those with which it shares an opening."""


Candidates = dict[int, Candidate]


def find_candidates(position: Position, cells: Cells, settled: Cells) -> Candidates:
    """The candidates among these safe cells, given that the `settled` ones, elsewhere, are chorded."""
    candidates = _every_candidate(position, cells, settled)
    _drop_needless(candidates)
    return candidates


def _every_candidate(position: Position, chosen: Cells, settled: Cells) -> Candidates:
    closed, around, layout = position.closed, position.board.neighbours, position.board.layout
    lone = position.left_over(settled)
    unflagged = {cell for cell in position.beside(chosen) if layout[cell]}
    unflagged -= position.flags | position.beside(settled)
    questioned = unflagged & position.questions

    candidates = {}
    for cell in sorted(chosen):
        near = set(around[cell])
        mines, links = near & unflagged, near & chosen
        if questioned:
            mines.update([~mine for mine in mines & questioned])
        near.add(cell)
        candidates[cell] = Candidate(mines, near & lone, set() if cell in closed else {ALREADY_OPEN}, links)
    # A settled chord spreads as a 0 does, so its chain counts as an opening.
    for chain in position.chains(settled):
        opening = chain[0] if closed.issuperset(chain) else ALREADY_OPEN
        for cell in position.beside(chain) & chosen:
            candidates[cell].openings.add(opening)
    for _, _, openings, links in candidates.values():
        if openings:
            links -= {other for other in links if not openings.isdisjoint(candidates[other].openings)}
    return candidates


def _drop_needless(candidates: Candidates) -> None:
    """Drop one candidate at a time, as long as a least plan is sure to remain."""
    needed_by: dict[int, set[int]] = {}
    for cell, candidate in candidates.items():
        for mine in candidate.mines:
            needed_by.setdefault(mine, set()).add(cell)
    doubtful = set(candidates)
    while doubtful:
        this_round, doubtful = sorted(doubtful), set()
        for cell in this_round:
            doubtful.discard(cell)
            mines, _, _, links = candidate = candidates[cell]
            sharing = [needed_by[mine] for mine in mines]
            own_mines = [*map(len, sharing)].count(1)
            if _left_clicks_do_as_well(candidate, own_mines, candidates) or _another_does_as_well(
                cell, links.union(*sharing), candidates
            ):
                del candidates[cell]
                for other in links:
                    candidates[other].links.remove(cell)
                doubtful |= links
                for others in sharing:
                    others.remove(cell)
                    if len(others) == 1:
                        doubtful |= others


def _another_does_as_well(cell: int, rivals: set[int], candidates: Candidates) -> bool:
    """Whether a rival needs no other mine, opens as much, and links to as much."""
    mines, lone, openings, links = candidates[cell]
    for other in rivals:
        rival = candidates[other]
        if rival.mines <= mines and lone <= rival.lone and openings <= rival.openings and other != cell:
            unlinked = links - rival.links - {other}
            if not any(rival.openings.isdisjoint(candidates[link].openings) for link in unlinked):
                return True
    return False


def _left_clicks_do_as_well(candidate: Candidate, own_mines: int, candidates: Candidates) -> bool:
    """Whether leaving the chord out never costs more than it saves.

    It saves the chord, its own flags and the start of its chain. It costs a left click for each piece that
    the chain falls into, and one for each lone number that no piece opens.
    """

    def can_cost_more(clicks: int, lone: set[int], links: list[int]) -> bool:
        if len(lone) > clicks:
            return True
        if len(lone) + len(links) > clicks:
            for index, cell in enumerate(links):
                piece = candidates[cell]
                apart = [
                    other
                    for other in links[:index]
                    if other not in piece.links and piece.openings.isdisjoint(candidates[other].openings)
                ]
                if can_cost_more(clicks - 1, lone - piece.lone, apart):
                    return True
        return False

    return not can_cost_more(2 + own_mines - len(candidate.openings), candidate.lone, list(candidate.links))
