"""What the plots of a career say about the games that they show."""

import pandas as pd

from speedstats.career import selection
from speedstats.game.levels import CUSTOM, parse_level
from speedstats.language import _, ngettext, translated
from speedstats.metrics import Column
from speedstats.views.bests import why_no_wins
from speedstats.wording.bests import board_name, no_wins, nothing_to_show
from speedstats.wording.names import column_label
from speedstats.wording.numbers import number


def counted_wins(runs: pd.DataFrame, level: str | None, all_wins: bool) -> pd.DataFrame:
    """The level's wins, with or without a date."""
    return selection.on_level(selection.wins(runs, all_wins=all_wins), level)


def titled(subject: str, wins: pd.DataFrame, level: str | None) -> str:
    """A title that starts with the level, where one is known."""
    level = str(wins["level"].iloc[0]) if len(wins) else level and parse_level(level)
    if not level:
        return subject
    size = selection.size_labels(wins.head(1)).iloc[0] if level == CUSTOM and len(wins) else None
    return _("{level}: {subject}").format(level=board_name(level, size), subject=subject)


def axis_label(column: Column) -> str:
    return f"{column_label(column)} ({_(column.unit)})" if column.unit else column_label(column)


def lacking(figure: str) -> str:
    return _('We do not know "{figure}" for any of these wins. Import their replays.').format(figure=figure)


def why_empty(runs: pd.DataFrame, level: str | None, wins: pd.DataFrame, lack: str) -> str:
    """Why there is nothing to draw. If there are wins, it is for their `lack`."""
    if len(wins):
        return lack
    why = why_no_wins(selection.on_level(selection.own(runs), level))
    return translated(no_wins(why)) if why else nothing_to_show()


def win_count(count: int) -> str:
    return ngettext("{count} win", "{count} wins", count).format(count=number(count, 0))


def undated(count: int) -> str | None:
    text = ngettext(
        "{count} left out for a missing or wrong date", "{count} left out for missing or wrong dates", count
    )
    return text.format(count=number(count, 0)) if count else None
