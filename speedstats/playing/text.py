"""What the play page says."""

from speedstats.errors import SpeedstatsError, printable
from speedstats.game import GameMode
from speedstats.language import N_, _, translated
from speedstats.playing.sitting import BoardKind
from speedstats.replay.text import board_title

_MODE_NOTES = {
    "known_board": N_("This board is known, so the game does not count for records."),
    "other": N_("The 3BV has an upper limit, so the game does not count for records."),
    "no_guess": N_("This board needs no guess, so the game does not count for records."),
    "efficiency": N_("The game does not count for speed records."),
}
_KINDS = {
    "known_board": N_("{level}, known boards"),
    "other": N_("{level}, with a 3BV limit"),
    "no_guess": N_("{level}, no-guess boards"),
    "efficiency": N_("{level}, for efficiency"),
}


def board_kind(kind: BoardKind) -> str:
    level = board_title(kind._asdict())
    return _(_KINDS[kind.game_mode]).format(level=level) if kind.game_mode in _KINDS else level


def mode_note(mode: GameMode) -> str:
    return _(_MODE_NOTES.get(mode, ""))


def problem(error: SpeedstatsError) -> str:
    return printable(translated(error.line))


def undealt(error: SpeedstatsError) -> str:
    return _("We found no board for that first click: {problem}").format(problem=problem(error))
