"""What trains each heading: a drill, or a way of playing."""

from collections.abc import Collection
from typing import Literal, NamedTuple

from speedstats.analysis.headings import IDLE, PATTERNS, WASTED
from speedstats.errors import UsageError, one_of, quoted
from speedstats.language import message


class Training(NamedTuple):
    place: Literal["drill", "play"]
    kind: str
    """The kind of drill, or the way of playing."""


TRAININGS: dict[str, Training] = {
    **dict.fromkeys(("moves", "paying_flags", "edge_clicks"), Training("play", "efficiency")),
    **dict.fromkeys(IDLE, Training("play", "flags")),
    **dict.fromkeys(("rhythm", "left_clicks", "pointer_speed"), Training("drill", "aim")),
    **dict.fromkeys(("flagging", "chording", "one_five"), Training("drill", "one-five")),
    **dict.fromkeys(("path", "detours"), Training("play", "path")),
    **dict.fromkeys(("wasted", *WASTED), Training("play", "wasted")),
    **dict.fromkeys(("pauses", "easy_pauses", "searching", "hesitation"), Training("drill", "hesitations")),
    **{f"hesitation {pattern}": Training("drill", pattern) for pattern in PATTERNS},
    **dict.fromkeys(("guess_pauses", "needless_guesses"), Training("drill", "guesses")),
}
"""These are the headings that a player can work on."""


def checked_heading(name: str, known: Collection[str] = TRAININGS) -> str:
    """The factor `wasted` also goes by the name of its column."""
    name = "wasted" if name == "wasted_clicks" else name
    if not isinstance(name, str) or name not in known:
        cause = message("{name} is not a figure that you can work on", name=quoted(name))
        raise UsageError(cause, one_of(known))
    return name
