"""What an import did, and what is worth telling of the games that it brought."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import pyarrow as pa

from speedstats.errors import FileError, SpeedstatsError
from speedstats.language import joined, nmessage
from speedstats.library import queries, schema
from speedstats.library.questions import Question
from speedstats.library.schema import Row

_MOST_IDS_NAMED = 100
# A filter copies every column that it is given.
_FOR_BESTS = ("id", "level", "time_s", "rankable", "rival", "counted")


@dataclass
class ImportSummary:
    """What an import did."""

    added: int = 0
    merged: int = 0
    """Games whose replay and history row met."""
    duplicates: int = 0
    removed: int = 0
    """Games left out because the user had removed them."""
    errors: list[SpeedstatsError] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    """What is worth knowing of the files. What is stored is true all the same."""
    questions: list[Question] = field(default_factory=list, repr=False)
    """The first tables that were held back. Each doubt is among the `errors`, with the option for it."""
    new_bests: list[Row] = field(default_factory=list)
    """For each level whose best time fell: `level`, `time_s`, `id` and `previous_s`."""
    ids: list[str] = field(default_factory=list, repr=False)
    """The run of each game that was read."""
    owners: dict[str, int] = field(default_factory=dict)
    """How many of those runs are whose: "me", "rival", or "unknown" until the user says."""
    players: set[str] = field(default_factory=set, repr=False)
    """The names that those runs are shown under."""
    rivals: set[str] = field(default_factory=set, repr=False)
    """Those of them that are rivals'."""
    skipped: dict[str, int] = field(default_factory=dict)
    """The files that hold no games, counted by their ending, such as ".png", or "" for no ending."""
    read_anew: list[str] = field(default_factory=list)
    """The histories that were read before with other options. This reading takes the place of that one."""
    withdrawn: int = 0
    """Runs that left the library, because only a replaced reading had them."""
    import_id: int | None = None
    """What `Library.undo_import` takes. None if the library did not change."""
    missing: list[FileError] = field(default_factory=list, repr=False)
    """In a watch: an error for each folder that is not there just now."""
    paths: list[str] = field(default_factory=list, repr=False)
    """In a watch: the files that were read, or their folder."""

    @property
    def failed(self) -> int:
        return len(self.errors)

    def to_dict(self) -> Row:
        counts = ("added", "merged", "duplicates", "removed", "failed", "withdrawn", "skipped")
        keys = (*counts, "warnings", "new_bests", "read_anew", "import_id")
        return {key: getattr(self, key) for key in keys} | {"errors": [error.line for error in self.errors]}


def note_owners(summary: ImportSummary, runs: pa.Table) -> None:
    """Fill in whose its games are among these runs, and under which names."""
    runs = schema.with_ids(runs.select(["id", "owner", "player"]), summary.ids)
    summary.owners = dict(Counter(runs["owner"].to_pylist()))
    summary.players = set(queries.names(runs))
    summary.rivals = set(queries.names(runs.filter(schema.is_in(runs["owner"], ["rival"]))))


def new_bests(earlier: pa.Table, runs: pa.Table) -> list[Row]:
    mine = (queries.counted(queries.own(one.select(_FOR_BESTS))) for one in (earlier, runs))
    before, after = map(queries.best_times, mine)
    previous = {level: row["time_s"] for level, row in before.items()}
    return [
        row | {"previous_s": previous.get(level)}
        for level, row in after.items()
        if row["time_s"] < previous.get(level, float("inf"))
    ]


def corrections(summary: ImportSummary, runs: pa.Table, file_names: Iterable[str]) -> Iterator[str]:
    """A row that was corrected is another game, and the wrong one would stay unnoticed."""
    runs = runs.select(["id", "file_name"])
    for name in sorted(file_names):
        earlier = runs.filter(schema.is_in(runs["file_name"], [name]))
        if ids := schema.without(earlier, summary.ids)["id"].to_pylist():
            named = " ".join(ids) if len(ids) <= _MOST_IDS_NAMED else "ID..."
            warning = nmessage(
                "an earlier file of this name had {n:,} other game; if you corrected it, remove it",
                "an earlier file of this name had {n:,} other games; if you corrected them, remove them",
                len(ids),
            )
            yield joined(": ", name, warning.settled_by("remove", ids=named))
