"""What the player saw during a run: the buttons that were down, and how each cell looked."""

from dataclasses import dataclass

from speedstats.game import MINE, EventType, Game, Replay, drawing
from speedstats.game.playback import cells_under

LEFT, RIGHT, MIDDLE = 1, 2, 4
NO_CELL, ONE_CELL, BLOCK = 0, 1, 2
WRONG_FLAG = "x"

_LEFT_PRESSES: dict[int, int] = {EventType.LEFT_DOWN: ONE_CELL, EventType.SHIFT_LEFT_DOWN: BLOCK}


@dataclass(frozen=True)
class Screen:
    t_ms: list[int]
    """Each press and release, on the game's clock."""
    held: list[int]
    """The buttons that are down after it."""
    pressed: list[int]
    """The cells under the pointer that then look pushed in."""
    changes: list[tuple[int, int, str]]
    """A click's number, a cell, and that cell's new look."""


def screen(played: Replay) -> Screen:
    run = played.run
    game = Game(run.board, question_marks=run.question_marks, left_chord=run.left_chord)
    events = run.events.type[: played.last_event + 1].nonzero()[0]
    held, pressed, left_press = [], [], NO_CELL
    changes: list[tuple[int, int, str]] = []
    for event_type, cell in zip(
        run.events.type[events].tolist(), cells_under(run, events).tolist(), strict=True
    ):
        before, both = len(game.clicks), game.left_down and game.right_down
        game.step(event_type, cell)
        for index, click in enumerate(game.clicks[before:], before):
            changed = [click.cell] if click.mark else sorted(click.opened)
            changes += [(index, other, game.shows(other)) for other in changed]
        left_press = _LEFT_PRESSES.get(event_type, NO_CELL if both or not game.left_down else left_press)
        held.append(LEFT * game.left_down | RIGHT * game.right_down | MIDDLE * game.middle_down)
        pressed.append(BLOCK if game.middle_down or (game.left_down and game.right_down) else left_press)
    if game.result in ("won", "lost"):
        changes += [(len(game.clicks) - 1, cell, look) for cell, look in revealed(game)]
    return Screen(played.clock_ms(events.tolist()).tolist(), held, pressed, changes)


def revealed(game: Game) -> list[tuple[int, str]]:
    """What the end of a game shows: every mine, and after a loss the wrong flags."""
    mine = drawing.FLAG if game.result == "won" else drawing.OPEN[MINE]
    return [
        (cell, mine if is_mine else WRONG_FLAG)
        for cell, is_mine in enumerate(game.board.layout)
        if not game.is_open(cell) and game.is_flagged(cell) != is_mine
    ]
