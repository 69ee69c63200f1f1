"""An import with its user at hand: it can be cancelled, and it asks about a table before it stores it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from dataclasses import replace as replace_field
from pathlib import Path

from msgspec.structs import replace

from speedstats.analysis.intake import Original, examine
from speedstats.library.importing import Import, ImportSummary, Request
from speedstats.library.journal import Manifest
from speedstats.library.library import UNNAMED_RIVAL, Library, source_label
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
    summary: ImportSummary = field(default_factory=ImportSummary)
    held: list[HeldTable] = field(default_factory=list)
    """The tables that wait for an answer. Nothing of them is stored."""
    games_read: int = 0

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

        job = self._import(replace_field(self._request(), progress=report, holds_back=holds_back))
        try:
            with Workers() as workers:
                job.run(map(str, self.paths), workers)
            progress(*place)
        except Exception:
            self.held.clear()
            if job.summary.import_id:
                self.library.undo_import(job.summary.import_id)
            raise
        self._count(job)

    def answer(self, answer: Answer) -> None:
        """Of the first table that waits. It joins this import once nothing is left to ask."""
        held = self.held[0]
        table = replace(held.table, options=answer.options, named=True)
        answered = (*held.answered, held.question.topic)
        if question := question_about(table, examine(table), answered):
            self.held[0] = HeldTable(table, held.origin, question, answered)
            return
        job = self._import(self._request())
        job.add_held(table, held.origin)
        job.summary.warnings = [text for text in job.summary.warnings if topic_of(text) not in answered]
        self._count(job)
        del self.held[0]

    def _request(self) -> Request:
        blank = Original("", b"", player=UNNAMED_RIVAL if self.rival else None)
        heading = Manifest(source=self.source, import_id=self.summary.import_id)
        return Request(blank, heading, self.rival, copies=self.copies)

    def _import(self, request: Request) -> Import:
        return Import(self.library.disk, self.library._table(), request)

    def _count(self, job: Import) -> None:
        total, more = self.summary, job.summary
        lists = ("errors", "warnings", "ids", "read_anew")
        for name in ("added", "merged", "duplicates", "removed", "withdrawn", *lists):
            setattr(total, name, getattr(total, name) + getattr(more, name))
        total.players |= more.players
        total.skipped |= {kind: total.skipped.get(kind, 0) + n for kind, n in more.skipped.items()}
        total.import_id = more.import_id
        bests = {best["level"]: best for best in total.new_bests}
        for best in job.new_bests(self.library.rivals):
            bests[best["level"]] = best | {"previous_s": bests.get(best["level"], best)["previous_s"]}
        total.new_bests = list(bests.values())
