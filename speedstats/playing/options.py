"""The options of `play`, checked, in the form in which the command hands them to the app."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from speedstats.errors import UsageError, quoted
from speedstats.files import typed_path
from speedstats.formats import Source, read_board
from speedstats.game import LEVELS, Board
from speedstats.game.dealing import check_deal, check_range
from speedstats.game.levels import parse_level
from speedstats.language import message
from speedstats.playing.ways import EFFICIENCY, way_of


@dataclass(frozen=True)
class Options:
    """They travel as JSON, and never in an address: a link must not choose where files are written."""

    chosen: dict[str, object] = field(default_factory=dict)
    """The settings that the page puts before its saved ones."""
    board: list[str] | None = None
    """Its rows."""
    player: str | None = None
    save: str | None = None
    """The folder's whole path, as the app may have been started elsewhere."""


def checked(
    level: str | tuple[int, int, int] | None,
    *,
    board: Board | Source | None,
    seed: int | str | None,
    bbbv: tuple[int, int] | None,
    no_guess: bool,
    left_chord: bool | None,
    question_marks: bool | None,
    player: str | None,
    save: str | os.PathLike[str] | None,
    way: str | None,
    efficiency: int | None,
) -> Options:
    if efficiency is not None:
        way = _way_for(efficiency, way)
    if way is not None:
        way_of(way)
    size = size_of(level)
    check_range(bbbv)
    if size:
        check_deal(*size, bbbv)
    if no_guess and board is not None:
        raise UsageError(
            message("you asked for one particular board and also for a no-guess board"),
            message("choose one of the two"),
        )
    given = board if board is None or isinstance(board, Board) else read_board(board)
    chosen: dict[str, object] = {
        "size": size,
        "bbbv": bbbv,
        "left_chord": left_chord,
        "question_marks": question_marks,
        "seed": None if seed is None else str(seed),
        "board": given and "given",
        "no_guess": no_guess,
        "way": way,
        "efficiency": efficiency,
    }
    settings = {key: value for key, value in chosen.items() if value is not None}
    folder = None if save is None else str(Path(typed_path(save)).absolute())
    return Options(settings, given.rows() if given else None, player, folder)


def _way_for(efficiency: int, way: str | None) -> str:
    if not (isinstance(efficiency, int) and 100 <= efficiency <= 1000):
        cause = message("{text} is not an efficiency to deal for", text=quoted(efficiency))
        raise UsageError(cause, message("give a whole percentage from 100 to 1000, such as 150"))
    if way not in (None, EFFICIENCY):
        cause = message("you asked for an efficiency and also for another way of playing")
        raise UsageError(cause, message("choose one of the two"))
    return EFFICIENCY


def size_of(level: str | tuple[int, int, int] | None) -> tuple[int, int, int] | None:
    if not isinstance(level, str):
        return level
    if found := re.fullmatch(r"(\d{1,6})[x×](\d{1,6})[/x×](\d{1,6})", level.lower()):
        return int(found[1]), int(found[2]), int(found[3])
    try:
        chosen = LEVELS[parse_level(level)]
    except (UsageError, KeyError):
        cause = message("{level} is not a level that you can play", level=quoted(level))
        remedy = message("use one of {levels}, or a size such as 24x24/99", levels=", ".join(LEVELS))
        raise UsageError(cause, remedy) from None
    return chosen.width, chosen.height, chosen.mines
