"""Telling the user whose games a command covers."""

from __future__ import annotations

from typing import TYPE_CHECKING

from speedstats.cli import output
from speedstats.views.scope import Scope

if TYPE_CHECKING:
    import pandas as pd


def note_no_games(scope: Scope) -> None:
    from speedstats.wording.scope import no_games

    output.note(no_games(scope.why_empty()))


def own_runs(scope: Scope) -> pd.DataFrame:
    """The runs that personal statistics cover, after a word on whose they are or why there are none."""
    from speedstats.wording.scope import whose

    runs = scope.own_runs()
    if not len(runs):
        note_no_games(scope)
    elif note := whose(runs):
        output.note(note)
    return runs
