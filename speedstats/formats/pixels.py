"""What RAWVF and EVF have in common: whole pixels, whole milliseconds, presses and releases."""

from dataclasses import dataclass

import numpy as np

from speedstats.game import EventType, Replay
from speedstats.game.playback import false_win
from speedstats.language import joined, message

PixelEvent = tuple[int, int, int, int]
"""(Time on the game's clock, type, x, y)."""

_WHOLE_CLICKS: dict[int, tuple[int, ...]] = {
    EventType.LEFT: (EventType.LEFT_DOWN, EventType.LEFT_UP),
    EventType.RIGHT: (EventType.RIGHT_DOWN, EventType.RIGHT_UP),
    EventType.CHORD: (EventType.MIDDLE_DOWN, EventType.MIDDLE_UP),
}
_LARGEST_PX = 32767


@dataclass(frozen=True)
class PixelLog:
    cell_size: int
    events: list[tuple[int, PixelEvent]]
    """Each event, after the position in the run of the one it came from."""
    losses: list[str]


def pixel_log(played: Replay, cell_size: int | None = None) -> PixelLog:
    """A run's events up to its end, with every click still on its own cell.

    Without a `cell_size`, the run's own is kept if a file can hold it.
    """
    run, during = played.run, slice(played.last_event + 1)
    fits = 5 <= run.cell_size <= min(255, _LARGEST_PX / max(run.board.width, run.board.height))
    size = cell_size or (int(run.cell_size) if fits and run.cell_size == int(run.cell_size) else 16)
    exact = np.array((run.events.x[during], run.events.y[during]))
    cells = np.floor(exact / run.cell_size)
    scaled = exact * (size / run.cell_size)
    on_corners = run.cell_size == 1 and (exact == cells).all()  # columns and rows: aim at the middle
    within = size // 2 if on_corners else np.clip(np.floor(scaled - cells * size), 0, size - 1)
    x, y = np.clip(cells * size + within, -(10**8), 10**8).astype(np.int64).tolist()
    times, types = played.clock_ms(during), run.events.type[during]
    losses: list[str] = []
    if doubt := false_win(played):
        losses.append(joined("; ", doubt, message("the new file does not say that it was won")))
    if (times != run.events.t_ms[during] - played.zero_ms).any():
        losses.append(message("the new file rounds times to whole milliseconds"))
    if (scaled != np.floor(scaled)).any():
        losses.append(message("the new file rounds mouse positions to whole pixels"))
    if np.isin(types, list(_WHOLE_CLICKS)).any():
        losses.append(message("in the new file, each whole click becomes a press and a release"))
    if played.last_event + 1 < len(run.events):
        losses.append(message("the new file leaves out what the mouse did after the game ended"))
    events = [
        (index, (t_ms, part, x[index], y[index]))
        for index, (t_ms, event_type) in enumerate(zip(times.tolist(), types.tolist(), strict=True))
        for part in _WHOLE_CLICKS.get(event_type, (event_type,))
    ]
    return PixelLog(size, events, losses)


def lost_extras(played: Replay, kept: tuple[str, ...] = ()) -> list[str]:
    keys = [key for key in played.run.extra if key not in ("claimed", "player_bytes", *kept)]
    return (
        [message("the new file leaves out this extra data: {keys}", keys=", ".join(keys)[:80])]
        if keys
        else []
    )
