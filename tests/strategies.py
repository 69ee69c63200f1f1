"""Hypothesis strategies for boards and runs."""

from hypothesis import strategies as st

from speedstats import Board, Events, EventType, Run, deal

_SINGLE_EVENTS = [(event_type,) for event_type in EventType]
_GESTURES = [
    (EventType.LEFT_DOWN, EventType.LEFT_UP),
    (EventType.RIGHT_DOWN, EventType.RIGHT_UP),
    (EventType.SHIFT_LEFT_DOWN, EventType.LEFT_UP),
    (EventType.LEFT_DOWN, EventType.RIGHT_DOWN, EventType.RIGHT_UP, EventType.LEFT_UP),
    (EventType.RIGHT_DOWN, EventType.LEFT_DOWN, EventType.LEFT_UP, EventType.RIGHT_UP),
]
_GAPS_MS = (0, 0, 1, 7.25, 40, 130, 300, 70_000)


@st.composite
def boards(draw, most_side=8):
    """From empty to a single safe cell, but mostly at the densities that people play."""
    width, height = (draw(st.sampled_from(range(most_side, 0, -1))) for _ in range(2))
    share = draw(st.sampled_from((0.2, 0.15, 0.1, 0.25, 0.35, 0.6, 0, 1)))
    mines = min(round(share * width * height), width * height - 1)
    return deal(width, height, mines, seed=draw(st.integers(0, 2**32)))


def cells_of(board: Board, mine: bool):
    return [board.xy(cell) for cell, held in enumerate(board.layout) if held == mine]


@st.composite
def runs(draw):
    """A run that opens a cell, and then mixes sound play with any event, on the board or off it."""
    board = draw(boards(6))
    rng = draw(st.randoms(use_true_random=True))
    size = draw(st.sampled_from((1, 16, 24, 2.5, 300)))
    origin = draw(st.sampled_from((0, 1234.5, -5000, 1_770_000_000_000)))
    safe, mines = cells_of(board, mine=False), cells_of(board, mine=True)
    first = rng.choice(safe)
    steps = [(EventType.PREFLAG, cell) for cell in safe + mines if cell != first and rng.random() < 0.03]
    steps += [(EventType.LEFT_DOWN, first), (EventType.LEFT_UP, first)]
    for _ in range(draw(st.sampled_from((25, 10, 60, 3, 0)))):
        for event_type in rng.choice(rng.choice((_SINGLE_EVENTS, _GESTURES))):
            anywhere = rng.randint(-2, board.width + 1), rng.randint(-2, board.height + 1)
            flags = event_type in (EventType.RIGHT_DOWN, EventType.RIGHT) and mines and rng.random() < 0.6
            steps.append(
                (event_type, anywhere if rng.random() < 0.15 else rng.choice(mines if flags else safe))
            )
    within = draw(st.sampled_from(((0,), (0, 0.25, 0.5, 0.875))))
    events, now = [], origin
    for event_type, cell in steps:
        now += rng.choice(_GAPS_MS)
        events.append((now, event_type, *((side + rng.choice(within)) * size for side in cell)))
    return Run(
        board,
        Events.of(events),
        cell_size=size,
        start_ms=draw(st.sampled_from((None, origin, origin - 250))),
        question_marks=draw(st.booleans()),
        left_chord=draw(st.booleans()),
        game_mode=draw(st.sampled_from(("standard", "no_guess", "known_board", "assisted", "other"))),
        player=draw(st.sampled_from((None, "Simulated player", "Simulated 玩家 é"))),
    )
