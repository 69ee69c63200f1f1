"""A row of the table of runs names its game, in whichever form pandas gives the row."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, Protocol

from speedstats.errors import UsageError
from speedstats.game import Run
from speedstats.language import message

if TYPE_CHECKING:
    from typing_extensions import TypeIs


class _Keyed(Protocol):
    def keys(self) -> Any: ...


class _Named(Protocol):
    def _asdict(self) -> Any: ...


RunRow = _Keyed | _Named
"""A Series, a dict, a table of one row, or a tuple from `itertuples`."""
Reference = str | RunRow


_readers: dict[object, Callable[[str], Run | None]] = {}


def is_row(given: object) -> "TypeIs[RunRow]":
    return hasattr(given, "keys") or hasattr(given, "_asdict")


def comes_from(library: object, read: Callable[[str], Run | None]) -> None:
    """A row cannot tell its library, so each library says here that rows may be its own.

    `read` gives None for a game that the library lacks.
    """
    _readers.pop(library, None)
    _readers[library] = read


def run_of(row: RunRow) -> Run:
    """The row's game, from the library that has it. The one that was used last is asked first."""
    id = reference_of(row)
    for read in reversed(list(_readers.values())):
        if run := read(id):
            return run
    cause = message("this game is in no library that is open")
    raise UsageError(cause, message("give library.read(row) in place of the row"), file=id)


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
