"""The data that each page carries for its JavaScript. static/server.d.ts is made from these types.

In the tables of columns, each value is its difference from the one before (see frames.py).
"""

from typing import Literal, NotRequired, TypedDict

from speedstats.replay.marks import ButtonTiming, Ending, Kind, Mark, Step


class Clicks(TypedDict):
    t_ms: list[int]
    cell: list[int]
    bbbv_solved: list[int]
    clicks: list[int]
    clicks_effective: list[int]
    flags: list[int]
    one_five_clicks: NotRequired[list[int]]


class Pointer(TypedDict):
    t_ms: list[int]
    x: list[int]
    y: list[int]


class Buttons(TypedDict):
    t_ms: list[int]
    held: list[int]
    pressed: list[int]


class Changes(TypedDict):
    click: list[int]
    cell: list[int]


class Pace(TypedDict):
    bbbv: int
    result: Literal["won", "lost", "unfinished"]
    end_ms: int
    clicks: Clicks


class Frames(Pace):
    width: int
    height: int
    mines: list[int]
    start_ms: int
    steps_per_cell: int
    pointer: Pointer
    buttons: Buttons
    changes: Changes
    looks: str


class Gaps(TypedDict):
    """The fields of `LiveGap`, as they are and not as differences."""

    t_ms: list[int]
    behind_ms: list[int | None]
    drift: list[int]


class GhostElsewhere(Pace):
    same_board: bool
    gaps: Gaps


class GhostOnBoard(GhostElsewhere, Frames):
    pass


class ChanceSteps(TypedDict):
    clicks: list[int]
    elsewhere: list[int]


class ChanceChanges(TypedDict):
    clicks: list[int]
    cell: list[int]


class Chances(TypedDict):
    steps: ChanceSteps
    changes: ChanceChanges
    percents: list[int]


class Plan(TypedDict):
    run: Frames
    steps: list[Step]
    texts: list[str]
    """For the start, and for after each step."""


class Hindsight(TypedDict):
    lines: list[tuple[str, str, str]]
    """The least clicks, and the lost ones."""
    note: str
    lost: list[Mark]
    plan: Plan | None


class PositionForm(TypedDict):
    """How a position is written as text."""

    head: str
    letters: dict[str, str]
    """For each look of a cell."""


class ViewerData(TypedDict):
    run: Frames
    ghost: GhostOnBoard | GhostElsewhere | None
    kinds: list[Kind]
    ending: Ending
    chances: Chances
    position: PositionForm
    timings: list[ButtonTiming]
    at_s: float | None
    hindsight: Hindsight | str | None
    """A text is the address at which to ask for it."""


class MouseData(TypedDict):
    cellSize: int
    types: dict[str, int]


class Chosen(TypedDict, total=False):
    size: tuple[int, int, int]
    bbbv: tuple[int, int]
    seed: str
    board: Literal["given"]
    left_chord: bool
    question_marks: bool
    no_guess: bool
    way: str
    efficiency: int


class PlayData(MouseData):
    levels: list[tuple[str, tuple[int, int, int]]]
    ways: list[tuple[str, str]]
    chosen: Chosen
    mostFileBytes: int


class DrillData(MouseData):
    positions: int
    introduction: tuple[str, str]
    once: bool
    """What is due cannot be started again: the answers have changed what is due."""
