"""What every kind of history reads into."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from speedstats.errors import SpeedstatsError


@dataclass(frozen=True)
class HistoryOptions:
    """What the user says about a table that does not say it itself. They are kept with the file."""

    level: str | None = None
    """The level of rows that give none."""
    columns: Mapping[str, str] = field(default_factory=dict)
    """Our key to the table's heading, as in `time_s=Zeit`."""
    day_first: bool | None = None
    """Whether 01/02/2025 is in February. None works it out from the column, or refuses to guess."""
    saved_on: date | None = None
    """The day that the file was saved, which is what "Today" in it means."""
    sheet: str | None = None
    """The one sheet of a workbook to read. None takes the first that lists games."""
    decimal_mark: str | None = None
    """A point or a comma, which tells what 1,234 means. None works it out from the times."""
    layout: str | None = None
    """The table's `History.format`, once its rows have shown it. Rows of another format are refused."""
    encoding: str | None = None
    """The name of the text's encoding. None works it out."""


class Exported(NamedTuple):
    """What a row of our own export says of the run that it was."""

    id: str | None
    owner: str | None
    name: str | None
    """The name that was shown."""


@dataclass(frozen=True, slots=True)
class HistoryRow:
    """One game of a history."""

    line: int
    figures: dict[str, Any]
    """The measured columns that the row gives, by key. `level`, `result`, `time_s` and `game_mode` always."""
    stamp_step_s: int = 1
    """How finely the row is dated: 1, 60 or 86400."""
    utc_only: bool = False
    site_id: str | None = None
    """A web site's own number for the game."""
    exported: Exported | None = None


@dataclass(frozen=True)
class History:
    format: str
    logs_every_game: bool
    """Losses are listed too, so a win rate can be told from it."""
    rows: list[HistoryRow]
    problems: list[SpeedstatsError]
    """One for each row that could not be used."""
    warnings: list[str] = field(default_factory=list)
    """What a person's own table may have meant otherwise."""
    heading: int | None = None
    """The number of bytes before the first game's line. None if the table cannot be cut there."""
    settled: HistoryOptions | None = None
    """The options, with all that the whole table showed. None when `heading` is.

    With these, the heading and some further whole lines read as those lines would in the grown file,
    or else give a problem, a warning or an error. Only `line` and `logs_every_game` may differ.
    """
