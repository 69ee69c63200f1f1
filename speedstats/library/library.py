"""`Library`: a player's games, as the Python API offers them."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.errors import NoReplayError, SpeedstatsError, UsageError, in_file, quoted
from speedstats.formats import json_run, reading
from speedstats.formats.finding import is_worth_reporting
from speedstats.formats.histories.model import HistoryOptions
from speedstats.game import Run
from speedstats.game.levels import parse_level
from speedstats.library import commits, exporting, journal, queries, schema, watching
from speedstats.library.disk import Disk, default_folder
from speedstats.library.importing import Import, ImportSummary, Progress
from speedstats.library.queries import Day, Filters
from speedstats.library.schema import Row
from speedstats.library.settings import Settings, find_zone, read_settings, wall_clock, write_settings
from speedstats.library.table import Table, read_table, with_pandas_types
from speedstats.metrics import find_column
from speedstats.workers import Workers

if TYPE_CHECKING:
    import pandas as pd

Addable = reading.Source | Run
UNNAMED_RIVAL = "Unnamed rival"


class Library:
    """The games stored in a folder: the one given, else SPEEDSTATS_LIBRARY, else the platform's own.

    Nothing is held in memory, so what another process adds is seen at once. The folder is made
    when the first game is added.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(default_folder() if folder is None else folder).expanduser().absolute()
        self.disk = Disk(self.folder)

    def __repr__(self) -> str:
        return f"Library({str(self.folder)!r})"

    def __len__(self) -> int:
        return int(self._table().runs.num_rows)

    def _settings(self) -> Settings:
        return read_settings(self.disk) or Settings()

    def _table(self) -> Table:
        self._settings()
        if not self.disk.table.exists() and journal.commit_numbers(self.disk):
            with commits.transaction(self.disk) as (_, table):
                return table
        return read_table(self.disk)

    @property
    def zone(self) -> str:
        """The time zone for sources that give only UTC. `rebuild(zone=...)` changes it."""
        return self._settings().zone

    @property
    def rivals(self) -> tuple[str, ...]:
        """The names that are other people's."""
        return self._settings().rivals

    def add(
        self,
        *sources: Addable | Iterable[Addable],
        rival: bool = False,
        level: str | None = None,
        columns: Mapping[str, str] | None = None,
        day_first: bool | None = None,
        logs_every_game: bool = False,
        progress: Progress | None = None,
        _workers: Workers | None = None,
    ) -> ImportSummary:
        """Store the games in files, folders, wildcards, zips, histories, bytes or runs.

        What cannot be used is listed in the summary's `errors`, and the rest is stored. `rival`
        marks the names met as other people's. `level`, `columns` (as in `{"time_s": "Zeit"}`) and
        `day_first` say what a table does not. `logs_every_game` says that these replays are all
        that was played, losses too. `progress(done, total)` is told of the files.
        """
        keys = {find_column(key).name: heading for key, heading in (columns or {}).items()}
        options = HistoryOptions(level and parse_level(level), keys, day_first)
        blank = Original(
            "", b"", logs_every_game=logs_every_game, options=options, player=UNNAMED_RIVAL if rival else None
        )
        job = Import(self.disk, self._table(), blank, progress)
        with _workers or Workers() as workers:
            job.run([_as_source(item, blank) for item in _flat(sources)], workers)
        if rival and job.summary.players:
            self._set_rivals(add=job.summary.players)
        job.summary.new_bests = job.new_bests(self.rivals)
        return job.summary

    def watch(
        self, *folders: str | os.PathLike[str], rival: bool = False, stop: threading.Event | None = None
    ) -> Iterator[ImportSummary]:
        """Add what the folders hold, and then each new file as it is saved, until `stop` is set."""
        names = [os.fspath(Path(folder).expanduser()) for folder in folders]
        for paths in watching.new_files(names, stop):
            if paths is names:
                summary = self.add(*paths, rival=rival)
                summary.errors = [
                    error for error in summary.errors if error.file not in names
                ]  # none yet is fine
                yield summary
            elif Path(paths[0]).is_file() and not Path(paths[0]).absolute().is_relative_to(self.folder):
                summary = self.add(paths[0], rival=rival)
                summary.errors = [error for error in summary.errors if is_worth_reporting(paths[0], error)]
                if summary.added or summary.merged or summary.errors:
                    yield summary

    def select(self, filters: Filters, *, mine: bool = False) -> pa.Table:
        """The chosen rows as an Arrow table, which loads no pandas."""
        runs = self._table().runs
        asked_for = queries.matching_names(queries.names(runs), filters.player) if filters.player else []
        if mine and not (asked_for and set(asked_for) <= set(self.rivals)):
            runs = queries.own(runs, self.rivals)
        return queries.select(runs, filters)

    def runs(
        self,
        level: str | None = None,
        *,
        style: str | None = None,
        player: str | None = None,
        program: str | None = None,
        result: str | None = None,
        since: Day = None,
        until: Day = None,
        mine: bool = False,
    ) -> pd.DataFrame:
        """A row per game, oldest first, with a `rival` column.

        `mine` leaves out other people's games, unless `player` names only them.
        """
        runs = self.select(Filters(level, style, player, program, result, since, until), mine=mine)
        frame: pd.DataFrame = with_pandas_types(runs).to_pandas()
        frame["rival"] = frame["player"].isin(self.rivals)
        if result or style:
            frame.attrs[queries.CHOSEN_BY_ENDING] = True
        return frame

    def find(self, reference: str, *, with_replay: bool = False) -> Row:
        """The row of an id, its start, `last` or `pb:LEVEL`, among all runs or those `with_replay`."""
        runs, reference = self._table().runs, str(reference)
        by_id = reference.lower() != "last" and ":" not in reference
        row = queries.find(
            queries.with_replay(runs) if with_replay and not by_id else runs, self.rivals, reference
        )
        if with_replay and not row["replay"]:
            raise NoReplayError(reference)
        return row

    def read(self, reference: str) -> Run:
        """The stored run that an id, `last` or `pb:LEVEL` names."""
        ((_, data),) = journal.read_replays(self.disk, [self.find(reference, with_replay=True)["replay"]])
        with in_file(reference):
            run = reading.read(data)
        if run.utc_only and run.started_at:
            started_at, offset = wall_clock(run.started_at, self.zone)
            return run.replace(started_at=started_at, utc_offset_min=offset, utc_only=False)
        return run

    def export(self, out: str | os.PathLike[str], **filters: str | date | None) -> int:
        """Write the table as `.parquet` or `.csv`, or the original replays to a folder. Gives the count."""
        with in_file(out):
            return exporting.export(self.disk, self.select(Filters.of(filters)), Path(out).expanduser())

    def remove(self, *references: str) -> list[str]:
        """Take runs out for good: importing them again leaves them out. Gives their ids."""
        runs, rivals = self._table().runs, self.rivals
        ids = list(dict.fromkeys(queries.find(runs, rivals, reference)["id"] for reference in references))
        if ids:
            commits.remove(self.disk, ids)
        return ids

    def restore(self, *references: str) -> list[str]:
        """Undo `remove` for these ids, or for all. Gives their ids."""
        removed = schema.to_table(self._table().ledger.removed)
        ids = [queries.find(removed, (), id)["id"] for id in references] or removed["id"].to_pylist()
        if ids:
            commits.rebuild(self.disk, restore=ids)
        return ids

    def rebuild(self, *, zone: str | None = None) -> list[SpeedstatsError]:
        """Compute every row again from the kept originals. Gives an error for each that failed."""
        if zone:
            find_zone(zone)
        return commits.rebuild(self.disk, zone=zone)

    def players(self) -> list[Row]:
        """Each name, with its number of runs, its first and last date, and whether it is a rival's."""
        runs, rivals = self._table().runs, self.rivals
        rows = []
        for name in pc.unique(runs["player"]).to_pylist():
            dates = runs["started_at"].filter(schema.is_in(runs["player"], [name]))
            first, last = pc.min_max(dates).as_py().values()
            rows.append(
                {"player": name, "runs": len(dates), "first": first, "last": last, "rival": name in rivals}
            )
        return sorted(rows, key=lambda row: (row["rival"], -row["runs"]))

    def mark_rivals(self, *names: str) -> None:
        """Say that these names are other people's, so that personal statistics leave them out."""
        self._set_rivals(add=self._known(names))

    def mark_mine(self, *names: str) -> None:
        """Undo `mark_rivals`."""
        self._set_rivals(drop=self._known(names))

    def _known(self, names: Iterable[str]) -> list[str]:
        known = list(dict.fromkeys([*queries.names(self._table().runs), *self.rivals]))
        chosen = []
        for name in names:
            found = [name] if name in known else queries.matching_names(known, name)
            if len(found) != 1:
                cause = f"{len(found) or 'no'} names are like {quoted(name)}"
                raise UsageError(cause, "give one whole, as `speedstats players` lists it")
            chosen += found
        return chosen

    def _set_rivals(self, *, add: Iterable[str] = (), drop: Iterable[str] = ()) -> None:
        with commits.transaction(self.disk) as (settings, _):
            rivals = set(settings.rivals).union(add).difference(drop)
            write_settings(self.disk, replace(settings, rivals=tuple(sorted(rivals))))


def _flat(sources: Iterable[Addable | Iterable[Addable]]) -> Iterator[Addable]:
    for source in sources:
        if isinstance(source, str | os.PathLike | bytes | bytearray | memoryview | Run):
            yield source
        elif isinstance(source, Iterable):
            yield from _flat(source)
        else:
            raise UsageError(f"{type(source).__name__} cannot be added", "give a path, bytes or a Run")


def _as_source(item: Addable, blank: Original) -> str | Original:
    if isinstance(item, Run):
        return replace(blank, name="run.json", data=json_run.write(item))
    if isinstance(item, str | os.PathLike):
        return os.fspath(item)
    options = HistoryOptions(
        blank.options.level, blank.options.columns, blank.options.day_first, date.today()
    )
    return replace(blank, name="-", data=bytes(item), options=options)
