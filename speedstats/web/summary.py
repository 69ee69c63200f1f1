"""What does my whole career look like?"""

from dataclasses import dataclass
from datetime import date
from typing import Literal

import pandas as pd

from speedstats.career import selection, stamina
from speedstats.career.bests import Record, RecordSheet, record_sheet, records
from speedstats.career.periods import MONTHS_SHOWN, periods
from speedstats.career.progress import Progress, Topic, progress
from speedstats.career.series import LEAST_FOR_DETAIL
from speedstats.coaching.results import Coaching
from speedstats.errors import SpeedstatsError
from speedstats.filters import Filters, filters_of
from speedstats.game import Run
from speedstats.library import Library
from speedstats.ranking.standing import Standing, rank
from speedstats.ranking.store import chosen_ranking, saved_ranking
from speedstats.ranking.table import Ranking
from speedstats.ui.scope import Scope

Chart = Literal["times", "spread", "time_vs_bbbv", "best_grid", "efficiency", "one_five"]

_LEADING: tuple[Topic, ...] = ("trend", "form", "speed", "next_record", "one_five")
_RECORDS_SHOWN = 6


@dataclass(frozen=True)
class LevelReport:
    progress: Progress
    leading: list[Topic]
    """Told at the top of the report."""
    rest: list[Topic]
    """Told under the level's own heading."""
    latest_records: list[Record]
    charts: list[Chart]


@dataclass(frozen=True, eq=False)
class CareerReport:
    runs: pd.DataFrame
    filters: Filters
    all_wins: bool
    names: list[str]
    """The most used first."""
    days: tuple[date, date] | None
    """The first and the last day of play."""
    levels: list[LevelReport]
    """The main level first."""
    sheet: RecordSheet
    months: pd.DataFrame | None
    """The main level's latest, where its own table is by year."""
    sittings: int
    standing: Standing | None


def ranking_for(scope: Scope, table: str | None, encoding: str | None = None) -> Ranking | None:
    """The table that is named, or else the one saved last, if there is one."""
    if table is None:
        return saved_ranking(None, scope.library)
    return chosen_ranking(scope, [table], encoding=encoding)


def games_to_watch(coaching: Coaching, library: Library | None) -> list[Run | None]:
    """The game of each piece of advice, or None where the library cannot give it."""
    library = Library() if library is None else library

    def read(id: str) -> Run | None:
        try:
            return library.read(id)
        except SpeedstatsError:
            return None

    return [read(advice.moment.id) for advice in coaching.advice]


def career_report(
    runs: pd.DataFrame, *, ranking: Ranking | None = None, beginner: str = "8x8", all_wins: bool = False
) -> CareerReport:
    filters, runs = filters_of(runs), selection.own(runs)
    main = selection.main_level(runs)
    levels = sorted(selection.levels_played(runs), key=lambda level: level != main)
    dates = selection.believable_dates(runs)
    standing = rank(ranking, runs, beginner=beginner) if ranking is not None and levels else None
    reports = [_level(runs, level, is_main=level == main, all_wins=all_wins) for level in levels]
    by_year = reports and reports[0].progress.per == "year" and not filters.by_time
    return CareerReport(
        runs=runs,
        filters=filters,
        all_wins=all_wins,
        names=runs["player"].value_counts().index.tolist(),
        days=(dates.min().date(), dates.max().date()) if len(dates) else None,
        levels=reports,
        sheet=record_sheet(runs, all_wins=all_wins),
        months=_latest(periods(runs, main, per="month", all_wins=all_wins)) if by_year else None,
        sittings=len(stamina.sittings(runs)) if len(dates) else 0,
        standing=standing,
    )


def _latest(months: pd.DataFrame) -> pd.DataFrame:
    return months[months["period"].isin(months["period"].dropna().unique()[-MONTHS_SHOWN:])]


def _level(runs: pd.DataFrame, level: str, *, is_main: bool, all_wins: bool) -> LevelReport:
    found = progress(runs, level, all_wins=all_wins)
    told = found.filters.sound(found.topics)
    leading = [topic for topic in told if topic in _LEADING][: None if is_main else 1]
    rest = [topic for topic in told if not is_main or topic not in leading]
    latest = records(runs, level, all_wins=all_wins).rows[::-1][:_RECORDS_SHOWN]
    return LevelReport(found, leading, rest, latest, _charts(found))


def _charts(found: Progress) -> list[Chart]:
    if found.wins < LEAST_FOR_DETAIL:
        return ["times"] if found.wins else []
    drawable: dict[Chart, object] = {
        "times": True,
        "spread": True,
        "time_vs_bbbv": found.fit,
        "best_grid": found.fit,
        "efficiency": found.split,
        "one_five": found.one_five and found.one_five.overall.per_game,
    }
    return [chart for chart, shown in drawable.items() if shown]
