"""What is worth telling the user about a run that could still be analysed."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from speedstats.game import Replay
from speedstats.game.playback import off_board_hint, play
from speedstats.metrics import COLUMNS

_CLAIMS = ("time_s", "bbbv", "bbbv_solved", "left_clicks", "right_clicks", "chords")


def warnings(played: Replay, figure: Callable[[str], Any]) -> Iterator[str]:
    run = played.run
    claimed = run.extra.get("claimed")
    for key in _CLAIMS:
        value = claimed.get(key) if isinstance(claimed, Mapping) else None
        if isinstance(value, int | float) and abs(value) < 1e15 and abs(value - figure(key)) > 0.0005:
            column = COLUMNS[key]
            stated, replayed = (f"{number:.10g} {column.unit}".strip() for number in (value, figure(key)))
            yield f"{column.label}: the file says {stated}, but its events give {replayed}, which is used"
    if run.events.t_ms[played.first_event] < played.zero_ms:
        yield "cells open before the clock starts, so the time is too short: check start_ms"
    if played.game.result == "won":
        return
    if hint := off_board_hint(run):
        yield hint
    if played.game.result == "unfinished" and play(run.replace(left_chord=True)).result == "won":
        yield 'this would be a win if a left click on a number chorded: set "left_chord": true'
