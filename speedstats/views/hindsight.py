"""What would the better clicks have opened?"""

from speedstats.game import EventType, Game, Replay
from speedstats.planner import LostClick


def opened_by_better(played: Replay, lost: LostClick) -> dict[int, str]:
    """The cells that the better clicks open in place of the lost one, and what each then shows."""
    if not lost.better:
        return {}
    board = played.run.board
    game = Game(board)
    for click in played.clicks[: lost.index]:
        # A question mark makes no difference to what opens.
        if click.opened or (click.mark and (click.mark == "flag") != game.is_flagged(click.cell)):
            game.step(EventType[click.kind.upper()], click.cell)
    before = len(game.clicks)
    game.feed((EventType[step.type.upper()], step.y * board.width + step.x, 0) for step in lost.better)
    return {cell: game.shows(cell) for click in game.clicks[before:] for cell in click.opened}
