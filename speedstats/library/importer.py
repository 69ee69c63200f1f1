"""An import: read the files on all cores, and commit their games in batches."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from dataclasses import replace as replace_field
from pathlib import Path

from msgspec.structs import replace

from speedstats.analysis.intake import Original, examine, examine_all
from speedstats.errors import LibraryError, SpeedstatsError
from speedstats.formats.histories import HistoryOptions
from speedstats.formats.reading import REPLAY_SUFFIXES
from speedstats.formats.sources import Found, Skipped, suffix
from speedstats.formats.unread import is_programs_store
from speedstats.language import joined, message
from speedstats.library import commits, left_out, merge, migrations, reimport
from speedstats.library.batch import Stored, file_name, member_of, store, stored_replays
from speedstats.library.contents import Unpacked, unpack, unpack_file
from speedstats.library.disk import Disk
from speedstats.library.import_summary import ImportSummary, corrections, new_bests, note_owners
from speedstats.library.journal import Journal, Manifest
from speedstats.library.questions import Question
from speedstats.library.reimport import Arrival
from speedstats.library.search import Search
from speedstats.library.table import RunTable
from speedstats.workers import OnProgress, Workers

# Small batches are committed while the workers go on; but each commit rewrites the whole table.
_BATCH_BYTES = 20 * 2**20
_BATCH_BYTES_PER_RUN = 2**13
_MOST_BATCH_BYTES = 64 * 2**20
_BATCH_GAMES = 10_000
_MOST_TABLES_KEPT = 50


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
        self._journal = commits.read_journal(disk, table)
        self._histories = reimport.standing_histories(self._journal)
        is_plain = request.blank == Original("", b"", request.blank.named)
        self._search = Search(disk, request.copies, use_seen=is_plain and request.heading.whose != "rival")
        self._path_of: dict[int, str] = {}
        self._named: set[str] = set()
        self._batch: list[Arrival] = []
        self.own_tables: list[Question] = []
        """The first of the stored tables that a person made, who may yet want to say more of them."""
        self._typed: set[str] = set()  # the names of tables that a person made

    def run(self, sources: Iterable[str | Original], workers: Workers) -> None:
        sources = list(sources)
        paths = dict.fromkeys(source for source in sources if isinstance(source, str))
        files = [file for path in paths for file in self._search.unread(path, self._journal, self.summary)]
        for other in self._search.libraries:
            self._merge(other)
        self._named = {self._search.name(file.path) for file in files if file.named}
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
        self._search.remember(self._journal)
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
            left_out.add(self._disk, question)

    def _hold_back(self, question: Question, path: str) -> None:
        table, first = question.table, question.doubts[0]
        if first.topic == "sheet" and table.options.sheets:  # the user has named other sheets
            self.leave_out(question)
        elif left_out.has(self._disk, question) and (first.topic == "sheet" or not table.named):
            self.summary.warnings.append(left_out.reminder(question))
        else:
            self._fail(path, [doubt.error for doubt in question.doubts])
            if len(self.summary.questions) < _MOST_TABLES_KEPT:
                self.summary.questions.append(question)

    def take_back(self) -> None:
        """What it has stored. A watched folder's earlier games stay."""
        if self._import_id and self._import_id not in self.first.outline.commits:
            commits.commit(self._disk, Manifest(undone=self._import_id))

    def _finish(self) -> None:
        if self._batch:
            self._commit()
        summary, runs = self.summary, self.last.runs
        summary.skipped = dict(self._search.skipped.most_common())
        note_owners(summary, runs)
        summary.new_bests = [] if self.last is self.first else new_bests(self.first.runs, runs)
        if summary.added:
            summary.warnings += corrections(summary, runs, self._typed)
            self._typed.clear()

    def _originals(self, files: list[Found], given: list[Original]) -> Iterator[Original]:
        blank, progress = self._request.blank, self._request.progress
        for original in given:
            yield from self._usable(unpack(original), "")
        for done, file in enumerate(files):
            if progress:
                progress(done, len(files))
            self._search.begin(file.path)
            unread = replace(blank, name=self._search.name(file.path), named=file.named and blank.named)
            yield from self._usable(unpack_file(unread, file.path), file.path)

    def _usable(self, items: Unpacked, path: str) -> Iterator[Original]:
        for item in items:
            if isinstance(item, SpeedstatsError):
                self._fail(path, [item])
            elif isinstance(item, Skipped):
                self._search.skip(path, item)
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
        arrival = replace_field(arrival, origin=self._search.origin(path, arrival.original.name))
        if self._request.on_file:
            self._request.on_file(arrival)
        if arrival.contents.doubts:
            name = file_name(arrival.original)
            arrival = reimport.answered_before(self._journal, self.last.all_runs, name, arrival)
        self._take(arrival, path)

    def _take(self, arrival: Arrival, path: str) -> None:
        original, contents = arrival.original, arrival.contents
        table = Question(original, arrival.origin, contents.doubts, path)
        if contents.doubts:
            self._hold_back(table, path)
            return
        is_history = contents.accounts and not contents.accounts[0].game_key
        if is_history and left_out.stays_out(self._disk, table, self._histories.values()):
            self.summary.warnings.append(left_out.reminder(table))
            self._search.forget(path)
            return
        if refusal := contents.false_win:
            if member_of(contents) not in stored_replays(self._journal):
                self._fail(path, [refusal])
                return
            self.summary.warnings.append(joined(": ", original.name, refusal.cause))
        older = self._journal.with_older_rows(filter(None, [arrival.extends]))
        known = sum(len(self._journal.readings[key].ids) for key in older)
        self._search.count(path, known + len(contents.accounts))
        self.summary.warnings += [joined(": ", original.name, warning) for warning in contents.warnings]
        if contents.format == "table" and original.name != "-":
            self._typed.add(file_name(original))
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
            self._search.skip(path, Skipped(original.name))

    def _fail(self, path: str, errors: list[SpeedstatsError]) -> None:
        for error in errors:
            # Every Arbiter or Metasweeper folder has this file, and importing such a folder is no failure.
            if is_programs_store(error.file or "") and error.file not in self._named:
                self.summary.warnings.append(error.line)
            else:
                self.summary.errors.append(error)
        self._search.forget(path)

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
            done = store(library, batch, self._heading(library.journal))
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

    def _count(self, done: Stored, library: commits.Transaction) -> None:
        summary, self.last, self._journal = self.summary, library.table, library.journal
        self._import_id = done.import_id or self._import_id
        summary.import_id = self._import_id and self._journal.label(self._import_id)
        summary.ids += [id for id, outcome in done.outcomes if outcome != "removed"]
        summary.read_anew += done.read_anew
        summary.withdrawn += done.withdrawn
        for outcome, count in Counter(outcome for _, outcome in done.outcomes).items():
            setattr(summary, outcome, getattr(summary, outcome) + count)


def _as_saved_now(question: Question) -> Original:
    """A table may have grown since it was asked about."""
    items = unpack_file(Original(question.path, b"", named=False))
    tables = (item for item in items if isinstance(item, Original) and item.name == question.table.name)
    return next(tables, question.table)
