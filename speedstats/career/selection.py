"""Which rows of a runs table a statistic is about."""

from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from speedstats import expressions
from speedstats.errors import UsageError, quoted
from speedstats.game.levels import CUSTOM, LEVELS, parse_level
from speedstats.language import message
from speedstats.library import computing, schema
from speedstats.metrics import Column
from speedstats.metrics.columns import CLICKS_ABOVE_LEAST, known_column

Floats = NDArray[np.float64]

_NEEDED = ("id", "level", "result", "rankable", "time_s", "bbbv", "started_at")
_STYLES = ("FL", "NF")
_STRAY_GAP = pd.Timedelta(days=730)
_MOST_STRAY_SHARE = 0.05
_ZONES_AHEAD = timedelta(days=2)
_ENOUGH_DATED = 30


def own(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs that are counted, and not a rival's. A table of rivals alone was chosen on purpose.

    Who is a rival is settled by `library.owners`, and comes here as the `rival` column.
    """
    if not isinstance(runs, pd.DataFrame) or not set(_NEEDED) <= set(runs.columns):
        raise UsageError(message("this is not a table of games"), message("give what Library.runs() returns"))
    if runs["started_at"].dtype.kind != "M":
        raise UsageError(
            message("started_at does not hold dates"), message("convert it with pandas.to_datetime")
        )
    if "rival" in runs and runs["rival"].any() and not runs["rival"].all():
        runs = runs[~runs["rival"]]
    if "counted" in runs and not runs["counted"].all():
        runs = runs[runs["counted"].ne(False).fillna(True)]  # rows from elsewhere have no such value
    return runs


def wins(runs: pd.DataFrame, *, all_wins: bool = False) -> pd.DataFrame:
    """The player's rankable wins, or with `all_wins` every win."""
    runs = own(runs)
    return runs[runs["result"] == "won" if all_wins else runs["rankable"]]


def lacks_only_bbbv(runs: pd.DataFrame) -> pd.Series:
    """Which wins a ranking might take, if their 3BV were known."""
    standard = (runs["game_mode"] == "standard") & runs["level"].isin(LEVELS)
    unchecked = standard & (runs["result"] == "won") & (runs["time_s"] > 0) & runs["bbbv"].isna()
    return unchecked.fillna(False).astype(bool)


def levels_played(runs: pd.DataFrame) -> list[str]:
    present = set(runs["level"].unique())
    return [level for level in (*LEVELS, CUSTOM) if level in present]


def main_level(runs: pd.DataFrame) -> str | None:
    """The level that the player has spent most time winning on, or failing that, playing."""
    for games in (wins(runs), wins(runs, all_wins=True), own(runs)):
        if len(games):
            return str(games.groupby("level")["time_s"].sum().idxmax())
    return None


def stray_dates(dates: pd.Series) -> pd.Series:
    """Which dates look like a wrong clock's: a few games, years before the rest, or in the future.

    Late games that are not in the future are those of a player who has come back.
    """
    dates = dates.dt.tz_localize(None)
    known = np.sort(dates.dropna().to_numpy())
    few = min(max(int(_MOST_STRAY_SHARE * len(known)), 2), (len(known) - 1) // 2)
    if few < 1:
        return pd.Series(False, dates.index)
    gap = max(_STRAY_GAP.to_timedelta64(), known[-few - 1] - known[few])
    breaks = (np.diff(known) > gap).nonzero()[0]
    first = max((index + 1 for index in breaks if index < few), default=0)
    last = min((index for index in breaks if index >= len(known) - few - 1), default=len(known) - 1)
    return pd.Series(
        (dates < known[first]) | (dates > max(known[last], np.datetime64(datetime.now() + _ZONES_AHEAD)))
    )


def believable_dates(runs: pd.DataFrame) -> pd.Series:
    return runs["started_at"][~stray_dates(runs["started_at"])].dropna()


def in_order(runs: pd.DataFrame) -> pd.DataFrame:
    """The runs in order of play: the dated ones, or if those are few, the undated in the table's order.

    The two are never mixed, as nothing says which came first.
    """
    dated = runs["started_at"].notna() & ~stray_dates(runs["started_at"])
    undated = runs["started_at"].isna()
    if dated.sum() < min(undated.sum(), _ENOUGH_DATED):
        return runs[undated]
    runs = runs if dated.all() else runs[dated]
    return (
        runs if runs["started_at"].is_monotonic_increasing else runs.sort_values("started_at", kind="stable")
    )


def dateless_last(runs: pd.DataFrame) -> pd.DataFrame:
    """Every run, oldest first, and then those with a stray or missing date: a record stands without one."""
    dates = runs["started_at"].mask(stray_dates(runs["started_at"]))
    return runs.assign(started_at=dates).sort_values("started_at", kind="stable")


def on_level(runs: pd.DataFrame, level: str | None) -> pd.DataFrame:
    """The runs of one level, by default the main one. Of custom boards, only the commonest size."""
    level = parse_level(level) if level else main_level(runs)
    runs = runs[runs["level"] == level]
    if level == CUSTOM and len(runs):
        sizes = size_labels(runs)
        runs = runs[sizes == sizes.mode().iloc[0]]
    return runs


def size_labels(runs: pd.DataFrame) -> pd.Series:
    width, height, mines = (runs[key].astype("string").fillna("?") for key in ("width", "height", "mines"))
    return width + "x" + height + "/" + mines


def level_wins(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> pd.DataFrame:
    """One level's wins in order of play: what every statistic of form starts from."""
    return in_order(on_level(wins(runs, all_wins=all_wins), level))


def styles(runs: pd.DataFrame) -> NDArray[np.str_]:
    """Each run's style: FL, NF, or "" where it is unknown. With fewer than two known styles, all are ""."""
    if "play_style" in runs:
        masks = [(runs["play_style"] == style).to_numpy(bool, na_value=False) for style in _STYLES]
        if all(mask.any() for mask in masks):
            return np.select(masks, _STYLES, "")
    return np.full(len(runs), "")


def metric_column(metric: str, runs: pd.DataFrame | None = None) -> Column:
    """What a `metric=` names: a figure, any column of the `runs`, or an expression. See `with_metric`."""
    if runs is None:  # so that a mistake is named before any work
        columns = {name: pa.nulls(0, schema.SCHEMA.field(name).type) for name in schema.TABLE_COLUMNS}
        column = _named(metric, columns)
        computing.figure(column.name, columns | {CLICKS_ABOVE_LEAST.name: pa.nulls(0, pa.int64())}, 0)
        return column
    return with_metric(runs, metric)[1]


def with_metric(runs: pd.DataFrame, metric: str) -> tuple[pd.DataFrame, Column]:
    """The runs with the figure under its column's name, which then names it in any part of them."""
    own(runs.head(0) if isinstance(runs, pd.DataFrame) else runs)
    names = [name for name in runs.columns if isinstance(name, str)]
    column = _named(metric, names)
    needed = expressions.keys_in(column.name, names)
    if CLICKS_ABOVE_LEAST.name in needed.difference(names):
        cause = message("this table does not have {name} yet", name=CLICKS_ABOVE_LEAST.name)
        raise UsageError(cause, message("add it with with_clicks_above_least(runs)"))
    if column.name in names and not expressions.is_own(column):
        return runs, column
    columns = {name: _in_arrow(runs, name) if name in needed else None for name in names}
    figures = computing.figure(column.name, columns, len(runs)).to_numpy(zero_copy_only=False)
    runs = runs.copy(deep=False)
    runs[column.name] = figures
    return runs, column


def needs_least_clicks(metric: str) -> bool:
    """Whether the runs must first get the column that is worked out on demand."""
    return CLICKS_ABOVE_LEAST.name in expressions.keys_in(metric)


def _named(metric: str, names: Collection[str]) -> Column:
    text = metric if isinstance(metric, str) and metric in names else str(metric).strip()
    known = schema.TABLE_COLUMNS.get(text) or known_column(text)
    if known is None or (text in names and text != known.name):
        return expressions.own_figure(text)
    if known.type not in ("int", "float"):
        remedy = message("look at the list of figures").settled_by("metrics")
        raise UsageError(message("{name} is not a number", name=quoted(metric)), remedy)
    return known


def _in_arrow(runs: pd.DataFrame, name: str) -> pa.Array:
    """A column that is neither numbers, truths nor dates is taken as text."""
    if not isinstance(cells := runs[name], pd.Series):
        cause = message("this table has several columns called {name}", name=quoted(name))
        raise UsageError(cause, message("keep only one of them"))
    cells = cells.astype(object).convert_dtypes() if cells.dtype in (object, "category") else cells
    if cells.dtype.kind == "M":
        return pa.array(cells.dt.tz_localize(None)).cast(pa.timestamp("us"), safe=False)
    if cells.dtype.kind in "iuf" or (cells.dtype == object and cells.isna().all()):
        return pa.array(cells.to_numpy(np.float64, na_value=np.nan))
    return pa.array(cells) if cells.dtype.kind == "b" else pa.array(cells.astype("string")).cast(pa.string())


def values(runs: pd.DataFrame, key: str) -> Floats:
    """A column as floats, with NaN where it is unknown."""
    return runs[key].to_numpy(np.float64, na_value=np.nan)


def plain(value: Any) -> Any:
    """A cell as a Python value, None where it is unknown."""
    if pd.isna(value):
        return None
    if isinstance(value, pd.Timestamp):
        return value.to_pydatetime()
    return value.item() if isinstance(value, np.generic) else value


def records(table: pd.DataFrame) -> list[dict[str, Any]]:
    return [{str(key): plain(value) for key, value in row.items()} for row in table.to_dict("records")]
