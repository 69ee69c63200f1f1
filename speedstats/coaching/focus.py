"""What do I work on, and did it work?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from statistics import fmean
from typing import Any

import pandas as pd

from speedstats.career import selection
from speedstats.career.cache import check_counts, library_of, replayed
from speedstats.career.intervals import flat
from speedstats.coaching.drills.due import Due, history_record, memory_of
from speedstats.coaching.drills.memory import History
from speedstats.coaching.effect import LEAST_WINS, MOST_WINS, Effect, Periods, Win, effect
from speedstats.coaching.habits import MORE_IS_BETTER, tallies
from speedstats.coaching.steps import stored_plays
from speedstats.coaching.trainings import TRAININGS
from speedstats.errors import SpeedstatsError, UsageError, quoted
from speedstats.game.levels import parse_level
from speedstats.language import message
from speedstats.library import Library
from speedstats.library.commits import current
from speedstats.library.practice import Focus, read_focus, write_focus
from speedstats.library.schema import Row
from speedstats.ui.scope import Scope
from speedstats.workers import OnProgress

_NEED_FLAGS = ("paying_flags", "unused_flags", "taken_back", "one_five")
_MOST_SINCE = 200  # as many as the coach reads, so that a pattern which it names comes up often enough


@dataclass(frozen=True)
class Worked:
    focus: Focus
    effect: Effect
    bbbv: float | None
    """Of these wins on average, to tell a figure per 3BV as one per game."""

    @property
    def wins_needed(self) -> int:
        """To finish the baseline, or once that is there, for a first answer."""
        return max(LEAST_WINS - (self.effect.wins_since if self.has_baseline else self.effect.wins_before), 0)

    @property
    def has_baseline(self) -> bool:
        return self.effect.wins_before >= LEAST_WINS

    @property
    def is_worse(self) -> bool:
        """By more than chance."""
        if (change := self.effect.change) is None:
            return False
        return change.high < 0 if self.focus.figure in MORE_IS_BETTER else change.low > 0

    def to_dict(self) -> dict[str, Any]:
        focus, record = self.focus, asdict(self.effect)
        del record["change"]
        chosen = {"figure": focus.figure, "level": focus.level, "style": focus.style, "chosen_at": focus.at}
        return chosen | record | flat("change", self.effect.change)


def work_on(
    figure: str | None,
    level: str | None = None,
    *,
    library: Library | None = None,
    runs: pd.DataFrame | None = None,
    games: int = 200,
) -> None:
    """Follow a figure from now on, in place of any other. None stops. `practice` says whether it worked.

    Give the `level`, `runs` and `games` that you gave `coach` or `profile`, so that the games which chose
    the figure are left out of its baseline. The style is the commonest in those games.
    """
    library = library_of(library)
    check_counts(games=games)
    if figure is None:
        write_focus(library.disk, None)
        return
    if figure not in TRAININGS:
        cause = message("{name} is not a figure that you can work on", name=quoted(figure))
        raise UsageError(cause, message("use one of these: {kinds}", kinds=", ".join(TRAININGS)))
    runs = replayed(library, runs)
    level = parse_level(level) if level else selection.main_level(runs)
    played = selection.in_order(selection.on_level(runs, level))
    styles = played["play_style"].tail(games).dropna()
    if figure in _NEED_FLAGS:
        styles = styles[styles == "FL"]
    if level is None or styles.empty:
        cause = message("there is no replay that shows this figure")
        raise UsageError(cause, message("play or import some games first").settled_by("import"))
    style = str(styles.mode().iloc[0])
    ids = tuple(_wins(played, style)["id"].tail(games))
    write_focus(library.disk, Focus(figure, level, style, datetime.now().astimezone(), ids))


def _wins(runs: pd.DataFrame, style: str) -> pd.DataFrame:
    return runs[(runs["result"] == "won") & runs["play_style"].isin([style])]


def focus_of(library: Library) -> Focus | None:
    focus = read_focus(library.disk)
    if focus and focus.figure not in TRAININGS:
        cause = message("{name} is not a figure that you can work on", name=quoted(focus.figure))
        raise UsageError(cause, message("choose again").settled_by("work_on"))
    return focus


def periods_of(library: Library, focus: Focus) -> Periods[Row]:
    """The wins that count. No-guess boards are left out, since they change most figures by themselves."""
    runs = selection.on_level(replayed(library, None), focus.level)
    wins = _wins(runs[runs["game_mode"] == "standard"], focus.style)
    wins = selection.in_order(wins.dropna(subset="started_at"))
    now_called = current(library.disk).ledger.aliases
    chose = wins["id"].isin([now_called.get(id, id) for id in focus.chosen_by])
    is_later = wins["started_at"] >= focus.at.replace(tzinfo=None)
    earlier, later = wins[~chose & ~is_later].tail(MOST_WINS), wins[~chose & is_later]
    if len(later) > LEAST_WINS + _MOST_SINCE:  # the first may be needed for the baseline
        later = pd.concat([later.head(max(LEAST_WINS - len(earlier), 0)), later.tail(_MOST_SINCE)])
    return Periods(*map(selection.records, (earlier, wins[chose].tail(MOST_WINS), later)))


def measured(
    library: Library, focus: Focus, periods: Periods[Row], progress: OnProgress | None = None
) -> Worked:
    rows = [row for period in periods for row in period]
    wins = {
        row["id"]: Win(*tallies(row, play)[focus.figure], row["started_at"].date())
        for row, play in stored_plays(library, rows, progress)
    }
    found = effect(
        Periods(*([wins[row["id"]] for row in period] for period in periods)),
        more_is_better=focus.figure in MORE_IS_BETTER,
    )
    # The choosing games do not change, so neither does the "before" that the player reads.
    boards = periods.choosing or rows
    return Worked(focus, found, fmean(row["bbbv"] for row in boards) if boards else None)


def did_it_work(library: Library, progress: OnProgress | None = None) -> Worked | None:
    """None if the player works on nothing."""
    focus = focus_of(library)
    return measured(library, focus, periods_of(library, focus), progress) if focus else None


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
