"""Choosing rows of the table: the shared filters, and the ways to name one run."""

from collections.abc import Mapping
from functools import reduce

import pyarrow as pa
import pyarrow.compute as pc

from speedstats import expressions
from speedstats.errors import LibraryError
from speedstats.filters import Filters, period
from speedstats.formats.text import folded
from speedstats.game import LEVELS
from speedstats.game.levels import CUSTOM, level_title, parse_level
from speedstats.language import message
from speedstats.library import computing
from speedstats.library.schema import TABLE_COLUMNS, Row, array, is_in
from speedstats.metrics import Column
from speedstats.metrics.columns import known_column


def select(runs: pa.Table, filters: Filters) -> pa.Table:
    given = filters.given()
    exact = {"level": "level", "style": "play_style", "result": "result"}
    masks = [is_in(runs[column], [given[key]]) for key, column in exact.items() if key in given]
    if filters.player:
        masks.append(_is_named(runs, filters.player))
    if filters.program:
        masks.append(is_in(runs["program"], matching_names(names(runs, "program"), filters.program)))
    for day, end, compare in ((filters.since, 0, pc.greater_equal), (filters.until, 1, pc.less)):
        if day:
            masks.append(compare(runs["started_at"], array([period(day)[end]], pa.timestamp("us"))[0]))
    for key, column in (("time", "time_s"), ("bbbv", "bbbv")):
        if key in given:
            least, most = array(given[key], pa.float64())
            masks += [pc.greater_equal(runs[column], least), pc.less_equal(runs[column], most)]
    if filters.where:
        masks.append(computing.condition(given["where"], computing.columns_of(runs), runs.num_rows))
    return runs.filter(reduce(pc.and_, masks)) if masks else runs


def _is_named(runs: pa.Table, text: str) -> pa.ChunkedArray:
    """A player's whole name gives all their games. Other text is looked for in each game's own name first."""
    shown = matching_names(names(runs), text)
    is_whole = bool(shown) and _key(shown[0]) == _key(text)
    own_names = [] if is_whole else matching_names(names(runs, "spelling"), text)
    return is_in(runs["spelling"], own_names) if own_names else is_in(runs["player"], shown)


def names(runs: pa.Table, column: str = "player") -> list[str]:
    return [name for name in pc.unique(runs[column]).to_pylist() if name is not None]


def matching_names(known: list[str], text: str) -> list[str]:
    """The names that are this text in any letter case, or else those that contain it."""
    word = _key(text) or text
    return [name for name in known if _key(name) == word] or [name for name in known if word in _key(name)]


def _key(name: str) -> str:
    return folded(name, keep_accents=True)


def own(runs: pa.Table) -> pa.Table:
    return runs.filter(pc.invert(runs["rival"])) if pc.any(runs["rival"]).as_py() else runs


def counted(runs: pa.Table) -> pa.Table:
    """The runs that a best or a statistic may use. `career.selection.own` is the same rule for a frame."""
    return runs if pc.all(runs["counted"]).as_py() else runs.filter(runs["counted"])


def with_replay(runs: pa.Table) -> pa.Table:
    return runs.filter(runs["replay"].is_valid())


def column_for(name: str) -> Column:
    """A column of the table by any of its names, or else the player's own figure."""
    known = known_column(name)
    return TABLE_COLUMNS.get(known.name if known else name) or expressions.own_figure(
        known.name if known else name.strip()
    )


def best_is_highest(column: Column) -> bool:
    return column.better == "higher" or column.type == "datetime"


def ordered(runs: pa.Table, sort: str, reverse: bool = False, limit: int | None = None) -> pa.Table:
    """Best first for a metric, newest first for the date, and otherwise lowest first.

    The player's own figure becomes a column.
    """
    column = column_for(sort)
    if column.name not in TABLE_COLUMNS:
        values = computing.figure(column.name, computing.columns_of(runs), runs.num_rows)
        runs = runs.append_column(column.name, values)
    descending = best_is_highest(column) != reverse
    keys = [(column.name, "descending" if descending else "ascending")]
    if column.name == "time_s":  # an early loss is no good time
        keys.insert(0, ("not_won", "ascending"))
    sortable = runs.append_column("not_won", pc.invert(is_in(runs["result"], ["won"])))
    return runs.take(pc.sort_indices(sortable, sort_keys=keys).slice(0, limit))


def best_times(runs: pa.Table) -> dict[str, Row]:
    """For each level, the best rankable run's `level`, `time_s` and `id`. The earlier row wins a tie."""
    ranked = runs.select(["level", "time_s", "id"]).filter(runs["rankable"]).sort_by("time_s")
    firsts = (ranked.filter(is_in(ranked["level"], [level])).slice(0, 1) for level in (*LEVELS, CUSTOM))
    return {row["level"]: row for first in firsts for row in first.to_pylist()}


def find(runs: pa.Table, reference: str, aliases: Mapping[str, str]) -> Row:
    """The run that an id, the start of one, an alias, `last`, `pb:LEVEL` or `pb:LEVEL:STYLE` names."""
    word = str(reference).strip().lower()
    if word == "last":
        mine = own(runs)
        found = ordered(mine, "started_at", limit=1)
        if found.num_rows and not found["started_at"][0].is_valid:
            found = mine.slice(mine.num_rows - 1)
        missing = message("there is no such game of yours yet")
    elif word.startswith("pb:"):
        name, _, style = word[3:].partition(":")
        level = parse_level(name)
        best = best_times(select(counted(own(runs)), Filters(style=style))).get(level)
        found = runs.filter(is_in(runs["id"], [best["id"]] if best else []))
        missing = message("there is no such rankable {level} win yet", level=message(level_title(level)))
    else:
        joined = [id for alias, id in aliases.items() if alias.startswith(word or " ")]
        found = runs.filter(pc.or_(pc.starts_with(runs["id"], word or " "), is_in(runs["id"], joined)))
        missing = message("there is no such file, and no such game in the library")
    if found.num_rows > 1:
        cause = message("{n} ids begin like this", n=found.num_rows)
        raise LibraryError(cause, message("give more of the id"), file=reference)
    if not found.num_rows:
        raise LibraryError(
            missing, message("look at the list of your games").settled_by("runs"), file=reference
        )
    row: Row = found.to_pylist()[0]
    return row
