"""The columns of the click table, for one game and for a library."""

from typing import Any, Literal, NamedTuple

Clicks = dict[str, list[Any]]
"""One game's clicks, column by column. What does not apply, or cannot be known, is None."""

RULES = 1
"""Raise it when the same replay would give other values. Stored tables are then made anew."""


class ClickColumn(NamedTuple):
    name: str
    dtype: Literal["int32", "Int32", "int64", "Int64", "float64", "bool", "boolean", "str"]
    """As pandas names it."""
    meaning: str


# fmt: off
CLICK_COLUMNS = {column.name: column for column in map(ClickColumn._make, (
    ("id", "str", "The game, as in the table of runs"),
    ("click", "int32", "Its number in the game, from 0"),
    ("t_ms", "int64", "When, on the game's clock; below 0 before the clock starts"),
    ("gap_ms", "int64", "The time on the clock since the click before"),
    ("kind", "str", "`left`, `right` or `chord`"),
    ("x", "int32", "The column, from 0"),
    ("y", "int32", "The row, from 0"),
    ("effect", "str", "`open`, `flag`, `question mark`, `unmark`, `blast` or `wasted`"),
    ("effective", "bool", "It changed the board"),
    ("opened", "int32", "The cells that it opened"),
    ("bbbv", "int32", "The 3BV that it solved"),
    ("one_five", "boolean", "It is the chord of a 1.5 click; null if the log has no button timing"),
    ("pair_ms", "Int64", "For a chord straight after a flag beside it, the time from that flag"),
    ("held_ms", "Int64", "How long that flag's button stayed down; null if the left button chords"),
    ("distance", "float64", "Cells from the click before, in a straight line"),
    ("reach", "float64", "For a useful click, cells from the useful click before"),
    ("path", "float64", "Cells that the pointer went since the click before, measured every 50 ms"),
    ("pointer_speed", "float64", "Cells a second on that path, while it moved"),
    ("detour", "float64", "The extra cells of a trip well out of the way since the click before, or 0"),
    ("move_ms", "Int64", "For a move, the time since the move before, with its flags"),
    ("verdict", "str", "The review's verdict on the move"),
    ("pattern", "str", "What it took to see that the move was safe, or a blunder"),
    ("risk", "float64", "The move's chance of hitting a mine"),
    ("least_risk", "float64", "That of the best cell on the board"),
    ("safest_x", "Int32", "For a move that was not safe, the column of the nearest best cell"),
    ("safest_y", "Int32", "Its row"),
    ("opening_click", "bool", "It was made at random, to find an opening"),
    ("role", "str", "`useful`, `wasted` or `idle_flag`"),
    ("idle", "str", "What became of an idle flag: `unused` or `taken_back`"),
    ("needed", "str", "What this move, or else the next one, needed: `easy`, `pattern` or `guess`"),
    ("needed_pattern", "str", "Which pattern that was"),
    ("in_start", "bool", "It is or leads to the first opened cell or an opening click, so has no hand"),
    ("start_ms", "int64", "Its part of the time: the search for an opening"),
    ("hand_ms", "int64", "Its part of the time: making a useful click"),
    ("extra_ms", "int64", "Its part of the time: what a wasted click or an idle flag added"),
    ("pause_ms", "int64", "Its part of the time: the pause before it, for what was `needed`"),
))}
# fmt: on
PARTS = ("start_ms", "hand_ms", "extra_ms", "pause_ms")
"""Over a game's clicks they add up to its time."""
