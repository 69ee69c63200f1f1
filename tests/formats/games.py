"""One small game for every format to hold, and what the tests ask of any reader."""

from datetime import datetime

import pytest

from speedstats import Board, Events, EventType, Run, SpeedstatsError, read_all
from speedstats.game import replay

BOARD = Board.from_rows(
    [
        "*.*.....",
        "........",
        "........",
        "........",
        "........",
        "........",
        "........",
        "********",
    ]
)
START = datetime(2026, 3, 1, 19, 4, 11)
# An opening, a middle click that does nothing, and a 1.5 click that wins at 1.25 s.
EVENTS = (
    (0, "left_down", 70, 70),
    (0, "left_up", 70, 70),
    (100, "move", 62, 77),
    (110, "move", 63, 75),
    (150, "middle_down", 63, 75),
    (180, "middle_up", 63, 75),
    (200, "move", 40, 8),
    (300, "right_down", 40, 8),
    (1100, "move", 40, 24),
    (1200, "left_down", 40, 24),
    (1250, "left_up", 40, 24),
)


def log(*events):
    return Events.of((t_ms, EventType[name.upper()], x, y) for t_ms, name, x, y in events)


def named(run):
    """A run's events as `log` takes them."""
    return [(t_ms, EventType(kind).name.lower(), x, y) for t_ms, kind, x, y in run.events]


def game(*events, **changes):
    run = Run(BOARD, log(*(events or EVENTS)), cell_size=16, start_ms=0, player="Ada", started_at=START)
    return run.replace(**changes)


def outcome(run):
    played = replay(run)
    return played.game.result, played.time_ms, [(c.kind, c.cell, c.effective) for c in played.clicks]


def patched(data, offset, new):
    return data[:offset] + new + data[offset + len(new) :]


def refusal(source):
    """The one line that a bad input gets."""
    with pytest.raises(SpeedstatsError) as caught:
        read_all(source)
    assert caught.value.remedy
    assert len(str(caught.value).splitlines()) == 1
    return str(caught.value)
