"""What a column is, and `@metric`, which makes one of a function."""

from collections.abc import Callable
from dataclasses import dataclass
from inspect import signature
from typing import Any, Literal, NamedTuple, TypeVar

F = TypeVar("F", bound=Callable[..., Any])
ColumnType = Literal["int", "float", "text", "bool", "datetime"]


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: ColumnType
    label: str
    meaning: str
    unit: str = ""
    better: Literal["lower", "higher"] | None = None
    as_percent: bool = False
    """It is shown as a percentage. Its value stays a share, such as 0.75."""


class Metric(NamedTuple):
    column: Column
    formula: Callable[..., Any]
    inputs: tuple[str, ...]


PLAYED = "played"
METRICS: dict[str, Metric] = {}
"""Those of `rates.py`, in its order."""


def metric(
    label: str,
    meaning: str,
    *,
    type: ColumnType = "float",
    unit: str = "",
    better: Literal["lower", "higher"] | None = None,
    as_percent: bool = False,
) -> Callable[[F], F]:
    """Make a function a column, an attribute of `Analysis` and a key of the JSON, all of its name.

    Each parameter is named for a measured figure or an earlier metric, which is None if a history lacks it.
    One named `played` gets the `Replay`, and the metric is then worked out only for games that have one.
    """

    def declare(formula: F) -> F:
        column = Column(formula.__name__, type, label, meaning, unit, better, as_percent)
        METRICS[column.name] = Metric(column, formula, tuple(signature(formula).parameters))
        return formula

    return declare
