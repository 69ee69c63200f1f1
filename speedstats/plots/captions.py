"""What the plots of a career say about the games that they show."""

import pandas as pd

from speedstats.analysis.summary import counted
from speedstats.career import selection
from speedstats.game.levels import CUSTOM, level_title, parse_level
from speedstats.metrics import Column

NO_GAMES = "No games to show. Add some with speedstats import, or loosen the filters."


def counted_wins(runs: pd.DataFrame, level: str | None, all_wins: bool) -> pd.DataFrame:
    """The level's wins, with or without a date."""
    return selection.on_level(selection.wins(runs, all_wins=all_wins), level)


def titled(subject: str, wins: pd.DataFrame, level: str | None) -> str:
    """A title that starts with the level, where one is known."""
    level = str(wins["level"].iloc[0]) if len(wins) else level and parse_level(level)
    if not level:
        return subject[0].upper() + subject[1:]
    size = f" {selection.size_labels(wins.head(1)).iloc[0]}" if level == CUSTOM and len(wins) else ""
    return f"{level_title(level)}{size}: {subject}"


def axis_label(column: Column) -> str:
    return f"{column.label} ({column.unit})" if column.unit else column.label


def in_sentence(column: Column) -> str:
    return column.label.lower() if column.label[1:].islower() and column.label[0].isalpha() else column.label


def why_empty(runs: pd.DataFrame, level: str | None, wins: pd.DataFrame, lacking: str) -> str:
    """Why there is nothing to draw. If there are wins, it is that they lack something."""
    if len(wins):
        return f"None of these wins has {lacking}. Import replays that do."
    games = selection.on_level(selection.own(runs), level)
    if not len(games):
        return NO_GAMES
    if (games["result"] == "won").any():
        return "No win here is rankable. Count every win with --all, or all_wins=True."
    return f"No win yet in {counted(len(games), 'game')}. The picture starts with your first."


def undated(count: int) -> str | None:
    return f"{count:,} with no believable date left out" if count else None
