"""`Library`: a player's games, as the Python API offers them."""

from __future__ import annotations

import os
import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace as replace_options
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import pyarrow as pa
from msgspec.structs import replace

from speedstats.analysis.intake import Original
from speedstats.errors import (
    FileError,
    LibraryError,
    NoReplayError,
    SpeedstatsError,
    UsageError,
    in_file,
    one_of,
    quoted,
)
from speedstats.files import typed_path
from speedstats.filters import FILTERED_BY, Day, Filters, Range
from speedstats.formats import json_run, reading
from speedstats.formats.histories.model import HistoryOptions
from speedstats.formats.histories.units import UNITS
from speedstats.formats.rows import Reference, comes_from, reference_of, references_of
from speedstats.game import Run
from speedstats.game.levels import parse_level
from speedstats.language import message
from speedstats.library import (
    commits,
    exports,
    home,
    imports,
    marks,
    originals,
    players,
    queries,
    recent,
    schema,
    watch,
)
from speedstats.library.disk import Disk
from speedstats.library.import_summary import ImportSummary
from speedstats.library.importer import Import, Request
from speedstats.library.imports import PastImport, UndoneImport
from speedstats.library.journal import Manifest, Said, Whose
from speedstats.library.names import NameGroup
from speedstats.library.owners import Change, giving
from speedstats.library.schema import Row
from speedstats.library.settings import find_zone, new_settings, read_settings
from speedstats.library.table import RunTable, with_pandas_types
from speedstats.metrics import find_column
from speedstats.workers import OnProgress, Workers

if TYPE_CHECKING:
    import pandas as pd

Word = TypeVar("Word", bound=str)
Addable = reading.Source | Run
_MOST_SOURCES_NAMED = 3
_TO_READ = ("replay", "started_at", "utc_offset_min", "stamp_step_s")


class Library:
    """The games stored in a folder: the one given, else SPEEDSTATS_LIBRARY, else the platform's own.

    What another process adds is seen at once. The folder is made when the first game is added.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = Path(typed_path(home.default_folder() if folder is None else folder)).absolute()
        self.disk = Disk(self.folder)
        home.bring_over(self.disk, self.add)

    def __repr__(self) -> str:
        return f"Library({str(self.folder)!r})"

    def __len__(self) -> int:
        return int(self._table().runs.num_rows)

    def _table(self) -> RunTable:
        return self._recent().table

    def _recent(self) -> recent.Recent:
        comes_from(self.folder, self._read_own)
        return recent.afresh(self.disk)

    @property
    def zone(self) -> str:
        """The time zone for sources that give only UTC. `rebuild(zone=...)` changes it."""
        settings = read_settings(self.disk)
        return settings.zone if settings else self._table().ledger.zone or new_settings().zone

    @property
    def rivals(self) -> tuple[str, ...]:
        """The names that rivals' games are shown under."""
        return tuple(sorted(players.games_by_name(self._table().runs)["rival"]))

    def add(
        self,
        *sources: Addable | Iterable[Addable],
        rival: bool | str = False,
        level: str | None = None,
        columns: Mapping[str, str] | None = None,
        day_first: bool | None = None,
        logs_every_game: bool = False,
        progress: OnProgress | None = None,
        encoding: str | None = None,
        year_first: bool = False,
        unit: str | None = None,
        ignore: Iterable[str] = (),
        won: str | None = None,
        odd_rows: Literal["keep", "skip"] | None = None,
        sheets: Iterable[str] = (),
        _workers: Workers | None = None,
    ) -> ImportSummary:
        """Store the games in files, folders, wildcards, archives, histories, other libraries, bytes or runs.

        What cannot be used is listed in the summary's `errors`, and the rest is stored. With `rival`
        the games are other people's, or that one's if it is a name. `logs_every_game` says that these
        replays are all that was played, losses too. `progress(done, total)` is told of the files.

        A table that can be read in several ways is held back, and its error names what settles it:
        `level`, `columns` (as in `{"time_s": "Zeit"}`), `ignore` (headings), `won` (the result column's
        word for a win), `unit`, `day_first`, `year_first`, `odd_rows`, `sheets` or `encoding`.
        """
        options = _table_options(
            level, columns, day_first, encoding, year_first, unit, ignore, won, odd_rows, sheets
        )
        blank = Original("", b"", True, logs_every_game, options)
        items = [_as_source(item, blank) for item in _flat(sources)]
        request = Request(blank, self._heading(items, rival), progress)
        return self._import(items, request, _workers)

    def _import(
        self, items: Sequence[str | Original], request: Request, workers: Workers | None = None
    ) -> ImportSummary:
        job = Import(self.disk, self._table(), request)
        with workers or Workers() as busy:
            job.run(items, busy)
        return job.summary

    def _heading(self, items: Sequence[str | Original], rival: bool | str) -> Manifest:
        name = players.checked_name(rival) if rival and isinstance(rival, str) else None
        return Manifest(source=self._source_label(items), whose="rival" if rival else "me", name=name)

    def _source_label(self, items: Sequence[str | Original]) -> str:
        paths = [Path(typed_path(item)).absolute() for item in items if isinstance(item, str)]
        if paths and all(path.parent == self.disk.inbox for path in paths):
            return "speedstats play"
        return source_label([*map(str, paths), *(item.name for item in items if isinstance(item, Original))])

    def watch(
        self,
        *folders: str | os.PathLike[str],
        rival: bool | str = False,
        stop: threading.Event | None = None,
        _asks: bool = False,
        **of_tables: Any,
    ) -> Iterator[ImportSummary]:
        """Add what the folders hold, and then each new file as it is saved, until `stop` is set.

        Each folder is one import, also when it is watched again. Files that come together give one summary.
        So does a folder that goes or comes back: see `missing`. What cannot be stored, as on a full disk,
        is reported once and tried again. The app `_asks` whose a strange name is, and waits for any folder.
        `of_tables` settle how tables are read, as in `add`.
        """
        blank = Original("", b"", False, options=_table_options(**of_tables))
        names = [os.path.abspath(typed_path(folder)) for folder in folders]  # noqa: PTH100 - a Path keeps ".."
        heading = replace(self._heading([], rival), watched=True)
        if _asks and not rival:
            heading = replace(heading, whose="unknown")
        for name in names:
            if not (_asks or os.path.isdir(name)):  # noqa: PTH112 - a Path may raise
                raise FileError(
                    message("there is no such folder to watch"), message("check the name"), file=name
                )

        def store(folder: str, paths: list[str]) -> ImportSummary:
            of_folder = replace(heading, source=source_label([folder]))
            return self._import(paths, Request(blank, of_folder))

        return watch.summaries(names, store, self.disk, stop)

    def imports(self) -> list[PastImport]:
        """Each import that has not been taken back, newest first."""
        table = self._table()
        return list(imports.past_imports(commits.read_journal(self.disk, table), table).values())

    def undo_import(self, id: int | str) -> UndoneImport:
        """Take back one whole import. A run that another import also has stays."""
        return imports.undo(self.disk, id)

    def give_import(self, id: int | str, *, rival: bool | str) -> Change:
        """Say whose a whole import is: the user's, other people's, or the one rival's whose name is given."""
        heading = self._heading([], rival)
        return imports.give(self.disk, id, heading.whose, heading.name)

    def give(self, *references: Reference, rival: bool | str) -> Change:
        """The same for chosen games."""
        heading = self._heading([], rival)
        with commits.transaction(self.disk) as library:
            ids = _ids(library.table.runs, references, library.table.ledger.aliases)
            return library.say(giving(Said(heading.whose, heading.name, ids)))

    def mark(
        self,
        *references: Reference | Iterable[Reference],
        counted: bool | None = None,
        note: str | None = None,
    ) -> list[str]:
        """Keep games out of every best and statistic, or count them again; or note them. Gives their ids.

        A note has at most 500 letters, and "" takes it away. `runs` lists a game that is not counted.
        """
        said = marks.checked(counted, note)
        if not (names := [name for some in references for name in references_of(some)]):
            return []
        with commits.transaction(self.disk) as library:
            ids = _ids(library.table.runs, names, library.table.ledger.aliases)
            library.commit(Manifest(marks=[marks.new_mark(library.journal, ids, *said)]))
        return ids

    def take_back(self, change: Change | int) -> None:
        """Undo what was said of owners or names."""
        players.take_back(self.disk, change.id if isinstance(change, Change) else change)

    def gaps(self) -> list[LibraryError]:
        """An error for each part of the journal that is missing."""
        table = self._table()
        journal = commits.read_journal(self.disk, table)
        return commits.faults(self.disk, table, journal) if journal.gaps() else []

    def select(self, filters: Filters, *, mine: bool = False) -> pa.Table:
        """The chosen rows as an Arrow table, which loads no pandas."""
        runs = queries.select(self._table().runs, Filters(player=filters.player))
        own = queries.own(runs) if mine else runs
        is_of_rivals = filters.player and not own.num_rows
        runs = queries.select(runs if is_of_rivals else own, replace_options(filters, player=None))
        return runs.drop_columns("commit")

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
        where: str | None = None,
    ) -> pd.DataFrame:
        """A row per game, oldest first.

        `mine` leaves out other people's games, unless `player` names only them. `time` and `bbbv`
        are each the least and the most, and both ends count. `where` is a condition, such as "ioe > 1".
        """
        filters = Filters(level, style, player, program, result, since, until, time, bbbv, where)
        runs = self.select(filters, mine=mine)
        frame: pd.DataFrame = with_pandas_types(runs).to_pandas()
        if given := filters.given():
            frame.attrs[FILTERED_BY] = given
        return frame

    def click_table(
        self,
        runs: Reference | Iterable[Reference] | None = None,
        columns: Iterable[str] | None = None,
        *,
        progress: OnProgress | None = None,
    ) -> pd.DataFrame:
        """A row for each click of these games, or of all, in their order. `id` joins it to `runs`.

        A game with no replay has no rows. A game's rows are worked out when first asked for, and then
        kept; `progress(done, total)` is told of those games. Naming the `columns` saves time and memory.
        """
        frame: pd.DataFrame = self.select_clicks(runs, columns, progress=progress).to_pandas()
        return frame

    def select_clicks(
        self,
        runs: Reference | Iterable[Reference] | None = None,
        columns: Iterable[str] | None = None,
        *,
        progress: OnProgress | None = None,
    ) -> pa.Table:
        """`click_table` as an Arrow table, which loads no pandas."""
        from speedstats.library import clicks

        names, known = clicks.checked_columns(columns), recent.unless_changed(self.disk)
        chosen = known.table.runs if runs is None else known.rows(references_of(runs), clicks.FROM_RUNS)
        return clicks.click_table(self.disk, known.table.runs, chosen, names, progress)

    def find(self, reference: Reference, *, with_replay: bool = False) -> Row:
        """The row of an id, its start, `last` or `pb:LEVEL`, among all runs or those `with_replay`."""
        return self._recent().find(reference_of(reference), with_replay=with_replay)

    def read(self, reference: Reference) -> Run:
        """The stored run that an id, `last` or `pb:LEVEL` names, or that a row of `runs` or `find` is."""
        reference = reference_of(reference)
        row = recent.unless_changed(self.disk).row(reference, _TO_READ)
        if not row["replay"]:
            raise NoReplayError(reference)
        ((_, data),) = originals.read_replays(self.disk, [row["replay"]])
        with in_file(reference):
            run = reading.read(data)
        if run.started_at and (run.utc_only or row["stamp_step_s"]):  # the row has the player's true clock
            return run.replace(
                started_at=row["started_at"], utc_offset_min=row["utc_offset_min"], utc_only=False
            )
        return run

    def _read_own(self, id: str) -> Run | None:
        return self.read(id) if recent.unless_changed(self.disk).has(id) else None

    def export(
        self,
        out: str | os.PathLike[str],
        *,
        force: bool = False,
        clicks: bool = False,
        progress: OnProgress | None = None,
        **filters: str | date | Range,
    ) -> int:
        """Write the table as `.parquet` or `.csv`, or the original replays to a folder. Gives the count.

        `clicks` writes the click table instead. `force` replaces a table that is no export of ours.
        """
        with in_file(out):
            runs, path = self.select(Filters.of(filters)), Path(typed_path(out))
            if not clicks:
                return exports.export(self.disk, runs, path, force=force)
            exports.check_for_clicks(self.disk, path, force=force)
        table = self.select_clicks(runs["id"].to_pylist(), progress=progress)
        exports.write_clicks(table, path)
        return int(table.num_rows)

    def remove(self, *references: Reference) -> list[str]:
        """Take runs out for good: importing them again leaves them out. Gives their ids."""
        table = self._table()
        if ids := _ids(table.runs, references, table.ledger.aliases):
            commits.commit(self.disk, Manifest(removed=ids))
        return ids

    def restore(self, *references: Reference) -> list[str]:
        """Undo `remove` for these ids, or for all. Gives their ids."""
        table = self._table()
        ids = _ids(table.removed, references, table.ledger.aliases) or table.removed["id"].to_pylist()
        runs = commits.commit(self.disk, Manifest(restored=ids)).runs if ids else table.runs
        back = set(schema.with_ids(runs, ids)["id"].to_pylist())  # not those whose import was taken back
        return [id for id in ids if id in back]

    def rebuild(self, *, zone: str | None = None, accept_gaps: bool = False) -> list[SpeedstatsError]:
        """Compute every row again from the kept originals. Gives an error for each that failed.

        Each missing commit is an error too, until `accept_gaps` says that it will not come back.
        """
        if zone:
            find_zone(zone)
        return commits.rebuild(self.disk, zone, accept_gaps=accept_gaps)

    def players(self) -> list[Row]:
        """Each name, with its number of runs, its first and last date, its spellings, and whose it is."""
        return players.listed(self._table().runs)

    def mark_rivals(self, *names: str) -> Change:
        """Say that the games under these names are other people's, and so are later ones."""
        return players.mark(self.disk, names, "rival")

    def mark_mine(self, *names: str) -> Change:
        """Say that the games under these names are the user's."""
        return players.mark(self.disk, names, "me")

    def name_questions(self) -> list[NameGroup]:
        """What is open about names. `join_names` or `part_names` answers a group for good.

        One whose `owner` is "unknown" asks which names are the user's, and `choose_mine` answers it.
        """
        return players.questions(self._table())

    def choose_mine(self, *names: str) -> Change:
        """Of the names whose owner is unknown, these are the user's and the rest are rivals."""
        return players.choose_mine(self.disk, names)

    def join_names(self, *names: str) -> Change:
        """Show these names as the first of them, whose games they all become. No game's own name changes."""
        return players.join(self.disk, names)

    def part_names(self, *names: str) -> Change:
        """Say that these names are different players. One name alone gets all its spellings back.

        Different players cannot all be the user, so their games then wait for `choose_mine`.
        """
        return players.part(self.disk, names)

    def rename(self, name: str, to: str, *, among: Whose | None = None) -> Change:
        """Show a name as another. `among` says whose, if both the user and a rival have it."""
        return players.rename(self.disk, name, to, among)


def source_label(names: Sequence[str]) -> str:
    label = ", ".join(names[:_MOST_SOURCES_NAMED]) + (", ..." if names[_MOST_SOURCES_NAMED:] else "")
    return label.encode(errors="replace").decode()


def _ids(runs: pa.Table, references: Iterable[Reference], aliases: Mapping[str, str]) -> list[str]:
    return list(dict.fromkeys(queries.find(runs, reference_of(name), aliases)["id"] for name in references))


def _table_options(
    level: str | None = None,
    columns: Mapping[str, str] | None = None,
    day_first: bool | None = None,
    encoding: str | None = None,
    year_first: bool = False,
    unit: str | None = None,
    ignore: Iterable[str] = (),
    won: str | None = None,
    odd_rows: Literal["keep", "skip"] | None = None,
    sheets: Iterable[str] = (),
) -> HistoryOptions:
    return HistoryOptions(
        level and parse_level(level),
        {find_column(key).name: heading for key, heading in (columns or {}).items()},
        day_first,
        encoding=encoding,
        year_first=year_first,
        unit=unit and _checked_choice(unit, UNITS),
        ignored=_texts(ignore),
        won=won,
        odd_rows=odd_rows and _checked_choice(odd_rows, ("keep", "skip")),
        sheets=_texts(sheets),
    )


def _checked_choice(text: Word, choices: Iterable[str]) -> Word:
    if text not in choices:
        remedy = one_of(choices)
        raise UsageError(message("{text} is not possible here", text=quoted(text)), remedy)
    return text


def _texts(given: Iterable[str]) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(map(str, given))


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
