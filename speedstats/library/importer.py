"""An import: find the files, read them on all cores, and commit their games in batches."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from dataclasses import replace as replace_field
from pathlib import Path

from msgspec.structs import replace

from speedstats.analysis.intake import Original, examine, examine_all
from speedstats.errors import FileError, LibraryError, SpeedstatsError
from speedstats.formats.histories import HistoryOptions
from speedstats.formats.reading import REPLAY_SUFFIXES
from speedstats.formats.sources import Found, Skipped, find_all, suffix
from speedstats.formats.unread import is_programs_store
from speedstats.language import joined, message, nmessage
from speedstats.library import batch as storing
from speedstats.library import commits, merge, migrations, queries, reimport, schema, seen
from speedstats.library import contents as unpacking
from speedstats.library.disk import Disk
from speedstats.library.journal import Journal, Manifest
from speedstats.library.questions import Question
from speedstats.library.reimport import Arrival
from speedstats.library.schema import Row
from speedstats.library.settings import Settings, read_settings
from speedstats.library.table import RunTable
from speedstats.workers import OnProgress, Workers

# Small batches are committed while the workers go on; but each commit rewrites the whole table.
_BATCH_BYTES = 20 * 2**20
_BATCH_BYTES_PER_RUN = 2**13
_MOST_BATCH_BYTES = 64 * 2**20
_BATCH_GAMES = 10_000
_MOST_IDS_NAMED = 100
_MOST_TABLES_KEPT = 50
_FOR_BESTS = ("id", "level", "time_s", "rankable", "rival")  # a filter copies every column that it is given
_LEFT_OUT = message("you have left this out; to add it, import it alone and answer its question")
NO_REPLAYS_HERE = message("there are no replays here")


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


@dataclass(frozen=True)
class Request:
    """What the user asked for."""

    blank: Original
    """What was said about the files, for each to take. Unless it is `named`, no file counts as named."""
    heading: Manifest
    """Its `source`, and whose its games are. One that is `watched` goes on with that folder's import."""
    progress: OnProgress | None = None
    copies: Path | None = None
    """A temporary folder that the files were copied to. Their names and origins leave it out."""
    on_file: Callable[[Arrival], None] | None = None
    """Sees each file once it is read."""


class Import:
    """One import under way."""

    def __init__(self, disk: Disk, table: RunTable, request: Request) -> None:
        self.summary = ImportSummary()
        self._import_id: int | None = None
        self.first = self.last = table
        self._disk, self._request = disk, request
        self._inbox = f"{disk.inbox}{os.sep}"
        self._journal = commits.read_journal(disk, table)
        self._histories = reimport.standing_histories(self._journal)
        self._seen: dict[str, dict[bytes, seen.SeenFile]] = {}
        self._faultless: dict[str, seen.SeenFile] = {}
        self._path_of: dict[int, str] = {}
        self._named: set[str] = set()
        self._libraries: list[Disk] = []
        self._batch: list[Arrival] = []
        self._skipped: Counter[str] = Counter()
        self.own_tables: list[Question] = []
        """The first of the stored tables that a person made, who may yet want to say more of them."""
        self._typed: set[str] = set()  # the names of tables that a person made

    def run(self, sources: Iterable[str | Original], workers: Workers) -> None:
        sources = list(sources)
        found = {source: self._unread(source) for source in sources if isinstance(source, str)}
        files = [file for files in found.values() for file in files]
        for other in self._libraries:
            self._merge(other)
        self._named = {self._name(file.path) for file in files if file.named}
        given = [source for source in sources if isinstance(source, Original)]
        size = games = 0
        for original, contents in examine_all(self._originals(files, given), workers):
            self._arrive(Arrival(original, contents), self._path_of.pop(id(original)))
            if contents.accounts:
                size, games = size + len(original.data), games + len(contents.accounts)
            enough = min(_BATCH_BYTES + _BATCH_BYTES_PER_RUN * self.last.runs.num_rows, _MOST_BATCH_BYTES)
            if size >= enough or games >= _BATCH_GAMES:
                self._commit()
                size = games = 0
        self._finish()
        self._remember(found)
        if self._journal.gaps():
            self.summary.warnings += [
                fault.line for fault in commits.faults(self._disk, self.last, self._journal)
            ]

    def answer(
        self, question: Question, options: HistoryOptions, corrects: HistoryOptions | None = None
    ) -> None:
        """Read a table again as part of this import. It is stored, or held back with its next question."""
        self._journal = commits.read_journal(self._disk, commits.current(self._disk))
        self._histories = reimport.standing_histories(self._journal)
        table = question.table if self._request.copies else _as_saved_now(question)
        options = replace_field(options, saved_on=table.options.saved_on)
        ready = self._prepared(replace(table, options=options, named=True))
        arrival = ready if isinstance(ready, Arrival) else Arrival(ready, examine(ready))
        self._take(replace_field(arrival, origin=question.origin, corrects=corrects), question.path)
        self._finish()

    def leave_out(self, question: Question) -> None:
        """From now on, whenever it comes in its folder or its workbook. A dropped copy has neither."""
        if not self._request.copies and question.origin:
            with commits.transaction(self._disk) as library:
                names = dict.fromkeys([*library.settings.left_out, _place_of(question)])
                library.change_settings(left_out=tuple(names))

    def _hold_back(self, question: Question, path: str) -> None:
        table, first = question.table, question.doubts[0]
        if first.topic == "sheet" and table.options.sheets:  # the user has named other sheets
            self.leave_out(question)
        elif self._is_left_out(question) and (first.topic == "sheet" or not table.named):
            self.summary.warnings.append(joined(": ", table.name, _LEFT_OUT))
        else:
            self._fail(path, [doubt.error for doubt in question.doubts])
            if len(self.summary.questions) < _MOST_TABLES_KEPT:
                self.summary.questions.append(question)

    def _is_left_out(self, question: Question) -> bool:
        return _place_of(question) in (read_settings(self._disk) or Settings()).left_out

    def _stays_out(self, table: Question) -> bool:
        """New rows may settle the doubt of a table that was left out. Only naming it brings it in."""
        name = storing.file_name(table.table)
        return (
            not table.table.named
            and self._is_left_out(table)
            and not any(
                one.name == name and one.origin in (None, table.origin) for one in self._histories.values()
            )
        )

    def take_back(self) -> None:
        """What it has stored. A watched folder's earlier games stay."""
        if self._import_id and self._import_id not in self.first.outline.commits:
            commits.commit(self._disk, Manifest(undone=self._import_id))

    def _finish(self) -> None:
        if self._batch:
            self._commit()
        summary, runs = self.summary, self.last.runs.select(["id", "owner", "player"])
        summary.skipped = dict(self._skipped.most_common())
        runs = schema.with_ids(runs, summary.ids)
        summary.owners = dict(Counter(runs["owner"].to_pylist()))
        summary.players = set(queries.names(runs))
        summary.rivals = set(queries.names(runs.filter(schema.is_in(runs["owner"], ["rival"]))))
        summary.new_bests = self._new_bests()
        if self.summary.added:
            self._warn_of_corrections()

    def _name(self, path: str) -> str:
        copies = self._request.copies
        return Path(path).relative_to(copies).as_posix() if copies else path

    def _unread(self, source: str) -> list[Found]:
        """The files that a path stands for, less those that an earlier import read as they are."""
        items = [item for item in find_all(source) if not _is_among(item, self._disk.own_paths)]
        others = merge.libraries_among(
            item.path for item in items if isinstance(item, Found) and not item.named
        )
        if others:
            self._libraries += others
            items = [
                item for item in items if not _is_among(item, sum((one.own_paths for one in others), ()))
            ]
        self.summary.errors += [item for item in items if isinstance(item, SpeedstatsError)]
        self._skipped.update(item.kind for item in items if isinstance(item, Skipped))
        files = [item for item in items if isinstance(item, Found)]
        if not others and all(isinstance(item, Skipped) for item in items):
            self.summary.errors.append(
                FileError(NO_REPLAYS_HERE, message("check the folder"), file=self._name(source))
            )
        blank = self._request.blank
        is_plain = blank == Original("", b"", blank.named) and self._request.heading.whose != "rival"
        if self._request.copies or not is_plain or all(f.named for f in files):
            return files
        known = self._seen[source] = seen.read_seen(self._disk, source, self._journal)
        unread = []
        for file in files:
            last = known.get(os.fsencode(file.path))
            if last and last.stamp and last.stamp == seen.stamp_of(file.path):
                self.summary.duplicates += last.games
                self._skipped.update(last.skipped)
            else:
                unread.append(file)
        return unread

    def _originals(self, files: list[Found], given: list[Original]) -> Iterator[Original]:
        blank, progress = self._request.blank, self._request.progress
        for original in given:
            yield from self._usable(unpacking.unpack(original), "")
        for done, file in enumerate(files):
            if progress:
                progress(done, len(files))
            self._faultless[file.path] = seen.SeenFile(seen.stamp_of(file.path))
            unread = replace(blank, name=self._name(file.path), named=file.named and blank.named)
            yield from self._usable(unpacking.unpack_file(unread, file.path), file.path)

    def _usable(self, items: unpacking.Unpacked, path: str) -> Iterator[Original]:
        for item in items:
            if isinstance(item, SpeedstatsError):
                self._fail(path, [item])
            elif isinstance(item, Skipped):
                self._skip(path, item)
            elif isinstance(ready := self._prepared(item), Arrival):
                self._arrive(ready, path)
            else:
                self._path_of[id(ready)] = path
                yield ready

    def _prepared(self, original: Original) -> Original | Arrival:
        if not self._histories or suffix(original.name) in REPLAY_SUFFIXES:
            return original
        earlier = reimport.earlier_forms(self._histories, original)
        return reimport.prepared(self._disk, self._journal, earlier, original) if earlier else original

    def _arrive(self, arrival: Arrival, path: str) -> None:
        arrival = replace_field(arrival, origin=self._origin(path, arrival.original))
        if self._request.on_file:
            self._request.on_file(arrival)
        if arrival.contents.doubts:
            name = storing.file_name(arrival.original)
            arrival = reimport.answered_before(self._journal, self.last.all_runs, name, arrival)
        self._take(arrival, path)

    def _take(self, arrival: Arrival, path: str) -> None:
        original, contents = arrival.original, arrival.contents
        table = Question(original, arrival.origin, contents.doubts, path)
        if contents.doubts:
            self._hold_back(table, path)
            return
        if contents.accounts and not contents.accounts[0].game_key and self._stays_out(table):
            self.summary.warnings.append(joined(": ", original.name, _LEFT_OUT))
            self._faultless.pop(path, None)
            return
        if refusal := contents.false_win:
            if storing.member_of(contents) not in storing.stored_replays(self._journal):
                self._fail(path, [refusal])
                return
            self.summary.warnings.append(joined(": ", original.name, refusal.cause))
        older = self._journal.with_older_rows(filter(None, [arrival.extends]))
        if path in self._faultless:
            known = sum(len(self._journal.readings[key].ids) for key in older)
            self._faultless[path].games += known + len(contents.accounts)
        self.summary.warnings += [joined(": ", original.name, warning) for warning in contents.warnings]
        if contents.format == "table" and original.name != "-":
            self._typed.add(storing.file_name(original))
            if not arrival.extends and len(self.own_tables) < _MOST_TABLES_KEPT:
                self.own_tables.append(table)
        if contents.problems:
            self._fail(path, contents.problems)
        if contents.accounts or older:
            self._batch.append(arrival)
        elif contents.format and original.named and not contents.problems:
            warning = message("this table has headings, but no games under them")
            self.summary.warnings.append(joined(": ", original.name, warning))
        elif not contents.problems:
            self._skip(path, Skipped(original.name))

    def _origin(self, path: str, original: Original) -> str | None:
        """The outermost archive, or else the folder. Bytes, a link and a game just played have none."""
        place = os.path.abspath(path)  # noqa: PTH100 - a Path keeps ".."
        if not os.path.exists(path) or place.startswith(self._inbox):  # noqa: PTH110
            return None
        if self._request.copies:  # a file that was dropped alone came from no known folder
            name = self._name(path)
            return name if original.name != name else name.rpartition("/")[0] or None
        origin = place if original.name != path else os.path.dirname(place)  # noqa: PTH120 - a Path is slower
        return origin.encode(errors="replace").decode()

    def _skip(self, path: str, skipped: Skipped) -> None:
        self._skipped[skipped.kind] += 1
        if file := self._faultless.get(path):
            file.skipped[skipped.kind] = file.skipped.get(skipped.kind, 0) + 1

    def _fail(self, path: str, errors: list[SpeedstatsError]) -> None:
        for error in errors:
            # Every Arbiter or Metasweeper folder has this file, and importing such a folder is no failure.
            if is_programs_store(error.file or "") and error.file not in self._named:
                self.summary.warnings.append(error.line)
            else:
                self.summary.errors.append(error)
        self._faultless.pop(path, None)

    def _heading(self, journal: Journal) -> Manifest:
        """It goes on with its import for as long as that is not taken back."""
        heading = self._request.heading
        if any(
            one.import_id == self._import_id for one in journal.standing_commits.values() if one.import_id
        ):
            return replace(heading, import_id=self._import_id)
        if heading.watched and heading.source:
            id = journal.watched_import(heading.source, rival=heading.whose == "rival")
            return replace(heading, import_id=id)
        return heading

    def _commit(self) -> None:
        batch, self._batch = self._batch, []
        with commits.transaction(self._disk) as library:
            done = storing.store(library, batch, self._heading(library.journal))
        self._count(done, library)

    def _merge(self, other: Disk) -> None:
        try:
            theirs = migrations.journal_as_today(other)
        except LibraryError as error:
            self.summary.errors.append(error)
            return
        migrations.migrate_contests(self._disk)  # or its old decisions would reach the contests that come
        with commits.transaction(self._disk) as library:
            done = merge.merge(library, other, theirs, self._heading(library.journal))
        self.summary.errors += library.problems
        self._count(done, library)
        self._histories = reimport.standing_histories(self._journal)

    def _count(self, done: storing.Stored, library: commits.Transaction) -> None:
        summary, self.last, self._journal = self.summary, library.table, library.journal
        self._import_id = done.import_id or self._import_id
        summary.import_id = self._import_id and self._journal.label(self._import_id)
        summary.ids += [id for id, outcome in done.outcomes if outcome != "removed"]
        summary.read_anew += done.read_anew
        summary.withdrawn += done.withdrawn
        for outcome, count in Counter(outcome for _, outcome in done.outcomes).items():
            setattr(summary, outcome, getattr(summary, outcome) + count)

    def _remember(self, found: dict[str, list[Found]]) -> None:
        for source, known in self._seen.items():
            paths = (file.path for file in found[source] if file.path in self._faultless)
            read = {os.fsencode(path): self._faultless[path] for path in paths}
            if read and self._disk.table.exists():
                seen.write_seen(self._disk, source, known | read, self._journal)

    def _warn_of_corrections(self) -> None:
        """A row that was corrected is another game, and the wrong one would stay unnoticed."""
        runs = self.last.runs.select(["id", "file_name"])
        typed, self._typed = self._typed, set()
        for name in sorted(typed):
            earlier = runs.filter(schema.is_in(runs["file_name"], [name]))
            if ids := schema.without(earlier, self.summary.ids)["id"].to_pylist():
                named = " ".join(ids) if len(ids) <= _MOST_IDS_NAMED else "ID..."
                warning = nmessage(
                    "an earlier file of this name had {n:,} other game; if you corrected it, remove it",
                    "an earlier file of this name had {n:,} other games; if you corrected them, remove them",
                    len(ids),
                )
                self.summary.warnings.append(joined(": ", name, warning.settled_by("remove", ids=named)))

    def _new_bests(self) -> list[Row]:
        if self.last is self.first:
            return []
        before, after = (
            queries.best_times(queries.own(table.runs.select(_FOR_BESTS)))
            for table in (self.first, self.last)
        )
        previous = {level: row["time_s"] for level, row in before.items()}
        return [
            row | {"previous_s": previous.get(level)}
            for level, row in after.items()
            if row["time_s"] < previous.get(level, float("inf"))
        ]


def _as_saved_now(question: Question) -> Original:
    """A table may have grown since it was asked about."""
    items = unpacking.unpack_file(Original(question.path, b"", named=False))
    tables = (item for item in items if isinstance(item, Original) and item.name == question.table.name)
    return next(tables, question.table)


def _place_of(question: Question) -> str:
    return f"{question.origin}/{storing.file_name(question.table)}"


def _is_among(item: Found | Skipped | SpeedstatsError, own_paths: tuple[str, ...]) -> bool:
    """Whether it is a library's own file. The user may name one all the same."""
    if isinstance(item, SpeedstatsError) or (isinstance(item, Found) and item.named):
        return False
    return os.path.abspath(item.path if isinstance(item, Found) else item.name).startswith(own_paths)  # noqa: PTH100
