"""The least clicks by breadth-first search over real clicks. It knows the engine, and not the planner."""

from copy import copy

from speedstats import EventType, Game

KINDS = {"left": EventType.LEFT, "right": EventType.RIGHT, "chord": EventType.CHORD}


def after(game: Game, kind: str, cell: int) -> Game:
    then = copy(game)
    then._state, then._questions, then.clicks = [*game._state], {*game._questions}, []
    then.feed([(KINDS[kind], cell, 0)])
    return then


def _key(game: Game):
    return bytes(game._state), frozenset(cell for cell in game._questions if game.board.layout[cell])


def _one_click_on(game: Game):
    """Every click is tried but one: a new flag on a safe cell, which would make the search too large."""
    for cell, mine in enumerate(game.board.layout):
        kind = "chord" if game.is_open(cell) else "right" if mine or game.is_flagged(cell) else "left"
        if (then := after(game, kind, cell)).result != "lost":
            yield _key(then), then


def least_by_search(game: Game, known=None) -> int:
    """`known` keeps where each position leads, for more searches in the same game."""
    known = {} if known is None else known
    games, seen, clicks = {_key(game): game}, set(), 0
    while not any(game.result == "won" for game in games.values()):
        seen.update(games)
        known.update({key: dict(_one_click_on(game)) for key, game in games.items() if key not in known})
        games = {key: then for start in games for key, then in known[start].items() if key not in seen}
        clicks += 1
    return clicks
