"""An import with its user at hand: it can be cancelled, and it asks about a table before it stores it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from speedstats.analysis.intake import Original
from speedstats.errors import SpeedstatsError
from speedstats.formats.histories import HistoryOptions
from speedstats.library import commits
from speedstats.library.importing import Import, ImportSummary, Request
from speedstats.library.journal import Manifest, Whose
from speedstats.library.library import Library, source_label
from speedstats.library.questions import Question
from speedstats.library.rereading import Arrival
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
        self._forget(question)
        waiting = self.held.copy()
        self.held.clear()
        try:
            self._job.answer(question, options)
        except SpeedstatsError:  # as on a full disk
            self.held.append(question)
            raise
        finally:
            self.held.extend(waiting)

    def leave_out(self, question: Question) -> None:
        self._job.leave_out(question)
        self._forget(question)

    def _forget(self, question: Question) -> None:
        """What was said of the table no longer holds."""
        summary, name = self.summary, question.table.name
        summary.errors[:] = [error for error in summary.errors if error.file != name]
        summary.warnings[:] = [text for text in summary.warnings if not text.startswith(f"{name}: ")]
        for tables in (self.held, self.own_tables):
            tables[:] = [other for other in tables if other.table.name != name]
