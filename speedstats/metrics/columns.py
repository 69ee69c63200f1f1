"""All of a run's figures, in the order of the JSON, the table and the docs. A new one goes in `rates.py`."""

from functools import cache

from speedstats.errors import UsageError, quoted
from speedstats.language import LANGUAGES, N_, _, message, speaking
from speedstats.metrics.declaration import Column
from speedstats.metrics.rates import METRICS

# fmt: off
_COLUMNS = (
    Column("player", "text", N_("Player"), N_("The name in the replay.")),
    Column("program", "text", N_("Program"), N_("The program that recorded the game.")),
    Column("started_at", "datetime", N_("Started"), N_("When the game began, on the player's own clock.")),
    Column("utc_offset_min", "int", N_("UTC offset"), N_("How far that clock was ahead of UTC, if this is known."), N_("min")),
    Column("level", "text", N_("Level"), N_("The board's size and mines: beginner, beginner_9x9, intermediate, expert or custom.")),
    Column("width", "int", N_("Width"), N_("The number of columns."), N_("cells")),
    Column("height", "int", N_("Height"), N_("The number of rows."), N_("cells")),
    Column("mines", "int", N_("Mines"), N_("The number of mines.")),
    Column("game_mode", "text", N_("Mode"), N_("How the game was played: standard, no_guess, known_board, assisted, efficiency or other.")),
    Column("result", "text", N_("Result"), N_("How the game ended: won, lost or unfinished.")),
    METRICS["rankable"].column,
    Column("time_s", "float", N_("Time"), N_("From the start of the clock to the last click. No second is added."), N_("s"), "lower"),
    Column("bbbv", "int", N_("3BV"), N_("The fewest left clicks that clear the board: one for each opening and each lone number.")),
    Column("bbbv_solved", "int", N_("3BV solved"), N_("The 3BV that was cleared. An opening counts when all its edge is open.")),
    Column("openings", "int", N_("Openings"), N_("Groups of empty cells. One click opens a whole group.")),
    Column("islands", "int", N_("Islands"), N_("Groups of lone numbers. A lone number touches no opening.")),
    Column("zini", "int", N_("ZiNi"), N_("About the fewest clicks that clear the board with flags and chords."), N_("clicks")),
    Column("hzini", "int", N_("Human ZiNi"), N_("ZiNi as a person can play it: openings first, and chords only on open cells."), N_("clicks")),
    Column("clicks", "int", N_("Clicks"), N_("Left clicks + right clicks + chords.")),
    Column("left_clicks", "int", N_("Left clicks"), N_("Clicks of the left button that are not part of a chord.")),
    Column("right_clicks", "int", N_("Right clicks"), N_("Right clicks that mark a cell, or are wasted on an open cell.")),
    Column("chords", "int", N_("Chords"), N_("Clicks with both buttons, with the middle button, or with Shift.")),
    Column("clicks_effective", "int", N_("Effective clicks"), N_("Useful clicks, which changed the board. The other clicks are wasted.")),
    Column("left_effective", "int", N_("Effective left"), N_("Left clicks that opened a cell.")),
    Column("right_effective", "int", N_("Effective right"), N_("Right clicks that put a mark or took one away.")),
    Column("chords_effective", "int", N_("Effective chords"), N_("Chords that opened a cell.")),
    *(one.column for name, one in METRICS.items() if name != "rankable"),
    Column("one_five_clicks", "int", N_("1.5 clicks"), N_("You put a flag, keep the right button down, and chord with the left.")),
    Column("one_five_effective", "int", N_("Effective 1.5 clicks"), N_("1.5 clicks whose chord opened a cell.")),
    Column("one_five_rate", "float", N_("1.5-click rate"), N_("How often a flag and its chord were done as a 1.5 click."), "", "higher", as_percent=True),
    Column("one_five_ms", "float", N_("1.5-click time"), N_("The usual (median) time from flag to chord in a 1.5 click."), N_("ms"), "lower"),
    Column("flag_chord_ms", "float", N_("Flag-chord time"), N_("The usual (median) time from flag to chord as two separate clicks."), N_("ms"), "lower"),
)
# fmt: on
COLUMNS = {column.name: column for column in _COLUMNS}

BOARD_COLUMNS = ("level", "width", "height", "mines", "bbbv", "openings", "islands", "zini", "hzini")
"""The figures that a board has before anyone plays it."""

CLICKS_ABOVE_LEAST = Column(
    "clicks_above_least",
    "int",
    N_("Clicks above the least"),
    N_("Your clicks in a win, less the fewest clicks that clear its board."),
    better="lower",
)
"""It is slow to find, so it is worked out on demand, and no stored table has it."""

BEFORE_PLAY = frozenset({*BOARD_COLUMNS, "player", "program", "started_at", "utc_offset_min", "game_mode"})
"""The figures that do not depend on how a game went."""


def _made_from(name: str) -> frozenset[str]:
    found = {name}
    for key, one in METRICS.items():
        if one.column.type != "bool" and found.intersection(one.inputs):
            found.add(key)
    return frozenset(found)


OF_TIME = _made_from("time_s")
"""The figures that tell how fast a game was."""

_FIRST = ("time_s", "bbbv_per_s", "ioe", "stnb", "qg", "rqp", "clicks_per_s")
_NOT_FOLLOWED = ("utc_offset_min", "width", "height", "mines")
FOLLOWED = tuple(
    column
    for column in dict.fromkeys(
        (*map(COLUMNS.__getitem__, _FIRST), *sorted(_COLUMNS, key=lambda one: not one.better))
    )
    if column.type in ("int", "float") and column.name not in _NOT_FOLLOWED
)
"""For a menu: the figures that a player would follow, the best known first."""

_NICKNAMES = {
    **{"eff": "ioe", "3bvs": "bbbv_per_s", "date": "started_at", "时间": "time_s"},
    # Those of Metasweeper's counters.
    **{
        "rtime": "time_s",
        "bbbv_s": "bbbv_per_s",
        "cl": "clicks",
        "cl_s": "clicks_per_s",
        "ce": "clicks_effective",
    },
    **{
        "left": "left_clicks",
        "right": "right_clicks",
        "double": "chords",
        "op": "openings",
        "isl": "islands",
    },
    **{"corr": "correctness", "thrp": "throughput", "etime": "estimated_time_s"},
}


@cache
def column_names() -> dict[str, Column]:
    """Each figure by its key, its nicknames and its label in every language, in small letters."""
    every = (*_COLUMNS, CLICKS_ABOVE_LEAST)
    names: dict[str, Column] = {}
    for language in reversed(LANGUAGES):
        with speaking(language):
            names |= {_(column.label).lower(): column for column in every}
    names |= {nickname: COLUMNS[key] for nickname, key in _NICKNAMES.items()}
    return names | {column.name: column for column in every}


def known_column(name: str) -> Column | None:
    return COLUMNS.get(name) or column_names().get(name.strip().lower())


def find_column(name: str, *, on_demand: bool = False) -> Column:
    """The column that a person means by its key or its label, such as `bbbv_per_s` or `3BV/s`."""
    if (column := known_column(str(name))) and (on_demand or column is not CLICKS_ABOVE_LEAST):
        return column
    raise UsageError(
        message("there is no figure called {name}", name=quoted(name)),
        message("look at the list of figures").settled_by("metrics"),
    )
