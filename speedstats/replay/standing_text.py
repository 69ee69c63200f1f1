"""A game of the library: its figures in a table, and its place among its player's games."""

from collections.abc import Mapping
from datetime import datetime
from typing import Any

from speedstats.language import _, ngettext
from speedstats.metrics import COLUMNS
from speedstats.replay import text as run
from speedstats.replay.standing import PlaceAmong, StoredGame
from speedstats.ui.blocks import Block, Lead, Note, Table
from speedstats.ui.names import column_label, mode_name, player_name
from speedstats.ui.numbers import UNKNOWN, figure, minute, number, seconds

_IN_THE_HEADING = (
    *("player", "program", "started_at", "utc_offset_min"),
    *("level", "width", "height", "mines", "result"),
)
_FIRST = ("time_s", "bbbv", "bbbv_per_s", "ioe", "clicks", "clicks_per_s", "play_style", "stnb")


def value(row: Mapping[str, Any], key: str) -> str:
    """Any column of a game, as a table shows it."""
    found = row[key]
    if found is None:
        return UNKNOWN
    if isinstance(found, bool):
        return run.yes_or_no(found)
    if isinstance(found, datetime):
        return minute(found)
    match key:
        case "level":
            return run.board_title(row)
        case "result":
            return run.result_name(found)
        case "player":
            return player_name(found)
        case "game_mode":
            return mode_name(found)
    return found if isinstance(found, str) else figure(key, found)


def byline(row: Mapping[str, Any]) -> str:
    return run.byline({**row, "player": row["player"] and player_name(row["player"])})


def known_figures(row: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """The label, value and meaning of each figure that the game has."""
    return [
        (column_label(COLUMNS[key]), value(row, key), run.explanation(COLUMNS[key])[1])
        for key in dict.fromkeys((*_FIRST, *COLUMNS))
        if row[key] is not None and key not in _IN_THE_HEADING
    ]


def describe(game: StoredGame) -> list[Block]:
    """Its place among its player's games."""
    places = [_place(game, found) for found in game.places]
    return [Lead(_record(game)), Table(("", ">", ""), places, strong=1), Note(_placed_among(game))]


def _place(game: StoredGame, found: PlaceAmong) -> run.Line:
    label = {
        "time": _("By time"),
        "style": _("By time, {style} only"),
        "bbbv": _("By time, 3BV {bbbv} only"),
        "speed": _("By 3BV/s"),
        "efficiency": _("By efficiency"),
    }[found.among].format(style=game.row["play_style"], bbbv=game.row["bbbv"])
    among = ngettext("of {n:,} win", "of {n:,} wins", found.wins).format(n=found.wins)
    return label, number(found.place, 0), among


def _placed_among(game: StoredGame) -> str:
    if not game.row["counted"]:
        return _("A game that is not counted has no place.")
    if not game.places:
        return _("Only a win has a place.")
    if game.row["rankable"]:
        return _("We count the {level} wins that a ranking would accept.").format(
            level=run.board_title(game.row)
        )
    text = _("A ranking would not accept this win. So we count all the {level} wins of the same mode.")
    return text.format(level=run.board_title(game.row))


def _record(game: StoredGame) -> str | None:
    if game.record is None:
        return None
    own, rivals = {
        "is": (_("This is your best {level} time."), _("This is their best {level} time in your library.")),
        "was": (
            _("This was your best {level} time when you played it."),
            _("This was their best {level} time in your library on that day."),
        ),
    }[game.record]
    return (rivals if game.rival else own).format(level=run.board_title(game.row))


def race_label(other: Mapping[str, Any]) -> str:
    return _("Race your {time} s game").format(time=seconds(other["time_s"]))
