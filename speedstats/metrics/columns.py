"""The one declaration of a run's figures, which JSON, Parquet, the terminal and the docs all use."""

from dataclasses import dataclass
from typing import Literal

from speedstats.errors import UsageError, quoted

ColumnType = Literal["int", "float", "text", "bool", "datetime"]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: ColumnType
    label: str
    meaning: str
    unit: str = ""
    better: Literal["lower", "higher"] | None = None


# fmt: off
_COLUMNS = (
    Column("player", "text", "Player", "The name in the replay"),
    Column("program", "text", "Program", "The program that recorded the game"),
    Column("started_at", "datetime", "Started", "When the game began, on the player's wall clock"),
    Column("utc_offset_min", "int", "UTC offset", "How far that clock was ahead of UTC, where known", "min"),
    Column("level", "text", "Level", "beginner, beginner_9x9, intermediate, expert or custom, by size"),
    Column("width", "int", "Width", "Columns of the board", "cells"),
    Column("height", "int", "Height", "Rows of the board", "cells"),
    Column("mines", "int", "Mines", "Mines on the board"),
    Column("game_mode", "text", "Mode", "standard, no_guess, known_board, assisted or other"),
    Column("result", "text", "Result", "won, lost or unfinished"),
    Column("rankable", "bool", "Rankable", "A standard win on a ranked level with enough 3BV (2, 30, 100)"),
    Column("time_s", "float", "Time", "From the clock's start to the deciding click, with no +1 s", "s", "lower"),
    Column("bbbv", "int", "3BV", "The fewest left clicks that clear the board: openings + lone numbers"),
    Column("bbbv_solved", "int", "3BV solved", "Lone numbers opened + openings opened with all their border"),
    Column("openings", "int", "Openings", "Connected groups of 0 cells"),
    Column("islands", "int", "Islands", "Connected groups of lone numbers, which have no 0 beside them"),
    Column("zini", "int", "ZiNi", "Greedy estimate of the fewest clicks with flags and chords", "clicks"),
    Column("hzini", "int", "Human ZiNi", "The same, with openings first and chords on open cells only", "clicks"),
    Column("clicks", "int", "Clicks", "Left clicks + right clicks + chords"),
    Column("left_clicks", "int", "Left clicks", "Left releases that are not part of a chord"),
    Column("right_clicks", "int", "Right clicks", "Right clicks that mark a cell or are wasted on an open one"),
    Column("chords", "int", "Chords", "Clicks with both buttons, the middle button or Shift"),
    Column("clicks_effective", "int", "Effective clicks", "Clicks that changed the board; the rest are wasted"),
    Column("left_effective", "int", "Effective left", "Left clicks that opened a cell"),
    Column("right_effective", "int", "Effective right", "Right clicks that placed or removed a mark"),
    Column("chords_effective", "int", "Effective chords", "Chords that opened a cell"),
    Column("play_style", "text", "Style", "NF with no effective right click, otherwise FL"),
    Column("bbbv_per_s", "float", "3BV/s", "Speed: 3BV solved / time", "", "higher"),
    Column("clicks_per_s", "float", "Clicks/s", "Clicks / time", "", "higher"),
    Column("ioe", "float", "Efficiency", "IOE: 3BV solved / clicks", "3BV per click", "higher"),
    Column("correctness", "float", "Correctness", "Effective clicks / clicks", "", "higher"),
    Column("throughput", "float", "Throughput", "3BV solved / effective clicks", "3BV per click", "higher"),
    Column("estimated_time_s", "float", "Estimated time", "Estimate for the whole board at this pace", "s", "lower"),
    Column("rqp", "float", "RQP", "Time^2 / 3BV solved", "", "lower"),
    Column("ios", "float", "IOS", "log(3BV solved) / log(time), for times over 1 s", "", "higher"),
    Column("qg", "float", "QG", "Time^1.7 / 3BV solved", "", "lower"),
    Column("stnb", "float", "STNB", "K * sqrt(share of 3BV solved) / QG; K is 36, 162 or 435 by level", "", "higher"),
    Column("zne", "float", "ZNE", "ZiNi / clicks, for wins", "", "higher"),
    Column("znt", "float", "ZNT", "ZiNi / effective clicks, for wins", "", "higher"),
    Column("path_px", "float", "Path", "Pointer travel over the board, scaled to 16 px cells", "px", "lower"),
    Column("one_five_clicks", "int", "1.5 clicks", "Flags whose right press was held on into a chord"),
    Column("one_five_effective", "int", "Effective 1.5 clicks", "1.5 clicks whose chord opened a cell"),
    Column("one_five_rate", "float", "1.5-click rate", "Share of flag-then-chord pairs done as a 1.5 click", "", "higher"),
    Column("one_five_ms", "float", "1.5-click time", "Median flag-to-chord time in those pairs", "ms", "lower"),
    Column("flag_chord_ms", "float", "Flag-chord time", "Median flag-to-chord time in the other pairs", "ms", "lower"),
)
# fmt: on
COLUMNS = {column.name: column for column in _COLUMNS}

BOARD_COLUMNS = ("level", "width", "height", "mines", "bbbv", "openings", "islands", "zini", "hzini")
"""The figures that a board has before anyone plays it."""

_NICKNAMES = {"eff": "ioe", "3bvs": "bbbv_per_s", "date": "started_at"}


def find_column(name: str) -> Column:
    """The column that a person means by its key or its label, such as `bbbv_per_s` or `3BV/s`."""
    word = str(name).strip().lower()
    word = _NICKNAMES.get(word, word)
    for column in _COLUMNS:
        if word in (column.name, column.label.lower()):
            return column
    raise UsageError(f"{quoted(name)} is not a metric", "`speedstats metrics` lists them")
