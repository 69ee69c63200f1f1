"""The clicks at random with which a player looks for an opening, before reading the numbers."""

from collections.abc import Iterator

from speedstats.game import Replay

_GLANCE_MS = 1500  # enough to see that an opening is a poor one, and to try elsewhere
_REACTION_MS = 250  # a click this soon was on its way before the opening could be read


def unread_clicks(played: Replay) -> Iterator[tuple[int, bool]]:
    """The first left clicks that may be at random: each one's position, and whether it touched a number.

    A flag or a chord ends them. So does a click beside the numbers once they cover half of the board, or
    once there was time to read an opening.
    """
    board = played.run.board
    touched: set[int] = set()
    found, last_ms = False, 0
    for index, (click, t_ms) in enumerate(zip(played.clicks, played.click_ms, strict=True)):
        if touched and click.effective and click.kind != "left":
            return
        if click.opened:
            beside = click.cell in touched
            if beside and 2 * len(touched) > len(board.layout):
                return
            if found and t_ms - last_ms > (_REACTION_MS if beside else _GLANCE_MS):
                return
            yield index, beside
            found = found or board.numbers[click.cell] == 0
            touched.update(click.opened, *(board.neighbours[cell] for cell in click.opened))
        last_ms = t_ms
