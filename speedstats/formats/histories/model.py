"""What every kind of history reads into."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any, Literal, NamedTuple

from speedstats.errors import FormatError, SpeedstatsError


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
    year_first: bool = False
    """24/01/14 is in 2024."""
    unit: str | None = None
    """Of the times: one of `units.UNITS`. None is seconds, unless the times speak against it."""
    ignored: tuple[str, ...] = ()
    """The headings of columns that are not to be read."""
    won: str | None = None
    """What the result column has for a win. Anything else is then a loss."""
    odd_rows: Literal["keep", "skip"] | None = None
    """What to do with rows that are hard to believe. None asks."""
    sheets: tuple[str, ...] = ()
    """The sheets of a workbook that list games. With none, each that plainly does."""
    sheet_in_doubt: bool = False
    """`sheet` is unlike the workbook's list of games."""

    def said(self) -> "HistoryOptions":
        """The part that a user gives."""
        found = {"saved_on": None, "sheet": None, "decimal_mark": None, "layout": None}
        return replace(self, columns=dict(self.columns), sheet_in_doubt=False, **found)  # type: ignore[arg-type]

    def over(self, earlier: "HistoryOptions") -> "HistoryOptions":
        """These options, and the earlier answers wherever these give none."""
        usual, answers = vars(HistoryOptions()), vars(earlier.said())
        kept = {key: answers[key] for key, value in vars(self).items() if value == usual[key]}
        return replace(replace(self, **kept), columns={**earlier.columns, **self.columns})


Topic = Literal["sheet", "time_s", "level", "dates", "result", "unit", "odd_rows"]


class Way(NamedTuple):
    """One answer to a doubt."""

    value: str | None
    label: str
    options: HistoryOptions


class Doubt(NamedTuple):
    topic: Topic
    error: FormatError
    """Its cause, and the option that settles it."""
    ways: list[Way]
    """The last is the one that takes the table most as it stands."""


class Exported(NamedTuple):
    """What a row of our own export says of the run that it was."""

    id: str | None
    owner: str | None
    name: str | None
    """The name that was shown."""
    counted: bool
    note: str | None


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
    """What is worth knowing. The rows are true all the same."""
    heading: int | None = None
    """The number of bytes before the first game's line. None if the table cannot be cut there."""
    settled: HistoryOptions | None = None
    """The options, with all that the whole table showed. None when `heading` is.

    With these, the heading and some further whole lines read as those lines would in the grown file,
    or else give a problem, a warning or an error. Only `line` and `logs_every_game` may differ.
    """
    doubts: list[Doubt] = field(default_factory=list)
    """While there is one, the rows are only a guess, and must not be stored."""
    is_plain: bool = True
    """It shows that it is of Minesweeper. If not, it is worth a question only to a user who named it."""
    columns: dict[str, str | None] = field(default_factory=dict)
    """The key that each heading is taken for."""
