"""The names and values of the figures that a profile compares, and that a player can work on."""

from speedstats.language import N_, _
from speedstats.solver.knowledge import CHAIN, MINE_COUNT
from speedstats.wording.numbers import number, percent
from speedstats.wording.review import pattern_name
from speedstats.wording.run import with_seconds

IN_A_GAME = {
    "flags": N_("Flags in a game"),
    "wasted_clicks": N_("Wasted clicks in a game"),
    "wasted_left": N_("Wasted left clicks in a game"),
    "wasted_right": N_("Wasted right clicks in a game"),
    "wasted_chord": N_("Wasted chords in a game"),
    "unused_flags": N_("Unused flags in a game"),
    "taken_back": N_("Clicks on removed flags in a game"),
    "path": N_("Mouse path in a game (cells)"),
    "detours": N_("Extra mouse trips in a game"),
    "needless_guesses": N_("Needless guesses in a game"),
}
"""Those that are told as players count them, and not per 3BV."""
_NAMES = IN_A_GAME | {
    "moves": N_("Effective clicks per 3BV"),
    "rhythm": N_("Usual time between clicks"),
    "pauses": N_("Time added by stops"),
    "paying_flags": N_("Flags that a chord uses"),
    "one_five": N_("Use of the 1.5 click"),
    "pointer_speed": N_("Mouse speed (cells a second)"),
    "hesitation": N_("Pause at any pattern"),
    f"hesitation {CHAIN}": N_("Pause at a long chain of logic"),
    f"hesitation {MINE_COUNT}": N_("Pause to count the mines"),
}
_SHARES = ("paying_flags", "one_five", "pauses")


def figure_name(figure: str) -> str:
    if figure in _NAMES:
        return _(_NAMES[figure])
    return _("Pause at a {pattern}").format(pattern=pattern_name(figure.partition(" ")[2]))


def decimals_for(figure: str, *values: float) -> int:
    """The same for all the values that stand side by side."""
    if figure in IN_A_GAME or figure == "pointer_speed":
        return 2 if max(values) < 1 else 1 if min(values) < 100 else 0
    return 3 if figure == "rhythm" else 2


def figure_value(figure: str, value: float, decimals: int, *, change: bool = False) -> str:
    if figure in _SHARES:
        # Pauses are a factor of the time, and are told as what they add to it.
        return percent(value - 1 if figure == "pauses" and not change else value, signed=change)
    text = number(value, decimals, signed=change)
    return with_seconds(text) if figure.startswith(("rhythm", "hesitation")) else text
