"""From what a row states to a game's measured columns: what follows from it, and what cannot be true."""

from typing import Any

from speedstats.errors import FormatError
from speedstats.formats.tables.cells import CORRECT_OR_DELETE, MAX_WHOLE
from speedstats.game.levels import CUSTOM, LEVELS, level_of, level_title
from speedstats.game.limits import check_size
from speedstats.language import N_, message

_TOTALS = {
    "clicks": ("left_clicks", "right_clicks", "chords"),
    "clicks_effective": ("left_effective", "right_effective", "chords_effective"),
}
_PARTS_OF = {
    ("bbbv_solved", "bbbv"): N_("{part} 3BV are solved, but the board has only {total}"),
    ("clicks_effective", "clicks"): N_("{part} clicks are effective, but there are only {total}"),
    ("left_effective", "left_clicks"): N_("{part} left clicks are effective, but there are only {total}"),
    ("right_effective", "right_clicks"): N_("{part} right clicks are effective, but there are only {total}"),
    ("chords_effective", "chords"): N_("{part} chords are effective, but there are only {total}"),
}
_OTHER_SIZE = {
    "width": N_("the width is {stated}, but {level} has {value}"),
    "height": N_("the height is {stated}, but {level} has {value}"),
    "mines": N_("the row has {stated} mines, but {level} has {value}"),
}
_ZERO_IS_UNKNOWN = ("bbbv", "zini", "hzini", "clicks")


def complete(figures: dict[str, Any], usual_level: str | None) -> None:
    """Fill in what a row implies. A row that contradicts itself is refused."""
    if "time_s" not in figures:
        raise bad_row(message("the row has no time"))
    for total, (left, right, chords) in _TOTALS.items():
        if left in figures and right in figures and chords in figures:
            figures[total] = figures[left] + figures[right] + figures[chords]
            if figures[total] > MAX_WHOLE:
                raise bad_row(message("the row has too many clicks"))
    for key in _ZERO_IS_UNKNOWN:
        if figures.get(key) == 0:
            del figures[key]
    for (part, total), fault in _PARTS_OF.items():
        if part in figures and figures[part] > figures.get(total, MAX_WHOLE):
            raise bad_row(message(fault, part=figures[part], total=figures[total]))
    _board(figures, usual_level)
    _result(figures)
    figures.setdefault("game_mode", "standard")
    if "right_effective" in figures:
        figures["play_style"] = "FL" if figures["right_effective"] else "NF"
    elif figures.get("right_clicks") == 0:
        figures["play_style"] = "NF"
    # A stated rate is rounded, so it is kept only where it cannot be worked out.
    if "bbbv_solved" in figures:
        figures.pop("bbbv_per_s", None)
        if "clicks" in figures:
            figures.pop("ioe", None)


def bad_row(cause: str) -> FormatError:
    return FormatError(cause, CORRECT_OR_DELETE)


def _board(figures: dict[str, Any], usual_level: str | None) -> None:
    if "width" in figures and "height" in figures and "mines" in figures:
        width, height, mines = figures["width"], figures["height"], figures["mines"]
        check_size(width, height)
        if mines >= width * height:
            raise bad_row(
                message(
                    "{mines} mines leave no safe cell on {width}x{height}",
                    mines=mines,
                    width=width,
                    height=height,
                )
            )
        figures["level"] = level_of(width, height, mines)
    else:
        name = figures.get("level", usual_level)
        if name is None:
            raise FormatError(
                message("the row has no level"),
                message("write it in the row, or choose a level for such rows").settled_by("level"),
            )
        if name == "beginner" and (usual_level == "beginner_9x9" or figures.get("width") == 9):
            name = "beginner_9x9"
        figures["level"] = name = name.removesuffix("_8x8")
        if name == CUSTOM:
            return
        level = LEVELS[name]
        if figures.get("width") == level.height or figures.get("height") == level.width:
            size = {"width": level.height, "height": level.width, "mines": level.mines}
        else:
            size = {"width": level.width, "height": level.height, "mines": level.mines}
        for key, value in size.items():
            if figures.setdefault(key, value) != value:
                raise bad_row(
                    message(_OTHER_SIZE[key], stated=figures[key], level=message(level.title), value=value)
                )
    if figures.get("bbbv", 0) > figures["width"] * figures["height"] - figures["mines"]:
        title = message(level_title(figures["level"]))
        cause = message(
            "a 3BV of {bbbv} is too high for this {level} board", bbbv=figures["bbbv"], level=title
        )
        raise FormatError(cause, message("check the level of this row").settled_by("level"))


def _result(figures: dict[str, Any]) -> None:
    cleared = figures["bbbv_solved"] == figures["bbbv"] if {"bbbv", "bbbv_solved"} <= figures.keys() else None
    if figures.setdefault("result", "lost" if cleared is False else "won") != "won":
        return
    if cleared is False:
        raise bad_row(
            message(
                "the row says won, but only {solved} of {bbbv} 3BV are solved",
                solved=figures["bbbv_solved"],
                bbbv=figures["bbbv"],
            )
        )
    if "bbbv" in figures:
        figures["bbbv_solved"] = figures["bbbv"]
