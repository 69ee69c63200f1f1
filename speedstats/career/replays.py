"""The games that have a replay, and the checks of what a function that needs them is given."""

from numbers import Integral

import pandas as pd

from speedstats.career import selection
from speedstats.errors import UsageError
from speedstats.language import message
from speedstats.library import Library

_NEEDED = ("replay", "game_mode", "bbbv_solved", "play_style")


def library_of(library: Library | None) -> Library:
    if library is not None and not isinstance(library, Library):
        cause = message("{kind} is not a library", kind=type(library).__name__)
        raise UsageError(cause, message("give a Library, and a table as runs="))
    return Library() if library is None else library


def check_counts(**counts: int) -> None:
    for name, count in counts.items():
        if not isinstance(count, Integral) or count < 1:
            raise UsageError(message("{name} must be a whole number", name=name), message("give 1 or more"))


def replayed(library: Library, runs: pd.DataFrame | None, *columns: str) -> pd.DataFrame:
    """The player's games that can be coached, of these or else of the library's."""
    runs = selection.own(library.runs(mine=True) if runs is None else runs)
    if not {*_NEEDED, *columns} <= set(runs.columns):
        raise UsageError(
            message("this table of games does not have all its columns"),
            message("give whole rows of Library.runs()"),
        )
    # On a known or assisted board, moves do not show what the player can read.
    return runs[runs["replay"].notna() & runs["game_mode"].isin(["standard", "no_guess"])].drop_duplicates(
        "id"
    )
