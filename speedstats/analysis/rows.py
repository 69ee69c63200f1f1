"""A row of the table of runs names its game, in whichever form pandas gives the row."""

from collections.abc import Iterable
from typing import Any, Protocol

from speedstats.errors import UsageError
from speedstats.language import message


class _Keyed(Protocol):
    def keys(self) -> Any: ...


class _Named(Protocol):
    def _asdict(self) -> Any: ...


RunRow = _Keyed | _Named
"""A Series, a dict, a table of one row, or a tuple from `itertuples`."""
Reference = str | RunRow


def is_row(given: object) -> bool:
    return hasattr(given, "keys") or hasattr(given, "_asdict")


def reference_of(given: Any) -> str:
    """A row's id. Anything else is taken as text, such as an id or `last`."""
    if not is_row(given):
        return str(given)
    if len(ids := references_of(given)) != 1:
        cause = message("this table has {n:,} games, and one is needed", n=len(ids))
        raise UsageError(cause, message("give one row, such as runs.iloc[0]"))
    return ids[0]


def references_of(given: Any) -> list[str]:
    """The games of a table, of a row, or of a list of rows or ids."""
    if hasattr(given, "_asdict"):  # an index of ids is its field Index
        fields = given._asdict()
        return references_of(fields if "id" in fields else {"id": fields.get("Index")})
    if hasattr(given, "keys"):
        dimensions = getattr(given, "ndim", None)
        if "id" in given:
            return references_of(given["id"])
        if dimensions == 2 and "id" in given.index.names:
            return references_of(given.index.get_level_values("id").tolist())
        if (
            dimensions == 1 and "time_s" in given and isinstance(given.name, str)
        ):  # a row, from an index of ids
            return [given.name]
        if dimensions == 1 and "time_s" not in given:  # a column
            return references_of(given.tolist())
    elif isinstance(given, str):
        return [given]
    elif isinstance(given, Iterable) and not isinstance(given, bytes):
        return [id for one in given for id in ([one] if isinstance(one, str) else references_of(one))]
    raise UsageError(
        message("this does not name a game, as it has no id"), message("give whole rows of Library.runs()")
    )
