"""What to practise for each pattern and each habit of the hand."""

from dataclasses import dataclass

from speedstats.coaching.steps import DETOUR_CELLS
from speedstats.solver.knowledge import CHAIN, MINE_COUNT

_SHAPES = {
    "1-1": "when all of one 1's closed cells touch another 1, the second's other cells are safe",
    "1-2": "the 2's cell that the 1 does not touch is a mine, and the 1's cells beyond the 2 are safe",
    "1-2-1": "along a wall, the mines face the 1s and the cell facing the 2 is safe",
    "1-2-2-1": "along a wall, the mines face the 2s and the cells facing the 1s are safe",
}
PATTERNS = {
    **{name: f"Learn it as a shape: {rule}." for name, rule in _SHAPES.items()},
    **{
        f"reduced {name}": f"Take the known mines off each number as you read it, and see the {name}: {rule}."
        for name, rule in _SHAPES.items()
    },
    CHAIN: "Play the easy cells nearby first, which often break the chain. Study the shapes that recur.",
    MINE_COUNT: "Count the mines left while you clear the last easy cells, before you reach the ending.",
}


@dataclass(frozen=True)
class Habit:
    title: str
    noun: tuple[str, str]
    method: str
    practice: str


_PER_CLICK = (
    "The time that one adds to a plain move of the same distance and clicks, so one made in passing is free. "
    "It is capped at your usual time for a click, since the rest would be thought. "
    "If you click while you think, the real gain is less."
)
HABITS = {
    "wasted_left": Habit(
        "Wasted left clicks",
        ("wasted left click", "wasted left clicks"),
        _PER_CLICK,
        "Click each cell once, and see what an opening clears before you click beside it.",
    ),
    "wasted_right": Habit(
        "Wasted right clicks",
        ("wasted right click", "wasted right clicks"),
        _PER_CLICK,
        "Let the pointer reach the mine before you press.",
    ),
    "wasted_chord": Habit(
        "Chords that open nothing",
        ("empty chord", "empty chords"),
        _PER_CLICK,
        "Chord only a number that has all its flags and a closed cell left, not to see whether it works.",
    ),
    "unused_flags": Habit(
        "Flags that no chord uses",
        ("unused flag", "unused flags"),
        _PER_CLICK + " What a flag saves as a reminder is not measured.",
        "Choose the chord first, and flag only what it needs. A few NF games teach you to leave mines bare.",
    ),
    "taken_back": Habit(
        "Flags taken back",
        ("click on a flag that is taken back", "clicks on flags that are taken back"),
        "Placing and removing count as a click each. " + _PER_CLICK,
        "Flag only a mine that you have proved, and let the pointer arrive before you press.",
    ),
    "detours": Habit(
        "Pointer detours",
        ("detour", "detours"),
        f"A detour goes {DETOUR_CELLS} cells or more out of the way between two clicks; a curve is none. It "
        "costs what it adds to a like plain move, capped at your time for that much travel. "
        "Some of that time is a search for the next move.",
        "Find the next move with your eyes, then move once. Finish an area before you leave it.",
    ),
}
