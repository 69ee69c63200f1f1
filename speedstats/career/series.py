"""What each picture of a career shows, as numbers. Every front draws these, and computes nothing itself."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import accumulate
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from speedstats.career import selection
from speedstats.career.bests import WhyNoWins, why_no_wins
from speedstats.career.form import FORM_GAMES, rolling_form
from speedstats.career.records import best_per_bbbv, record_history
from speedstats.career.selection import Floats
from speedstats.career.technique import flagging_wins, habit, known_saving_ms
from speedstats.errors import UsageError, quoted
from speedstats.filters import Filters, filters_of
from speedstats.game.levels import CUSTOM, parse_level
from speedstats.language import message
from speedstats.metrics import Column

Places = NDArray[np.intp]
PeriodKind = Literal["day", "week", "month", "quarter", "years", "wins"]

GRID_ACROSS = 10
LEAST_FOR_DETAIL = 5  # wins; with fewer, one picture says all there is
_LONG_GAP = np.timedelta64(30, "D")
_USUAL_GAPS = 4  # for someone who plays once a month, a month is no gap
_LEAST_SHARE = 0.1  # a rarer style's last 100 wins reach back too far to be form
_MOST_RECENT, _LEAST_FOR_RECENT = 100, 20
WEEKS, ROWS_A_YEAR = 54, 8
_MOST_PERIODS, _MOST_YEARS = 12, 10
_PERIODS: dict[PeriodKind, str] = {"day": "D", "week": "W", "month": "M", "quarter": "Q"}
# Picking rows costs more with every column.
_COLUMNS = (
    *("id", "level", "width", "height", "mines", "result", "rankable"),
    *("time_s", "bbbv", "bbbv_per_s", "started_at", "play_style"),
)


@dataclass(frozen=True)
class Subject:
    """The wins that a picture is about."""

    level: str | None
    size: str | None
    """Of a custom board."""
    wins: int
    why_no_wins: WhyNoWins | None
    filters: Filters


@dataclass(frozen=True, eq=False)
class Dots:
    """A dot for each win, in order of play."""

    ids: NDArray[Any]
    dates: NDArray[np.datetime64]
    """NaT where unknown."""
    numbers: NDArray[np.int64]
    values: Floats
    styles: dict[str | None, Places]
    """The dots of each style, the most played first. None is an unknown style, or the only one."""

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def dated(self) -> bool:
        return not np.isnat(self.dates).any()


@dataclass(frozen=True, eq=False)
class FormLine:
    """The quartiles of one style's last `FORM_GAMES` wins, at each of its dots."""

    style: str | None
    at: Places
    q1: Floats
    median: Floats
    q3: Floats
    stretches: list[Places]
    """Places in this line. Each stretch is drawn by itself, as a long gap without games lies between."""


@dataclass(frozen=True, eq=False)
class ProgressSeries:
    subject: Subject
    column: Column
    by_date: bool
    dots: Dots
    form: list[FormLine]
    """The most played style first. Wins that were chosen by their time have no form."""
    best_steps: Places
    """The dots that beat all before them. There are none for a figure that has no better end."""
    best: float | None
    """It may be of a win that is `left_out`."""
    left_out: int
    """Wins that have no place in the order of play."""


@dataclass(frozen=True, eq=False)
class OneFiveSeries:
    subject: Subject
    by_date: bool
    dots: Dots
    done: Floats
    """The mean of the last `FORM_GAMES` dots."""
    opening: Floats
    """The same, for the 1.5 clicks that opened something."""
    stretches: list[Places]
    saved_ms: float | None


@dataclass(frozen=True)
class Box:
    """The quartiles of one style's wins in one period."""

    period: int
    style: str | None
    wins: int
    q1: float
    median: float
    q3: float


@dataclass(frozen=True)
class Period:
    start: date | None
    first_win: int
    wins: int
    days: tuple[date, date] | None
    """Those of its first and its last win."""


@dataclass(frozen=True, eq=False)
class Distributions:
    subject: Subject
    column: Column
    dots: Dots
    period_of: Places
    """For each dot."""
    periods: list[Period]
    kind: PeriodKind
    years: int
    """In each period, if the kind is `years`."""
    boxes: list[Box]
    left_out: int


@dataclass(frozen=True, eq=False)
class TimeAndBbbv:
    subject: Subject
    dots: Dots
    """Their values are times. Those with no date come first."""
    bbbv: Floats
    recent: int
    """How many of the last dots to pick out."""
    best: int | None


@dataclass(frozen=True)
class Cell:
    bbbv: int
    time_s: float
    bbbv_per_s: float | None
    id: str
    wins: int


@dataclass(frozen=True)
class BestGrid:
    subject: Subject
    cells: list[Cell]
    """By 3BV."""
    fastest: Cell | None


@dataclass(frozen=True)
class Calendar:
    filters: Filters
    days: dict[date, int]
    """The games of each day of play, oldest first."""
    busiest: date | None
    years: list[int]
    """To be shown: the last ones played in."""
    years_played: int
    games: int
    left_out: int

    @property
    def darkest(self) -> float:
        """The games that get the darkest shade. One marathon day would otherwise leave all the rest pale."""
        shown = [games for day, games in self.days.items() if day.year >= self.years[0]]
        return max(float(np.quantile(shown, 0.95)), 2)


def calendar_squares(years: Sequence[int]) -> Iterator[tuple[date, int, int]]:
    """Each day with its column and its row, for these years one under another."""
    for index, year in enumerate(years):
        first = date(year, 1, 1)
        for passed in range((date(year, 12, 31) - first).days + 1):
            week, weekday = divmod(passed + first.weekday(), 7)
            yield first + timedelta(passed), week, index * ROWS_A_YEAR + weekday


def progress_series(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    metric: str = "time_s",
    by: str = "date",
    all_wins: bool = False,
) -> ProgressSeries:
    """A figure over a career, by `date` or by `game`."""
    runs, column = selection.with_metric(runs, metric)
    subject, wins = _subject(runs, level, all_wins, column.name)
    dots = _dots(selection.in_order(wins), column.name)
    by_date = _by_date(by, dots)
    recent = rolling_form(wins, subject.level, column.name, all_wins=all_wins)
    form: list[FormLine] = []
    for style, at in dots.styles.items():
        played_lately = (at >= len(dots) - FORM_GAMES).sum() >= FORM_GAMES / 2
        played_often = len(at) >= max(_LEAST_SHARE * len(dots), FORM_GAMES / 2)
        if (not form or played_often or played_lately) and not subject.filters.by_time:
            q1, median, q3 = (selection.values(recent, key)[at] for key in ("q1", "median", "q3"))
            form.append(FormLine(style, at, q1, median, q3, _stretches(dots, at, by_date)))
    known = wins[column.name].dropna()
    steps, best = np.empty(0, np.intp), None
    if column.better and len(dots):
        records = record_history(wins, subject.level, column.name, all_wins=all_wins)
        steps = np.searchsorted(dots.numbers, records["win_number"])
        best = float(known.min() if column.better == "lower" else known.max())
    return ProgressSeries(subject, column, by_date, dots, form, steps, best, len(known) - len(dots))


def one_five_series(
    runs: pd.DataFrame, level: str | None = None, *, by: str = "date", all_wins: bool = False
) -> OneFiveSeries:
    """The 1.5 clicks in each win with flags."""
    timing = "one_five_clicks", "one_five_effective", "one_five_rate", "one_five_ms", "flag_chord_ms"
    subject, wins = _subject(runs, level, all_wins, *timing)
    games = flagging_wins(wins, subject.level, all_wins=all_wins)
    dots = _dots(games, "one_five_clicks")
    by_date = _by_date(by, dots)
    counts = games[["one_five_clicks", "one_five_effective"]].astype("float64")
    done, opening = counts.rolling(FORM_GAMES, min_periods=1).mean().to_numpy().T
    saved_ms = known_saving_ms(habit(games)) if len(games) else None
    stretches = _stretches(dots, np.arange(len(dots)), by_date)
    return OneFiveSeries(subject, by_date, dots, done, opening, stretches, saved_ms)


def distributions(
    runs: pd.DataFrame, level: str | None = None, *, metric: str = "time_s", all_wins: bool = False
) -> Distributions:
    """The spread of a figure in each day, week, month, quarter or year, whichever suits the career."""
    runs, column = selection.with_metric(runs, metric)
    subject, wins = _subject(runs, level, all_wins, column.name)
    known = wins.dropna(subset=column.name)
    dots = _dots(selection.in_order(known), column.name)
    period_of, starts, kind, years = _periods(dots)
    counts = np.bincount(period_of).tolist()
    days, periods = dots.dates.astype("datetime64[D]"), []
    for start, first, count in zip(starts, accumulate(counts, initial=0), counts, strict=False):
        span = (days[first].item(), days[first + count - 1].item()) if start else None
        periods.append(Period(start, first + 1, count, span))
    boxes = [
        Box(period, style, len(values), *np.quantile(values, (0.25, 0.5, 0.75)).tolist())
        for style, at in dots.styles.items()
        for period in range(len(periods))
        if len(values := dots.values[at[period_of[at] == period]])
    ]
    left_out = len(known) - len(dots)
    return Distributions(subject, column, dots, period_of, periods, kind, years, boxes, left_out)


def time_and_bbbv(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> TimeAndBbbv:
    subject, wins = _subject(runs, level, all_wins)
    games = wins.dropna(subset=["bbbv", "time_s"])
    games = games.sort_values("started_at", kind="stable", na_position="first")
    dots = _dots(games, "time_s")
    recent = min(_MOST_RECENT, int(games["started_at"].count()) // 4) * (len(games) >= _LEAST_FOR_RECENT)
    best = int(dots.values.argmin()) if len(dots) else None
    return TimeAndBbbv(subject, dots, selection.values(games, "bbbv"), recent, best)


def best_grid(runs: pd.DataFrame, level: str | None = None, *, all_wins: bool = False) -> BestGrid:
    subject, wins = _subject(runs, level, all_wins)
    best = best_per_bbbv(wins, subject.level, all_wins=all_wins)[list(Cell.__annotations__)]
    cells = [Cell(**row) for row in selection.records(best.astype({"bbbv": "int64"}))]
    return BestGrid(subject, cells, min(cells, key=lambda cell: cell.time_s, default=None))


def calendar(runs: pd.DataFrame) -> Calendar:
    """Games of any level and result, day by day."""
    games = selection.own(runs)
    dates = selection.believable_dates(games)
    per_day = dates.dt.normalize().value_counts().sort_index()
    days = dict(zip(pd.DatetimeIndex(per_day.index).date, per_day.tolist(), strict=True))
    years = sorted({day.year for day in days})
    busiest = max(days, key=days.__getitem__, default=None)
    return Calendar(
        filters_of(runs), days, busiest, years[-_MOST_YEARS:], len(years), len(dates), len(games) - len(dates)
    )


def _subject(
    runs: pd.DataFrame, level: str | None, all_wins: bool, *more: str
) -> tuple[Subject, pd.DataFrame]:
    games = selection.own(runs).filter(list(dict.fromkeys((*_COLUMNS, *more))))
    wins = selection.on_level(selection.wins(games, all_wins=all_wins), level)
    if not len(wins):
        why = why_no_wins(selection.on_level(games, level), all_wins=all_wins)
        return Subject(level and parse_level(level), None, 0, why, filters_of(runs)), wins
    level = str(wins["level"].iloc[0])
    size = selection.size_labels(wins.head(1)).iloc[0] if level == CUSTOM else None
    return Subject(level, size, len(wins), None, filters_of(runs)), wins


def _dots(games: pd.DataFrame, key: str) -> Dots:
    values = selection.values(games, key)
    known = np.flatnonzero(~np.isnan(values))
    named, games = selection.styles(games)[known], games.iloc[known]
    groups = {str(name) or None: np.flatnonzero(named == name) for name in np.unique(named)}
    styles = dict(sorted(groups.items(), key=lambda item: -len(item[1])))
    if len(styles) < 2:
        styles = {None: np.arange(len(games))}
    return Dots(games["id"].to_numpy(), games["started_at"].to_numpy(), known + 1, values[known], styles)


def _by_date(by: str, dots: Dots) -> bool:
    if by not in ("date", "game"):
        cause = message("a career cannot be drawn by {text}", text=quoted(by))
        raise UsageError(cause, message("use date or game"))
    return by == "date" and dots.dated


def _stretches(dots: Dots, at: Places, by_date: bool) -> list[Places]:
    """By game, the only gaps are those in which another style was played."""
    if by_date:
        gaps = np.diff(dots.dates[at])
        between_days = gaps[gaps > np.timedelta64(12, "h")]
        usual = (
            np.sort(between_days)[(len(between_days) - 1) // 2] if len(between_days) > 2 else _LONG_GAP * 0
        )
        long = gaps > max(_LONG_GAP, _USUAL_GAPS * usual)
    else:
        long = np.diff(dots.numbers[at]) > max(FORM_GAMES, len(dots) // 30)
    return np.split(np.arange(len(at)), np.flatnonzero(long) + 1)


def _periods(dots: Dots) -> tuple[Places, list[date | None], PeriodKind, int]:
    """Each dot's period, the periods' first days, their kind, and the years in each."""
    count = len(dots)
    most = min(max(count // 5, 2), _MOST_PERIODS)
    if not count or not dots.dated:
        sizes = [len(part) for part in np.array_split(dots.numbers, min(most, 6)) if len(part)]
        return np.repeat(np.arange(len(sizes)), sizes), [None] * len(sizes), "wins", 0
    dates = pd.DatetimeIndex(dots.dates)
    for kind, code in _PERIODS.items():
        period, spans = pd.factorize(dates.to_period(code))
        if len(spans) <= most:
            return period, list(pd.PeriodIndex(spans).start_time.date), kind, 0
    years = dates.year.to_numpy()
    step = int(-(-(years[-1] - years[0] + 1) // _MOST_PERIODS))
    period, firsts = pd.factorize(years[0] + (years - years[0]) // step * step)
    return period, [date(int(year), 1, 1) for year in firsts], "years", step
