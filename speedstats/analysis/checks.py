"""What is worth telling the user about a run that could still be analysed."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from speedstats.game import Replay, Run
from speedstats.game.engine import false_win, off_board_hint, play
from speedstats.language import message
from speedstats.metrics import COLUMNS

_CLAIMS = ("time_s", "bbbv", "bbbv_solved", "left_clicks", "right_clicks", "chords")


def claim(run: Run, key: str) -> float | None:
    """The file's own figure, if it states a number that could be one."""
    claimed = run.extra.get("claimed")
    value = claimed.get(key) if isinstance(claimed, Mapping) else None
    return value if isinstance(value, int | float) and abs(value) < 1e15 else None


def warnings(played: Replay, figure: Callable[[str], Any]) -> Iterator[str]:
    run = played.run
    if doubt := false_win(played):
        yield doubt
    for key in _CLAIMS:
        if (value := claim(run, key)) is not None and abs(value - figure(key)) > 0.0005:
            yield message(
                "{figure}: the file says {stated}, but its clicks give {replayed}. We use {replayed}.",
                figure=message(COLUMNS[key].label),
                stated=f"{value:.10g}",
                replayed=f"{figure(key):.10g}",
            )
    if run.events.t_ms[played.first_event] < played.zero_ms:
        yield message(
            "The time is too short, because cells open before the clock starts. Check start_ms in the file."
        )
    if played.game.result == "won":
        return
    if hint := off_board_hint(run):
        yield hint
    if played.game.result == "unfinished" and play(run.replace(left_chord=True)).result == "won":
        yield message(
            'This game is a win if a left click on a number is a chord. If so, set "left_chord": true.'
        )
