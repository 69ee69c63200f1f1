"""`Library`: a player's games, as the Python API offers them."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace as replace_options
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
import pyarrow.compute as pc
from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.coverage import FILTERED_BY
from speedstats.errors import NoReplayError, SpeedstatsError, UsageError, in_file, quoted
from speedstats.formats import json_run, reading
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.paths import typed_path
from speedstats.game import Run
from speedstats.game.levels import parse_level
from speedstats.language import message
from speedstats.library import (
    commits,
    exporting,
    home,
    originals,
    queries,
    schema,
    spellings,
    undoing,
    watching,
)
from speedstats.library.disk import Disk
from speedstats.library.importing import Import, ImportSummary, Request
from speedstats.library.journal import Manifest
from speedstats.library.queries import Day, Filters, Range
from speedstats.library.schema import Row
from speedstats.library.settings import Settings, find_zone, read_settings
from speedstats.library.spellings import NameGroup
from speedstats.library.table import RunTable, read_table, with_pandas_types
from speedstats.library.undoing import PastImport, UndoneImport
from speedstats.metrics import find_column
from speedstats.workers import OnProgress, Workers

if TYPE_CHECKING:
    import pandas as pd

Addable = reading.Source | Run
UNNAMED_RIVAL = "Unnamed rival"
_MOST_SOURCES_NAMED = 3


class Library:
    """The games stored in a folder: the one given, else SPEEDSTATS_LIBRARY, else the platform's own.

    Nothing is held in memory, so what another process adds is seen at once. The folder is made
    when the first game is added.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(typed_path(home.default_folder() if folder is None else folder)).absolute()
        self.disk = Disk(self.folder)
        home.bring_over(self.disk)

    def __repr__(self) -> str:
        return f"Library({str(self.folder)!r})"

    def __len__(self) -> int:
        return int(self._table().runs.num_rows)

    def _settings(self) -> Settings:
        if (settings := read_settings(self.disk)) is None and originals.commit_stamps(self.disk):
            with commits.transaction(self.disk) as library:
                return library.settings
        return settings or Settings()

    def _table(self) -> RunTable:
        self._settings()
        if not self.disk.table.exists() and originals.commit_stamps(self.disk):
            with commits.transaction(self.disk) as library:
                return library.table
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
        progress: OnProgress | None = None,
        encoding: str | None = None,
        _workers: Workers | None = None,
    ) -> ImportSummary:
        """Store the games in files, folders, wildcards, archives, histories, bytes or runs.

        What cannot be used is listed in the summary's `errors`, and the rest is stored. `rival`
        marks the names met as other people's. `level`, `columns` (as in `{"time_s": "Zeit"}`),
        `day_first` and `encoding` say what a table does not. `logs_every_game` says that these
        replays are all that was played, losses too. `progress(done, total)` is told of the files.
        """
        keys = {find_column(key).name: heading for key, heading in (columns or {}).items()}
        options = HistoryOptions(level and parse_level(level), keys, day_first, encoding=encoding)
        blank = Original("", b"", True, logs_every_game, options, UNNAMED_RIVAL if rival else None)
        items = [_as_source(item, blank) for item in _flat(sources)]
        request = Request(blank, Manifest(source=self._source_label(items)), rival, progress)
        return self._import(items, request, _workers)

    def _import(
        self, items: Sequence[str | Original], request: Request, workers: Workers | None = None
    ) -> ImportSummary:
        job = Import(self.disk, self._table(), request)
        with workers or Workers() as busy:
            job.run(items, busy)
        job.summary.new_bests = job.new_bests(self.rivals)
        return job.summary

    def _source_label(self, items: Sequence[str | Original]) -> str:
        paths = [Path(typed_path(item)).absolute() for item in items if isinstance(item, str)]
        if paths and all(path.parent == self.disk.inbox for path in paths):
            return "speedstats play"
        return source_label([*map(str, paths), *(item.name for item in items if isinstance(item, Original))])

    def watch(
        self, *folders: str | os.PathLike[str], rival: bool = False, stop: threading.Event | None = None
    ) -> Iterator[ImportSummary]:
        """Add what the folders hold, and then each new file as it is saved, until `stop` is set.

        It is all one import. What cannot be stored, as on a full disk, is reported once and tried again.
        """
        names = [typed_path(folder) for folder in folders]
        blank = Original("", b"", False, player=UNNAMED_RIVAL if rival else None)
        heading = Manifest(source=self._source_label(names))

        def store(paths: list[str]) -> ImportSummary:
            nonlocal heading
            summary = self._import(paths, Request(blank, heading, rival))
            heading = replace(heading, import_id=summary.import_id)
            return summary

        return watching.summaries(names, store, self.disk, stop)

    def imports(self) -> list[PastImport]:
        """Each import that has not been taken back, newest first."""
        table = self._table()
        return undoing.past_imports(originals.read_journal(self.disk), table)

    def undo_import(self, id: int | str) -> UndoneImport:
        """Take back one whole import. A run that another import also has stays."""
        return undoing.undo(self.disk, id)

    def select(self, filters: Filters, *, mine: bool = False) -> pa.Table:
        """The chosen rows as an Arrow table, which loads no pandas."""
        table = self._table()
        runs = table.shown
        if filters.player and not queries.matching_names(queries.names(runs), filters.player):
            spelled = queries.matching_names(list(table.ledger.spellings), filters.player)
            filters = (
                replace_options(filters, player=table.ledger.spellings[spelled[0]]) if spelled else filters
            )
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
        time: Range = None,
        bbbv: Range = None,
    ) -> pd.DataFrame:
        """A row per game, oldest first, with a `rival` column.

        `mine` leaves out other people's games, unless `player` names only them. `time` and `bbbv`
        are each the least and the most, and both ends count.
        """
        filters = Filters(level, style, player, program, result, since, until, time, bbbv)
        runs = self.select(filters, mine=mine)
        frame: pd.DataFrame = with_pandas_types(runs).to_pandas()
        frame["rival"] = queries.is_rival(runs, self.rivals).to_numpy()
        if result or style or time:
            frame.attrs[queries.CHOSEN_BY_ENDING] = True
        if given := filters.given():
            frame.attrs[FILTERED_BY] = given
        return frame

    def find(self, reference: str, *, with_replay: bool = False) -> Row:
        """The row of an id, its start, `last` or `pb:LEVEL`, among all runs or those `with_replay`."""
        table, reference = self._table(), str(reference)
        by_id = reference.lower() != "last" and ":" not in reference
        runs = queries.with_replay(table.shown) if with_replay and not by_id else table.shown
        row = queries.find(runs, self.rivals, reference, table.ledger.aliases)
        if with_replay and not row["replay"]:
            raise NoReplayError(reference)
        return row

    def read(self, reference: str | Row | pd.Series) -> Run:
        """The stored run that an id, `last` or `pb:LEVEL` names, or that a row of `runs` or `find` is."""
        reference = str(dict(reference).get("id") if hasattr(reference, "keys") else reference)
        row = self.find(reference, with_replay=True)
        ((_, data),) = originals.read_replays(self.disk, [row["replay"]])
        with in_file(reference):
            run = reading.read(data)
        if run.started_at and (run.utc_only or row["stamp_step_s"]):  # the row has the player's true clock
            return run.replace(
                started_at=row["started_at"], utc_offset_min=row["utc_offset_min"], utc_only=False
            )
        return run

    def export(self, out: str | os.PathLike[str], **filters: str | date | Range) -> int:
        """Write the table as `.parquet` or `.csv`, or the original replays to a folder. Gives the count."""
        with in_file(out):
            return exporting.export(self.disk, self.select(Filters.of(filters)), Path(typed_path(out)))

    def remove(self, *references: str) -> list[str]:
        """Take runs out for good: importing them again leaves them out. Gives their ids."""
        table = self._table()
        if ids := _ids(table.shown, self.rivals, references, table.ledger.aliases):
            commits.commit(self.disk, Manifest(removed=ids))
        return ids

    def restore(self, *references: str) -> list[str]:
        """Undo `remove` for these ids, or for all. Gives their ids."""
        table = self._table()
        ids = _ids(table.removed, (), references, table.ledger.aliases) or table.removed["id"].to_pylist()
        runs = commits.commit(self.disk, Manifest(restored=ids)).runs if ids else table.runs
        back = set(schema.with_ids(runs, ids)["id"].to_pylist())  # not those whose import was taken back
        return [id for id in ids if id in back]

    def rebuild(self, *, zone: str | None = None) -> list[SpeedstatsError]:
        """Compute every row again from the kept originals. Gives an error for each that failed."""
        if zone:
            find_zone(zone)
        return commits.rebuild(self.disk, zone=zone)

    def players(self) -> list[Row]:
        """Each name, with its number of runs, its first and last date, its spellings, and whose it is."""
        table, rivals = self._table(), self.rivals
        runs, shown_as = table.shown, table.ledger.spellings
        rows = []
        for name in pc.unique(runs["player"]).to_pylist():
            dates = runs["started_at"].filter(schema.is_in(runs["player"], [name]))
            first, last = pc.min_max(dates).as_py().values()
            spelled = [name, *sorted(other for other, to in shown_as.items() if to == name)] if name else []
            row = {"player": name, "runs": len(dates), "first": first, "last": last, "rival": name in rivals}
            rows.append(row | {"spellings": spelled})
        return sorted(rows, key=lambda row: (row["rival"], -row["runs"]))

    def mark_rivals(self, *names: str) -> None:
        """Say that these names are other people's, so that personal statistics leave them out."""
        commits.commit(self.disk, Manifest(rivals=self._known(names)))

    def mark_mine(self, *names: str) -> None:
        """Undo `mark_rivals`."""
        commits.commit(self.disk, Manifest(mine=self._known(names)))

    def name_questions(self) -> list[NameGroup]:
        """The names that may be one player's. `join_names` or `part_names` answers each group for good."""
        games = {
            row["player"]: row["runs"] for row in self.players() if row["player"] not in (None, UNNAMED_RIVAL)
        }
        answers = [
            commit.apart for commit in originals.read_journal(self.disk).commits.values() if commit.apart
        ]
        return spellings.open_questions(games, self.rivals, answers)

    def join_names(self, *names: str) -> None:
        """Show these names as the first of them, whose games they all become. No stored name changes."""
        if len(known := list(dict.fromkeys(self._known(names, as_shown=False)))) < 2:
            raise UsageError(message("it takes two names to join them"), message("give another name"))
        commits.commit(self.disk, Manifest(same_player=known))

    def part_names(self, *names: str) -> None:
        """Say that these names are different players. One name alone gets all its spellings back."""
        known = self._known(names, as_shown=False)
        if not known[1:]:
            known += [name for name, to in self._table().ledger.spellings.items() if to in known]
        commits.commit(self.disk, Manifest(apart=known))

    def _known(self, names: Iterable[str], *, as_shown: bool = True) -> list[str]:
        table = self._table()
        known = list(dict.fromkeys([*queries.names(table.runs), *self.rivals]))
        shown_as = table.ledger.spellings if as_shown else {}
        chosen = []
        for name in names:
            found = [name] if name in known else queries.matching_names(known, name)
            found = list({shown_as.get(spelling, spelling) for spelling in found})
            if len(found) != 1:
                many = message("more than one name is like {name}", name=quoted(name))
                cause = many if found else message("no name is like {name}", name=quoted(name))
                raise UsageError(cause, message("give one whole name").settled_by("players"))
            chosen += found
        return chosen


def source_label(names: Sequence[str]) -> str:
    label = ", ".join(names[:_MOST_SOURCES_NAMED]) + (", ..." if names[_MOST_SOURCES_NAMED:] else "")
    return label.encode(errors="replace").decode()


def _ids(
    runs: pa.Table, rivals: Iterable[str], references: Iterable[str], aliases: Mapping[str, str]
) -> list[str]:
    return list(dict.fromkeys(queries.find(runs, rivals, name, aliases)["id"] for name in references))


def _flat(sources: Iterable[Addable | Iterable[Addable]]) -> Iterator[Addable]:
    for source in sources:
        if isinstance(source, str | os.PathLike | bytes | bytearray | memoryview | Run):
            yield source
        elif isinstance(source, Iterable):
            yield from _flat(source)
        else:
            cause = message("{kind} cannot be added", kind=type(source).__name__)
            raise UsageError(cause, message("give a path, bytes or a Run"))


def _as_source(item: Addable, blank: Original) -> str | Original:
    if isinstance(item, Run):
        return replace(blank, name="run.json", data=json_run.write(item))
    if isinstance(item, str | os.PathLike):
        return os.fspath(item)
    options = replace_options(blank.options, saved_on=date.today())
    return replace(blank, name="-", data=bytes(item), options=options)
