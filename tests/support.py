"""Games written as a player would tell them: a drawn board, then what the mouse did."""

from decimal import ROUND_HALF_UP, Decimal

from speedstats import Board, Events, EventType, Run, analyze
from speedstats.game import engine

STEP_MS = 100
OFF = (-1, -1)


def _action(*types):
    """An action is a list of (t_ms, type, x, y), with no time until `at` gives it one."""
    return lambda x, y: [(None, event_type, x, y) for event_type in types]


move = _action(EventType.MOVE)
left_down = _action(EventType.LEFT_DOWN)
left_up = _action(EventType.LEFT_UP)
right_down = _action(EventType.RIGHT_DOWN)
right_up = _action(EventType.RIGHT_UP)
middle_down = _action(EventType.MIDDLE_DOWN)
middle_up = _action(EventType.MIDDLE_UP)
shift_left_down = _action(EventType.SHIFT_LEFT_DOWN)
preflag = _action(EventType.PREFLAG)
toggle_marks = _action(EventType.TOGGLE_MARKS)

left = _action(EventType.LEFT_DOWN, EventType.LEFT_UP)
right = _action(EventType.RIGHT_DOWN, EventType.RIGHT_UP)
chord = _action(EventType.LEFT_DOWN, EventType.RIGHT_DOWN, EventType.LEFT_UP, EventType.RIGHT_UP)

whole_left = _action(EventType.LEFT)
whole_right = _action(EventType.RIGHT)
whole_chord = _action(EventType.CHORD)


def one_five(flag, number):
    """A 1.5 click: flag one cell, and with the button still down chord on another."""
    return right_down(*flag) + left(*number) + right_up(*number)


def at(t_ms, action):
    """The action with all its events at this time."""
    return [(t_ms, *event[1:]) for event in action]


def run_of(rows, *actions, **options):
    """A run. An event with no time of its own comes `STEP_MS` after the one before, the first at 0."""
    events, now = [], -STEP_MS
    for action in actions:
        for t_ms, *rest in action:
            now = now + STEP_MS if t_ms is None else t_ms
            events.append((now, *rest))
    return Run(Board.from_rows(rows), Events.of(events), **options)


def play(rows, *actions, **options):
    """The `Game` after these actions, which need not open a cell."""
    return engine.play(run_of(rows, *actions, **options))


def measure(rows, *actions, **options):
    """The `Analysis` of these actions."""
    return analyze(run_of(rows, *actions, **options))


def counted(game):
    """A game's clicks in words, such as `["left", "wasted chord"]`."""
    return [click.kind if click.effective else f"wasted {click.kind}" for click in game.clicks]


def rounded(value, places):
    """As people round: a half goes up."""
    return str(Decimal(f"{value:.9f}").quantize(Decimal(10) ** -places, ROUND_HALF_UP))
