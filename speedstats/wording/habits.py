"""The names of the figures that a profile compares, and that a player can work on."""

from speedstats.language import N_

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
FIGURES = IN_A_GAME | {
    "moves": N_("Effective clicks per 3BV"),
    "rhythm": N_("Usual time between clicks"),
    "pauses": N_("Time added by stops"),
    "paying_flags": N_("Flags that a chord uses"),
    "one_five": N_("Use of the 1.5 click"),
    "pointer_speed": N_("Mouse speed (cells a second)"),
    "hesitation": N_("Pause at any pattern"),
}
