"""Files that hold games and are not read. Their formats are unpublished, so only a name tells them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from speedstats.errors import FormatError, SpeedstatsError
from speedstats.language import message


class UnreadFormatError(FormatError):
    """A file holds games, in a format that speedstats knows of and cannot read."""


def is_arbiters_store(name: str) -> bool:
    return re.split(r"[/\\!]", name)[-1].lower() == "stats.dat"


def unread_format(name: str) -> UnreadFormatError | None:
    """The cause and the remedy, if this is the name of such a file."""
    if name.lower().endswith(".mvr"):
        return UnreadFormatError(
            message("speedstats cannot read the replays of Minesweeper X"),
            message("import Minesweeper X's stats.txt, or a RAWVF copy of the replay"),
        )
    if is_arbiters_store(name):
        return UnreadFormatError(
            message("speedstats cannot read Arbiter's own list of your games"),
            message("choose Game > Save Stats CSV in Arbiter, and import stats_csv.csv"),
        )
    return None


@contextmanager
def explained(name: str | None) -> Iterator[None]:
    """The name counts only once the content has failed, so a misnamed replay is still read."""
    try:
        yield
    except SpeedstatsError:
        if error := unread_format(name or ""):
            raise error from None
        raise
