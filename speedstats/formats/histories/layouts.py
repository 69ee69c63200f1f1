"""The tables that known programs write, and how each differs from a table that a person made."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from speedstats.formats.histories import values
from speedstats.formats.histories.headings import DATE_PARTS
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.tables import TextTable, heading_key, word

SITE = "minesweeper.online"
SITE_HEADINGS = ["Index", "Time", "NF", "3BV", "3BV/s", "Eff", "Date"]

OWN_KEYS = ("id", "owner", "spelling")

_ARBITER = "Minesweeper Arbiter"
_OPENMS_LEVELS = {"1": "beginner_8x8", "2": "intermediate", "3": "expert"}
# Three digits after a mark may be thousands, and a spreadsheet may add two zeros.
_FRACTION = re.compile(r"[.,](?!\d{3}$|0+$)\d+$")
_EFFECTIVE = ("left_effective", "right_effective", "chords_effective")


@dataclass(frozen=True)
class Layout:
    """How to read one table."""

    format: str
    columns: Mapping[str, int]
    program: str | None = None
    parsers: Mapping[str, Callable[[str], Any]] = field(default_factory=dict)
    """For the keys whose cells this format writes in its own way."""
    blanks: Mapping[str, Any] = field(default_factory=dict)
    """What an empty cell means, where it is not "unknown"."""
    required: tuple[str, ...] = ()
    whole_rows: bool = False
    """The program fills every column, so a short row was cut off."""
    dates_the_end: bool = False
    utc_only: bool = False
    may_log_losses: bool = True
    is_our_export: bool = False

    @property
    def is_arbiters(self) -> bool:
        return self.program == _ARBITER


def layout_of(table: TextTable, columns: dict[str, int], options: HistoryOptions) -> Layout:
    names = [heading_key(heading) for heading in table.header.cells]
    if "level" not in columns and "game_mode" in columns and _holds_levels(table, columns["game_mode"]):
        columns["level"] = columns.pop("game_mode")
    if {"bbbvs", "lcl", "mode", *DATE_PARTS[:4]} <= set(names):
        return _stats_csv(table, columns, names)
    if {"event", "solved3bv", "doubleclicks", *DATE_PARTS} <= set(names):
        # Metasweeper copies the header. Arbiter counts a path in whole pixels, and Metasweeper does not.
        paths = table.column(columns["path_px"]) if "path_px" in columns else []
        is_copy = _mostly([_FRACTION.search(path) is not None for path in paths if path != "0"])
        return Layout(
            "metasweeper_textstats" if is_copy else "arbiter_textstats",
            _without(columns, "level") if {"width", "height", "mines"} <= columns.keys() else columns,
            "Metasweeper" if is_copy else _ARBITER,
            parsers={"result": values.ending},
            blanks={"game_mode": "other"},
            required=("result", "bbbv"),
            whole_rows=True,
            dates_the_end=True,
        )
    if {"3bv", "solved", "est", "middle", "started"} <= set(names):
        return Layout(
            "minesweeper_x", columns, "Minesweeper X", required=("bbbv", "bbbv_solved"), whole_rows=True
        )
    blanks = {"nf": "FL"}
    if {"time", "nf", "3bv", "3bv/s", "eff", "date"} <= set(names):
        if "id" in names and "link" in names:
            columns["site_id"] = names.index("id")
            return Layout("bv_distribution", columns, SITE, required=("bbbv",), whole_rows=True)
        if "level" not in columns:
            return Layout("site_table", columns, SITE, blanks=blanks, required=("bbbv",))
    # Our own export holds whichever games were saved, unless it says otherwise.
    if ours := "rankable" in names:
        columns |= {key: names.index(key) for key in OWN_KEYS if key in names}
    parsers = {}
    if "result" not in columns:
        columns |= _results_by_their_words(table, columns, options)
    elif (won := options.won) is not None:
        parsers["result"] = lambda text: "won" if word(text) == word(won) else "lost"
        blanks["result"] = "lost" if won else "won"
    return Layout(
        "table", columns, parsers=parsers, blanks=blanks, may_log_losses=not ours, is_our_export=ours
    )


def _results_by_their_words(
    table: TextTable, columns: dict[str, int], options: HistoryOptions
) -> dict[str, int]:
    """A column of nothing but words such as won and lost has the results, whatever its heading."""
    ignored = set(map(heading_key, options.ignored))
    for index, heading in enumerate(table.headings[:256]):
        if index not in columns.values() and heading_key(heading) not in ignored:
            words = set(table.column(index))
            if any(map(values.is_a_loss, words)) and all(map(values.result_named, words)):
                return {"result": index}
    return {}


def _stats_csv(table: TextTable, columns: dict[str, int], names: list[str]) -> Layout:
    columns["level"] = names.index("mode")
    columns = _without(columns, "game_mode", "bbbv_per_s")
    layout = Layout(
        "arbiter_stats_csv", columns, _ARBITER, required=("bbbv",), whole_rows=True, dates_the_end=True
    )
    if _mostly([cell in _OPENMS_LEVELS for cell in table.column(columns["level"])]):
        return replace(
            layout,
            format="openms_stats_csv",
            program=None,
            columns=_without(columns, *_EFFECTIVE),
            # Its NF allows flags that were taken back, so only a game with no right click is surely NF.
            parsers={
                "level": lambda text: _OPENMS_LEVELS.get(text) or values.level(text),
                "play_style": lambda text: "FL" if values.play_style(text) == "FL" else None,
            },
            utc_only=True,
        )
    if "bbbv" in columns:
        pairs = zip(table.column(columns["bbbv"]), table.column(names.index("bbbvs")), strict=True)
        if _mostly([bbbv == rate for bbbv, rate in pairs]):
            return replace(layout, format="metasweeper_stats_csv", program="Metasweeper")
    return layout


def _holds_levels(table: TextTable, index: int) -> bool:
    return _mostly([values.level_in(cell) is not None for cell in table.column(index)[:200] if cell])


def _mostly(votes: list[bool]) -> bool:
    return 2 * sum(votes) > len(votes)


def _without(columns: Mapping[str, int], *keys: str) -> dict[str, int]:
    return {key: index for key, index in columns.items() if key not in keys}
