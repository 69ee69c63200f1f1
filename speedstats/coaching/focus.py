"""What do I work on, and did it work?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any

import pandas as pd
from msgspec.structs import replace

from speedstats.analysis import headings
from speedstats.career import selection
from speedstats.career.intervals import flat
from speedstats.career.replays import check_counts, library_of
from speedstats.coaching.drills.due import Due, history_record, memory_of
from speedstats.coaching.drills.memory import History
from speedstats.coaching.effect import LEAST_WINS, MOST_WINS, Effect, Periods, Win, effect
from speedstats.coaching.trainings import TRAININGS, checked_heading
from speedstats.coaching.wins import form_of, ordinary, replayed_wins, sums_in
from speedstats.errors import LibraryError, SpeedstatsError, UsageError, quoted
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.commits import current
from speedstats.library.migrations import choices_as_today
from speedstats.library.practice import Focus, write_choices
from speedstats.ui.scope import Scope
from speedstats.workers import OnProgress

_NEED_FLAGS = ("paying_flags", "unused_flags", "taken_back", "flagging", "chording", "one_five")
_MOST_SINCE = 200  # as many as the coach reads, so that a pattern which it names comes up often enough
_SECOND_THOUGHTS = timedelta(days=1)


@dataclass(frozen=True)
class Worked:
    focus: Focus
    effect: Effect

    @property
    def wins_needed(self) -> int:
        """To finish the baseline, or once that is there, for a first answer."""
        return max(LEAST_WINS - (self.effect.wins_since if self.has_baseline else self.effect.wins_before), 0)

    @property
    def has_baseline(self) -> bool:
        return self.effect.wins_before >= LEAST_WINS

    def to_dict(self) -> dict[str, Any]:
        focus, record = self.focus, asdict(self.effect)
        chosen = {"figure": focus.figure, "level": focus.level, "style": focus.style, "chosen_at": focus.at}
        return chosen | {"until": focus.until} | record | flat("change", self.effect.change)


def work_on(
    figure: str | None,
    level: str | None = None,
    *,
    library: Library | None = None,
    runs: pd.DataFrame | None = None,
    games: int = 200,
) -> None:
    """Follow a heading from now on. None stops. `practice` says whether it worked, as for earlier choices.

    Give the `level`, `runs` and `games` that you gave `coach` or `profile`, so that the games which chose
    it are left out of its baseline. A choice that ended less than a day ago goes on where it was.
    """
    library, now = library_of(library), datetime.now().astimezone()
    check_counts(games=games)
    new = None if figure is None else _focus(library, checked_heading(figure), level, runs, games, now)
    try:
        choices = [replace(one, until=one.until or now) for one in choices_as_today(library.disk)]
    except LibraryError:  # writing keeps a copy of the damaged file
        choices = []
    for one in reversed(choices):
        is_same = new and (one.figure, one.level, one.style) == (new.figure, new.level, new.style)
        if is_same and one.until and now - one.until < _SECOND_THOUGHTS:
            choices.remove(one)
            new = replace(one, until=None)
            break
    write_choices(library.disk, [*choices, *filter(None, [new])])


def _focus(
    library: Library, figure: str, level: str | None, runs: pd.DataFrame | None, games: int, now: datetime
) -> Focus:
    runs = selection.own(library.runs(mine=True) if runs is None else runs)
    form = form_of(library, runs, level, games)
    if form and form.style != "FL" and figure in _NEED_FLAGS:
        form = form_of(library, runs[runs["play_style"] == "FL"], form.level, games)
    if not form:
        cause = message("there is no replay that shows this figure")
        raise UsageError(cause, message("play or import some games first").settled_by("import"))
    return Focus(figure, form.level, form.style, now, tuple(form.wins["id"]))


def choices_of(library: Library) -> list[Focus]:
    choices = choices_as_today(library.disk)
    if choices and not choices[-1].until and choices[-1].figure not in TRAININGS:
        cause = message("{name} is not a figure that you can work on", name=quoted(choices[-1].figure))
        raise UsageError(cause, message("choose again").settled_by("work_on"))
    return [one for one in choices if one.figure in TRAININGS]


def periods_of(library: Library, focus: Focus) -> tuple[pd.DataFrame, ...]:
    """The wins that count. No-guess boards are left out, since they change most figures by themselves."""
    wins = selection.on_level(replayed_wins(library, library.runs(mine=True)), focus.level)
    wins = wins[(wins["game_mode"] == "standard") & (wins["play_style"] == focus.style)]
    wins = selection.in_order(wins.dropna(subset="started_at"))
    if focus.until:
        wins = wins[wins["started_at"] < focus.until.replace(tzinfo=None)]
    now_called = current(library.disk).ledger.aliases
    chose = wins["id"].isin([now_called.get(id, id) for id in focus.chosen_by])
    is_later = wins["started_at"] >= focus.at.replace(tzinfo=None)
    earlier = ordinary(wins[~chose & ~is_later].tail(MOST_WINS))
    later = ordinary(wins[~chose & is_later])
    if len(later) > LEAST_WINS + _MOST_SINCE:  # the first may be needed for the baseline
        later = pd.concat([later.head(max(LEAST_WINS - len(earlier), 0)), later.tail(_MOST_SINCE)])
    return earlier, wins[chose].tail(MOST_WINS), later


def _measured(library: Library, focus: Focus, progress: OnProgress | None) -> Worked:
    periods = periods_of(library, focus)
    # The choosing games do not change, so neither does the "before" that the player reads.
    bbbv = (periods[1] if len(periods[1]) else pd.concat(periods))["bbbv"].median()

    def figures(wins: pd.DataFrame) -> list[Win]:
        if wins.empty:
            return []
        amounts, out_of = headings.tally(sums_in(library, wins, bbbv, progress), focus.figure)
        return list(map(Win, amounts.tolist(), out_of.tolist(), wins["started_at"].dt.date))

    return Worked(focus, effect(Periods(*map(figures, periods))))


def did_it_work(library: Library, progress: OnProgress | None = None) -> tuple[Worked | None, list[Worked]]:
    """What the player works on, if anything, and their earlier choices, the latest first."""
    found = [_measured(library, focus, progress) for focus in reversed(choices_of(library))]
    return (found[0], found[1:]) if found and not found[0].focus.until else (None, found)


@dataclass(frozen=True)
class PracticeSoFar:
    worked: Worked | None
    """None if the player works on nothing."""
    earlier: list[Worked]
    due: Due
    patterns: list[History]
    problems: Sequence[SpeedstatsError]
    """The stored rounds that could not be read."""

    def to_dict(self) -> dict[str, Any]:
        return {
            "working_on": self.worked and self.worked.to_dict(),
            "earlier": [one.to_dict() for one in self.earlier],
            "due": asdict(self.due),
            "patterns": [history_record(history) for history in self.patterns],
        }


def practice(library: Library | None = None, *, progress: OnProgress | None = None) -> PracticeSoFar:
    """The figure that `work_on` chose, before and since; the positions due; and each pattern's history."""
    return practice_for(Scope(library_of(library)), progress)


def practice_for(scope: Scope, progress: OnProgress | None = None) -> PracticeSoFar:
    memory = memory_of(scope)
    return PracticeSoFar(
        *did_it_work(scope.library, progress), memory.due(), memory.histories(), memory.problems
    )
