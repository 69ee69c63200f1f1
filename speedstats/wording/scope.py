"""Whose games and which games an answer covers."""

from collections.abc import Sequence

from speedstats.language import Message, message
from speedstats.views.scope import WhyEmpty
from speedstats.wording.numbers import listed

_MOST_NAMES_SHOWN = 6


def no_games(why: WhyEmpty) -> Message:
    return {
        "no_games": message("The library has no games yet. Import your replays first.").settled_by("import"),
        "filtered_out": message("No game fits these filters. Leave one out.").settled_by("runs"),
        "only_rivals": message("Every game here is a rival's. Say which names are yours.").settled_by(
            "players"
        ),
    }[why]


def several_names(names: Sequence[str]) -> Message | None:
    """For personal statistics that cover more than one name."""
    if len(names) < 2:
        return None
    shown = listed([*sorted(names)[:_MOST_NAMES_SHOWN], *["..."] * (len(names) > _MOST_NAMES_SHOWN)])
    return message(
        "These games have {n} different names: {names}. If a name is not yours, mark it as a rival.",
        n=len(names),
        names=shown,
    ).settled_by("players")
