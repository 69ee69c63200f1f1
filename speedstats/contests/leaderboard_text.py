"""Why a leaderboard leaves a game out."""

from msgspec.structs import asdict

from speedstats.contests.games import SentGame
from speedstats.language import _, joined
from speedstats.replay.text import why_not_rankable
from speedstats.ui.numbers import UNKNOWN, seconds


def left_out(game: SentGame) -> tuple[str, str]:
    """Which game it is, and why."""
    which = _("{file} ({player}, {time} s)").format(
        file=game.file, player=game.player or UNKNOWN, time=seconds(game.time_s)
    )
    if why := why_not_rankable(asdict(game)):
        return which, why
    if not game.player:
        return which, _("it has no player's name")
    return which, joined("", _("this ranking uses the other size of Beginner")).settled_by("beginner")
