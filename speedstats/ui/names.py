"""The names of levels, modes and figures."""

from speedstats.formats.fields import UNNAMED_RIVAL
from speedstats.game.levels import level_title
from speedstats.language import _
from speedstats.metrics import Column


def level_name(level: str) -> str:
    return _(level_title(level))


def mode_name(mode: str | None) -> str:
    names = {
        "standard": _("standard"),
        "no_guess": _("no-guess"),
        "known_board": _("known board"),
        "assisted": _("with aids"),
        "efficiency": _("for efficiency"),
    }
    return names.get(mode or "", _("another mode"))


def column_label(column: Column) -> str:
    return _(column.label)


def label_with_unit(column: Column) -> str:
    label = column_label(column)
    return _("{label} ({unit})").format(label=label, unit=_(column.unit)) if column.unit else label


def player_name(name: str | None) -> str:
    return _("Unnamed rival") if name == UNNAMED_RIVAL else name or _("(no name)")
