"""The least clicks by breadth-first search over real clicks. It knows the engine, and not the planner."""

from copy import copy

from speedstats import EventType, Game

KINDS = {"left": EventType.LEFT, "right": EventType.RIGHT, "chord": EventType.CHORD}


def after(game: Game, kind: str, cell: int) -> Game:
    then = copy(game)
    then._state, then._questions, then.clicks = [*game._state], {*game._questions}, []
    then.feed([(KINDS[kind], cell, 0)])
    return then


def least_by_search(game: Game) -> int:
    """Every click is tried but one: a new flag on a safe cell, which would make the search too large."""
    mines = game.board.layout
    games, seen, clicks = [game], set(), 0
    while not any(game.result == "won" for game in games):
        reached = []
        for game in games:
            for cell, mine in enumerate(mines):
                if game.is_open(cell):
                    kinds = ["chord"]
                else:
                    kinds = ["right" if mine or game.is_flagged(cell) else "left"]
                for kind in kinds:
                    then = after(game, kind, cell)
                    key = bytes(then._state), frozenset(cell for cell in then._questions if mines[cell])
                    if then.result != "lost" and key not in seen:
                        seen.add(key)
                        reached.append(then)
        games, clicks = reached, clicks + 1
    return clicks
