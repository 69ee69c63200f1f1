"""Files that hold games and are not read. Their formats are unpublished, so a name must tell them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from speedstats.errors import FormatError, SpeedstatsError
from speedstats.language import message


class UnreadFormatError(FormatError):
    """A file holds games, in a format that speedstats knows of and cannot read."""


def is_programs_store(name: str) -> bool:
    """Arbiter and Metasweeper each keep their games in a file of this name."""
    return re.split(r"[/\\!]", name)[-1].lower() == "stats.dat"


def _is_metasweepers(data: bytes) -> bool:
    """It has a version byte, and then enciphered records, each after its length in two bytes."""
    end = 1
    while end < len(data) and (length := int.from_bytes(data[end : end + 2], "big")):
        end += 2 + length
    return end == len(data)


def unread_format(name: str, data: bytes) -> UnreadFormatError | None:
    """The cause and the remedy, if this is the name of such a file."""
    if name.lower().endswith(".mvr"):
        return UnreadFormatError(
            message("speedstats cannot read the replays of Minesweeper X"),
            message("import Minesweeper X's stats.txt, or a RAWVF copy of the replay"),
        )
    if is_programs_store(name) and _is_metasweepers(data):
        return UnreadFormatError(
            message("speedstats cannot read Metasweeper's own list of your games"),
            message("export your games as CSV in Metasweeper, and import that file"),
        )
    if is_programs_store(name):
        return UnreadFormatError(
            message("speedstats cannot read Arbiter's own list of your games"),
            message("choose Game > Save Stats CSV in Arbiter, and import stats_csv.csv"),
        )
    return None


@contextmanager
def explained(name: str | None, data: bytes) -> Iterator[None]:
    """The name counts only once the content has failed, so a misnamed replay is still read."""
    try:
        yield
    except SpeedstatsError:
        if error := unread_format(name or "", data):
            raise error from None
        raise
