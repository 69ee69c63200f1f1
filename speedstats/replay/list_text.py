"""Many games in a table, a row each: those of `analyze`, and those of `runs`."""

from collections.abc import Iterable

from speedstats.language import _
from speedstats.metrics import Column
from speedstats.replay.text import Figures, board_title, result_name, yes_or_no
from speedstats.ui.blocks import Table
from speedstats.ui.names import column_label, player_name
from speedstats.ui.numbers import UNKNOWN, figure, minute, number, percent, seconds

_USUAL = (
    "id",
    "started_at",
    "level",
    "result",
    "time_s",
    "bbbv",
    "bbbv_per_s",
    "ioe",
    "clicks",
    "wasted_clicks",
    "player",
)


def of_files(games: Iterable[tuple[str, Figures]]) -> Table:
    return Table((*_heads(), _("File")), [(*_cells(f), name) for name, f in games])


def of_library(rows: Iterable[Figures], sorted_by: Column) -> Table:
    """A metric that the rows are sorted by is shown even if it usually is not."""
    extra = [] if sorted_by.name in (*_USUAL, "note") else [sorted_by]

    def cells(f: Figures) -> tuple[str, ...]:
        return (
            f["id"],
            minute(f["started_at"]),
            *_cells(f),
            *(_value(column.name, f[column.name]) for column in extra),
            yes_or_no(f["replay"]),
            player_name(f["player"]) if f["player"] else "",
            " ".join(filter(None, ("" if f["counted"] else _("[not counted]"), f["note"]))),
        )

    extra_heads = (">" + column_label(column) for column in extra)
    lines = [*map(cells, rows)]
    marked = _("Note") if any(line[-1] for line in lines) else ""
    return Table((_("Id"), _("Started"), *_heads(), *extra_heads, _("Replay"), _("Player"), marked), lines)


def _value(key: str, value: object) -> str:
    if isinstance(value, bool):
        return yes_or_no(value)
    return figure(key, value) if value is None or isinstance(value, float) else str(value)


def _heads() -> tuple[str, ...]:
    figures = _("Time"), _("3BV"), _("3BV/s"), _("Eff"), _("Clicks"), _("Wasted"), "1.5"
    return _("Level"), _("Result"), *(">" + head for head in figures), _("Style"), _("Rankable")


def _cells(f: Figures) -> tuple[str, ...]:
    """A game, or a bare board, under `_heads`."""
    result, solved = f.get("result"), f.get("bbbv_solved")
    return (
        board_title(f),
        result_name(result) if result else _("board"),
        seconds(f.get("time_s")),
        ("" if result == "won" or solved is None else f"{solved}/") + number(f["bbbv"], 0),
        number(f.get("bbbv_per_s")),
        percent(f.get("ioe")),
        number(f.get("clicks"), 0),
        number(f.get("wasted_clicks"), 0),
        number(f.get("one_five_clicks"), 0),
        f.get("play_style") or UNKNOWN,
        UNKNOWN if result is None else yes_or_no(f["rankable"]),
    )
