"""An import: find the files, read them on all cores, and commit their games in batches."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from speedstats.analysis.intake import Contents, Original, examine_all
from speedstats.analysis.summary import counted
from speedstats.errors import FileError, SpeedstatsError
from speedstats.formats.finding import Found, find_files
from speedstats.library import commits, queries, schema, seen, unpacking
from speedstats.library.disk import Disk
from speedstats.library.schema import Row
from speedstats.library.table import Table
from speedstats.workers import Workers

# Small batches are committed while the workers go on; but each commit rewrites the whole table.
_BATCH_BYTES = 20 * 2**20
_BATCH_BYTES_PER_RUN = 2**10
_MOST_BATCH_BYTES = 96 * 2**20
_BATCH_GAMES = 10_000
_MOST_IDS_NAMED = 100

Progress = Callable[[int, int], None]
"""Told how many files are done, and of how many."""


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
    """About tables that were read, but perhaps not as they were meant."""
    new_bests: list[Row] = field(default_factory=list)
    """For each level whose best time fell: `level`, `time_s`, `id` and `previous_s`."""
    ids: list[str] = field(default_factory=list, repr=False)
    """The run of each game that was read."""
    players: set[str] = field(default_factory=set, repr=False)

    @property
    def failed(self) -> int:
        return len(self.errors)

    def to_dict(self) -> Row:
        keys = ("added", "merged", "duplicates", "removed", "failed", "warnings", "new_bests")
        return {key: getattr(self, key) for key in keys} | {"errors": [str(error) for error in self.errors]}


class Import:
    """One import under way. `blank` holds what the user said about the files, for each to take."""

    def __init__(self, disk: Disk, table: Table, blank: Original, progress: Progress | None) -> None:
        self.summary = ImportSummary()
        self.first = self.last = table
        self._disk, self._blank, self._progress = disk, blank, progress
        self._seen: dict[str, seen.Seen] = {}
        self._games: dict[str, int] = {}  # for each file that was read without a fault
        self._file_of: dict[int, str] = {}
        self._typed: set[str] = set()  # the names of tables that a person made

    def run(self, sources: Iterable[str | Original], workers: Workers) -> None:
        sources = list(sources)
        found = {source: self._unread(source) for source in sources if isinstance(source, str)}
        files = [item for items in found.values() for item, _ in items]
        given = [source for source in sources if isinstance(source, Original)]
        batch: list[tuple[Original, Contents]] = []
        size = games = 0
        for original, contents in examine_all(self._originals(files, given), workers):
            self._note(original, contents)
            if contents.sightings:
                batch.append((original, contents))
                size, games = size + len(original.data), games + len(contents.sightings)
            enough = min(_BATCH_BYTES + _BATCH_BYTES_PER_RUN * self.last.runs.num_rows, _MOST_BATCH_BYTES)
            if size >= enough or games >= _BATCH_GAMES:
                self._commit(batch)
                batch, size, games = [], 0, 0
        if batch:
            self._commit(batch)
        self._remember(found)
        if self.summary.added:
            self._warn_of_corrections()

    def _unread(self, source: str) -> list[tuple[Found, seen.Stamp | None]]:
        """The files that a path stands for, less those that an earlier import read as they are."""
        own = tuple(f"{folder}{os.sep}" for folder in (self._disk.files, self._disk.cache))
        items = [
            item
            for item in find_files(source)
            if not isinstance(item, Found) or item.named or not os.path.abspath(item.path).startswith(own)  # noqa: PTH100
        ]
        self.summary.errors += [item for item in items if isinstance(item, SpeedstatsError)]
        stamped = [(item, seen.stamp_of(item.path)) for item in items if isinstance(item, Found)]
        if not items:
            self.summary.errors.append(
                FileError("there are no replays here", "check the folder", file=source)
            )
        if self._blank != Original("", b"") or all(item.named for item, _ in stamped):
            return stamped
        known = self._seen[source] = seen.read_seen(self._disk, source, self.first.ledger)
        unread = []
        for item, stamp in stamped:
            last_stamp, games = known.files.get(os.fsencode(item.path), (None, 0))
            if stamp and stamp == last_stamp:
                self.summary.duplicates += games
            else:
                unread.append((item, stamp))
        return unread

    def _originals(self, files: list[Found], given: list[Original]) -> Iterator[Original]:
        for original in given:
            yield from self._usable(unpacking.unpack(original), "")
        for done, file in enumerate(files):
            if self._progress:
                self._progress(done, len(files))
            self._games[file.path] = 0
            items = unpacking.unpack_file(replace(self._blank, name=file.path, named=file.named))
            yield from self._usable(items, file.path)

    def _usable(self, items: unpacking.Unpacked, path: str) -> Iterator[Original]:
        for item in items:
            if isinstance(item, SpeedstatsError):
                self._fail(path, [item])
            else:
                self._file_of[id(item)] = path
                yield item

    def _note(self, original: Original, contents: Contents) -> None:
        path = self._file_of.pop(id(original))
        if path in self._games:
            self._games[path] += len(contents.sightings)
        self.summary.players.update(name for s in contents.sightings if (name := s.figures["player"]))
        self.summary.warnings += [f"{original.name}: {warning}" for warning in contents.warnings]
        if contents.format == "table" and original.name != "-":
            self._typed.add(commits.file_name(original))
        if contents.problems:
            self._fail(path, contents.problems)

    def _fail(self, path: str, errors: list[SpeedstatsError]) -> None:
        self.summary.errors += errors
        self._games.pop(path, None)

    def _commit(self, batch: list[tuple[Original, Contents]]) -> None:
        done = commits.add(self._disk, batch)
        self.last = done.after
        self.summary.ids += done.ids
        for outcome, count in done.counts.items():
            setattr(self.summary, outcome, getattr(self.summary, outcome) + count)

    def _remember(self, found: dict[str, list[tuple[Found, seen.Stamp | None]]]) -> None:
        for source, known in self._seen.items():
            read = {item.path: stamp for item, stamp in found[source] if stamp and item.path in self._games}
            if read and self._disk.table.exists():
                known.files |= {os.fsencode(path): (stamp, self._games[path]) for path, stamp in read.items()}
                seen.write_seen(self._disk, source, known, self.last.ledger)

    def _warn_of_corrections(self) -> None:
        """A row that was corrected is another game, and the wrong one would stay unnoticed."""
        for name in sorted(self._typed):
            earlier = self.first.runs.filter(schema.is_in(self.first.runs["file_name"], [name]))
            if ids := schema.without(earlier, self.summary.ids)["id"].to_pylist():
                named = " ".join(ids) if len(ids) <= _MOST_IDS_NAMED else "ID..."
                self.summary.warnings.append(
                    f"{name}: this lacks {counted(len(ids), 'game')} from an earlier file of its name; "
                    f"if you have corrected those, run `speedstats remove {named}`"
                )

    def new_bests(self, rivals: Iterable[str]) -> list[Row]:
        if self.last is self.first:
            return []
        before, after = (
            queries.best_times(queries.own(table.runs, rivals)) for table in (self.first, self.last)
        )
        previous = {level: row["time_s"] for level, row in before.items()}
        return [
            row | {"previous_s": previous.get(level)}
            for level, row in after.items()
            if row["time_s"] < previous.get(level, float("inf"))
        ]
