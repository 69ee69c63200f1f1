"""What trains each figure: a drill, or a way of playing."""

from typing import Literal, NamedTuple

from speedstats.coaching.habits import figure_for
from speedstats.coaching.pace import PATTERNS


class Training(NamedTuple):
    place: Literal["drill", "play"]
    kind: str
    """The kind of drill, or the way of playing."""


TRAININGS: dict[str, Training] = {
    **dict.fromkeys(
        ("wasted_clicks", "wasted_left", "wasted_right", "wasted_chord"), Training("play", "wasted")
    ),
    "moves": Training("play", "efficiency"),
    **dict.fromkeys(("paying_flags", "unused_flags", "taken_back"), Training("play", "flags")),
    **dict.fromkeys(("path", "detours"), Training("play", "path")),
    **dict.fromkeys(("rhythm", "pointer_speed"), Training("drill", "aim")),
    "one_five": Training("drill", "one-five"),
    "needless_guesses": Training("drill", "guesses"),
    **dict.fromkeys(("pauses", "hesitation"), Training("drill", "hesitations")),
    **{figure_for("hesitation", pattern): Training("drill", pattern) for pattern in PATTERNS},
}
"""By the names of `habits.tallies`. These are the figures that a player can work on."""
