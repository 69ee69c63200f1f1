"""An import with its user at hand: it can be cancelled, and it asks about a table before it stores it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from speedstats.analysis.intake import Original, examine
from speedstats.errors import SpeedstatsError
from speedstats.formats.histories import HistoryOptions
from speedstats.library import commits
from speedstats.library.import_summary import ImportSummary
from speedstats.library.importer import Import, Request
from speedstats.library.journal import Manifest, Whose
from speedstats.library.library import Library, source_label
from speedstats.library.questions import Question
from speedstats.library.reimport import Arrival
from speedstats.workers import OnProgress, Workers


@dataclass
class AttendedImport:
    library: Library
    paths: Sequence[Path]
    rival: bool = False
    copies: Path | None = None
    """As in `Request`."""
    watched: bool = False
    """The folder is watched from now on, and its later games join this import."""
    summary: ImportSummary = field(default_factory=ImportSummary)
    games_read: int = 0
    _stored: dict[str, Question] = field(default_factory=dict)
    """The tables that are being read anew."""
    _progress: OnProgress | None = None
    _place: tuple[int, int] = (0, 0)

    @property
    def source(self) -> str:
        return source_label([path.name if self.copies else str(path) for path in self.paths])

    @property
    def held(self) -> list[Question]:
        """The tables that wait for an answer. Nothing of them is stored."""
        return self.summary.questions

    @property
    def own_tables(self) -> list[Question]:
        """The stored tables that a person made. `answer` reads one anew."""
        return self._job.own_tables

    @cached_property
    def _job(self) -> Import:
        whose: Whose = "rival" if self.rival else "unknown"
        heading = Manifest(source=self.source, whose=whose, watched=self.watched)
        request = Request(Original("", b""), heading, self._report, self.copies, self._count)
        job = Import(self.library.disk, commits.current(self.library.disk), request)
        job.summary = self.summary
        return job

    def _report(self, done: int, total: int) -> None:
        self._place = done, total
        if self._progress:
            self._progress(done, total)

    def _count(self, arrival: Arrival) -> None:
        self._report(*self._place)  # an archive is one file, however long it takes
        self.games_read += len(arrival.contents.accounts)
        table, is_known = arrival.original, arrival.extends and not arrival.contents.accounts
        if is_known and table.named and examine(table).format == "table":  # dropped again, to say more of it
            self.own_tables.append(Question(table, arrival.origin, []))

    def hold_only(self, questions: list[Question]) -> None:
        """Take a watched folder's questions, as they are now, for this import's."""
        for question in self.held.copy():
            self._forget(question)
        self.held.extend(questions)
        self.summary.errors += [doubt.error for question in questions for doubt in question.doubts]

    def is_stored(self, question: Question) -> bool:
        """An earlier reading of it is in the library."""
        return not question.doubts or question.table.name in self._stored

    def run(self, progress: OnProgress) -> None:
        """If anything goes wrong, or `progress` raises to cancel it, what was stored is taken back."""
        self._progress, job = progress, self._job
        try:
            with Workers() as workers:
                job.run(map(str, self.paths), workers)
            progress(*self._place)
        except Exception:
            self.held.clear()
            job.take_back()
            raise

    def answer(self, question: Question, options: HistoryOptions) -> None:
        """The table joins this import once nothing is left to ask. Its next question comes first."""
        summary, name = self.summary, question.table.name
        if not question.doubts:
            self._stored[name] = question
        self._forget(question)
        waiting, duplicates, withdrawn = self.held.copy(), summary.duplicates, summary.withdrawn
        self.held.clear()
        try:
            stored = self._stored.get(name)
            self._job.answer(question, options, stored.table.options if stored else None)
        except SpeedstatsError:  # as on a full disk
            (self.held if question.doubts else self.own_tables).append(question)
            raise
        else:
            if not self.held and name in self._stored:  # its games must not be counted twice
                del self._stored[name]
                summary.added = max(summary.added - (summary.withdrawn - withdrawn), 0)
                summary.duplicates, summary.withdrawn = duplicates, withdrawn
                summary.read_anew.clear()
        finally:
            self.held.extend(waiting)

    def leave_out(self, question: Question) -> None:
        """A table that is stored stays as it was read."""
        if not (stored := self._stored.pop(question.table.name, None)):
            self._job.leave_out(question)
        self._forget(question)
        self.own_tables.extend(filter(None, [stored]))

    def _forget(self, question: Question) -> None:
        """What was said of the table no longer holds."""
        summary, name = self.summary, question.table.name
        summary.errors[:] = [error for error in summary.errors if error.file != name]
        summary.warnings[:] = [text for text in summary.warnings if not text.startswith(f"{name}: ")]
        for tables in (self.held, self.own_tables):
            tables[:] = [other for other in tables if other.table.name != name]
