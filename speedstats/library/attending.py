"""An import with its user at hand: it can be cancelled, and it asks about a table before it stores it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from speedstats.analysis.intake import Original, examine
from speedstats.library import commits
from speedstats.library.importing import Import, ImportSummary, Request
from speedstats.library.journal import Manifest
from speedstats.library.library import Library, source_label
from speedstats.library.questions import Answer, Question, Topic, question_about, topic_of
from speedstats.library.rereading import Arrival
from speedstats.workers import OnProgress, Workers

_MOST_HELD = 50


@dataclass(frozen=True)
class HeldTable:
    table: Original
    origin: str | None
    question: Question
    answered: tuple[Topic, ...] = ()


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
    held: list[HeldTable] = field(default_factory=list)
    """The tables that wait for an answer. Nothing of them is stored."""
    games_read: int = 0
    _job: Import | None = None

    @property
    def source(self) -> str:
        return source_label([path.name if self.copies else str(path) for path in self.paths])

    def run(self, progress: OnProgress) -> None:
        """If anything goes wrong, or `progress` raises to cancel it, what was stored is taken back."""
        place = (0, 0)

        def report(done: int, total: int) -> None:
            nonlocal place
            place = done, total
            progress(*place)

        def holds_back(arrival: Arrival) -> bool:
            progress(*place)  # an archive is one file, however long it takes
            self.games_read += len(arrival.contents.accounts)
            may_ask = not arrival.extends and len(self.held) < _MOST_HELD
            question = question_about(arrival.original, arrival.contents) if may_ask else None
            if question:
                self.held.append(HeldTable(arrival.original, arrival.origin, question))
            return question is not None

        heading = Manifest(
            source=self.source, whose="rival" if self.rival else "unknown", watched=self.watched
        )
        request, disk = (
            Request(Original("", b""), heading, report, self.copies, holds_back),
            self.library.disk,
        )
        self._job = job = Import(disk, commits.current(disk), request)
        job.summary = self.summary
        try:
            with Workers() as workers:
                job.run(map(str, self.paths), workers)
            progress(*place)
        except Exception:
            self.held.clear()
            job.take_back()
            raise

    def answer(self, answer: Answer) -> None:
        """Of the first table that waits. It joins this import once nothing is left to ask."""
        held = self.held[0]
        table = replace(held.table, options=answer.options, named=True)
        answered = (*held.answered, held.question.topic)
        if question := question_about(table, examine(table), answered):
            self.held[0] = HeldTable(table, held.origin, question, answered)
            return
        assert self._job
        warnings, self.summary.warnings = self.summary.warnings, []
        self._job.add_held(table, held.origin)
        self.summary.warnings[:] = [
            *warnings,
            *(w for w in self.summary.warnings if topic_of(w) not in answered),
        ]
        del self.held[0]
