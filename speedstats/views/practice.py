"""How is my practice going: did it work, what is due, and how has each pattern gone?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from speedstats.coaching.choosing import library_of
from speedstats.coaching.drills_memory import History
from speedstats.errors import SpeedstatsError
from speedstats.library import Library
from speedstats.views.drills import Due, history_record, memory_of
from speedstats.views.focus import Worked, did_it_work
from speedstats.views.scope import Scope
from speedstats.workers import OnProgress


@dataclass(frozen=True)
class PracticeSoFar:
    worked: Worked | None
    """None if the player works on nothing."""
    due: Due
    patterns: list[History]
    problems: Sequence[SpeedstatsError]
    """The stored rounds that could not be read."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "working_on": self.worked and self.worked.to_dict(),
            "due": asdict(self.due),
            "patterns": [history_record(history) for history in self.patterns],
        }


def practice(library: Library | None = None, *, progress: OnProgress | None = None) -> PracticeSoFar:
    """The figure that `work_on` chose, before and since; the positions due; and each pattern's history."""
    return practice_for(Scope(library_of(library)), progress)


def practice_for(scope: Scope, progress: OnProgress | None = None) -> PracticeSoFar:
    memory = memory_of(scope)
    return PracticeSoFar(
        did_it_work(scope.library, progress), memory.due(), memory.histories(), memory.problems
    )
