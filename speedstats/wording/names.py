"""The names of levels and figures."""

from speedstats.game.levels import level_title
from speedstats.language import _
from speedstats.metrics import Column


def level_name(level: str) -> str:
    return _(level_title(level))


def column_label(column: Column) -> str:
    return _(column.label)


def label_with_unit(column: Column) -> str:
    label = column_label(column)
    return _("{label} ({unit})").format(label=label, unit=_(column.unit)) if column.unit else label
