"""`Analysis`: every figure of one run, each computed when it is first asked for."""

from __future__ import annotations

from collections.abc import Callable, Collection
from functools import cached_property
from numbers import Real
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, overload

from speedstats.analysis import checks, tables
from speedstats.errors import UsageError, in_file, quoted
from speedstats.formats.reading import Source, read, read_board, source_name
from speedstats.formats.rows import RunRow, is_row, run_of
from speedstats.game import Board, Game, Replay, Result, Run, replay
from speedstats.language import message
from speedstats.metrics import BOARD_COLUMNS, COLUMNS, one_five, rates
from speedstats.metrics.clicks import ClickCounts, count_clicks, solved_by_click
from speedstats.metrics.declaration import PLAYED, Metric
from speedstats.metrics.zini import zini_pair

if TYPE_CHECKING:
    from datetime import datetime

    import pandas as pd

T = TypeVar("T")

_MEASURED = [name for name in COLUMNS if name not in rates.METRICS]


class _Figure(property, Generic[T]):
    """A read-only attribute, documented by its column."""

    def __init__(self, compute: Callable[[Analysis], T]) -> None:
        super().__init__(compute)

    def __set_name__(self, owner: type, name: str) -> None:
        self.__doc__ = COLUMNS[name].meaning

    def __set__(self, game: Analysis, value: T) -> None:
        raise AttributeError("a figure follows from the run and cannot be set")

    if TYPE_CHECKING:

        @overload  # type: ignore[override]
        def __get__(self, game: None, owner: type) -> _Figure[T]: ...
        @overload
        def __get__(self, game: Analysis, owner: type) -> T: ...
        def __get__(self, game: Analysis | None, owner: type) -> _Figure[T] | T: ...


def _part(path: str) -> _Figure[Any]:
    return _Figure(attrgetter(path))


class Analysis:
    """What one run shows. Its attributes are the keys that `speedstats metrics` explains."""

    player: _Figure[str | None] = _part("run.player")
    program: _Figure[str | None] = _part("run.program")
    started_at: _Figure[datetime | None] = _part("run.started_at")
    utc_offset_min: _Figure[int | None] = _part("run.utc_offset_min")
    game_mode: _Figure[str] = _part("run.game_mode")
    level: _Figure[str] = _part("board.level")
    width: _Figure[int] = _part("board.width")
    height: _Figure[int] = _part("board.height")
    mines: _Figure[int] = _part("board.mines")
    bbbv: _Figure[int] = _part("board.bbbv")
    openings: _Figure[int] = _part("board.openings")
    islands: _Figure[int] = _part("board.islands")
    result: _Figure[Result] = _part("replay.game.result")
    clicks: _Figure[int] = _part("_counts.total")
    left_clicks: _Figure[int] = _part("_counts.left")
    right_clicks: _Figure[int] = _part("_counts.right")
    chords: _Figure[int] = _part("_counts.chords")
    clicks_effective: _Figure[int] = _part("_counts.effective")
    left_effective: _Figure[int] = _part("_counts.left_effective")
    right_effective: _Figure[int] = _part("_counts.right_effective")
    chords_effective: _Figure[int] = _part("_counts.chords_effective")
    one_five_clicks: _Figure[int | None] = _part("_one_five.clicks")
    one_five_effective: _Figure[int | None] = _part("_one_five.effective")
    one_five_rate: _Figure[float | None] = _part("_one_five.rate")
    one_five_ms: _Figure[float | None] = _part("_one_five.one_five_ms")
    flag_chord_ms: _Figure[float | None] = _part("_one_five.flag_chord_ms")
    time_s: _Figure[float] = _Figure(lambda game: game.replay.time_ms / 1000)
    zini: _Figure[int] = _Figure(lambda game: game._zinis[0])
    hzini: _Figure[int] = _Figure(lambda game: game._zinis[1])

    # Every `@metric` is an attribute. A line here only tells a type checker of one.
    path_px: float | None
    play_style: str
    rankable: bool
    wasted_clicks: int
    wasted_left: int
    wasted_right: int
    wasted_chords: int
    bbbv_per_s: float | None
    clicks_per_s: float | None
    ioe: float | None
    correctness: float | None
    throughput: float | None
    estimated_time_s: float | None
    rqp: float | None
    ios: float | None
    qg: float | None
    stnb: float | None
    zne: float | None
    znt: float | None

    def __init__(self, run: Run) -> None:
        self.run = run
        self.board = run.board
        self.replay: Replay = replay(run)

    @classmethod
    def of(cls, source: Played) -> Self:
        if isinstance(source, cls):
            return source
        if isinstance(source, Analysis):
            return cls(source.run)
        if is_row(source):
            return cls(run_of(source))
        with in_file(source_name(source)):
            return cls(source if isinstance(source, Run) else read(source))

    @cached_property
    def bbbv_solved(self) -> int:
        return self.bbbv if self.result == "won" else sum(solved_by_click(self.board, self.replay.clicks))

    @cached_property
    def _counts(self) -> ClickCounts:
        return count_clicks(self.replay.clicks)

    @cached_property
    def _zinis(self) -> tuple[int, int]:
        return zini_pair(self.board)

    @cached_property
    def _one_five(self) -> one_five.OneFiveUse:
        return one_five.one_five_use(self.replay)

    @cached_property
    def warnings(self) -> list[str]:
        """Where the file's own figures differ from the replayed ones, and hints for a home-made log."""
        return [*self.run.warnings, *checks.warnings(self.replay, lambda key: getattr(self, key))]

    def one_five_records(self) -> list[one_five.OneFiveClick]:
        """Each 1.5 click: when, which flag, which chord, how long, and whether it opened anything."""
        return one_five.one_five_records(self.replay)

    def game_at(self, time_s: float) -> Game:
        """The game as it stood at this time; `.view()` gives its board as text."""
        if not isinstance(time_s, Real):
            raise UsageError(
                message("{text} is not a number", text=quoted(time_s)),
                message("give the seconds, such as 2.5"),
            )
        return self.replay.game_at(round(time_s * 1000, 6))

    def view(self) -> list[str]:
        """The final board as text."""
        return self.replay.game.view()

    def figures(self) -> dict[str, Any]:
        """Every column's value."""
        return all_figures([self])[0]

    def to_dict(self) -> dict[str, Any]:
        """Every figure and the warnings, as plain values that JSON can hold."""
        started_at = self.started_at and self.started_at.isoformat()
        why_not = rates.unrankable_code(self.result, self.time_s, self.level, self.bbbv, self.game_mode)
        notes = {"why_not_rankable": why_not, "warnings": self.warnings}
        return self.figures() | {"started_at": started_at} | notes

    def click_table(self) -> pd.DataFrame:
        """A row per counted click: its time, kind, cell and effect."""
        return tables.click_table(self.replay)

    def timeline(self) -> pd.DataFrame:
        """Running totals after each click: 3BV solved, clicks, flags and 1.5 clicks."""
        return tables.timeline(self.replay)


def _attribute(metric: Metric) -> property:
    inputs = ["replay" if key == PLAYED else key for key in metric.inputs]
    return property(
        lambda game: metric.formula(*[getattr(game, key) for key in inputs]), doc=metric.column.meaning
    )


for _name, _metric in rates.METRICS.items():
    setattr(Analysis, _name, _attribute(_metric))


def all_figures(games: Collection[Analysis]) -> list[dict[str, Any]]:
    """Each game's figures, worked out column by column."""
    columns = {name: list(map(attrgetter(name), games)) for name in _MEASURED}
    columns[PLAYED] = [game.replay for game in games]
    for name, (_, formula, inputs) in rates.METRICS.items():
        columns[name] = list(map(formula, *[columns[key] for key in inputs]))
    rows = zip(*[columns[name] for name in COLUMNS], strict=True)
    return [dict(zip(COLUMNS, row, strict=True)) for row in rows]


Played = Source | Run | Analysis | RunRow


def analyze(source: Played) -> Analysis:
    """Replay a run, given as a path, bytes or a `Run`, and measure it."""
    return Analysis.of(source)


def analyze_board(source: Source | Board | RunRow) -> dict[str, Any]:
    """The figures of a board alone, given as a `Board`, a board file, a board link or a replay."""
    source = run_of(source).board if is_row(source) else source
    board = source if isinstance(source, Board) else read_board(source)
    zinis = dict(zip(("zini", "hzini"), zini_pair(board), strict=True))
    return {name: zinis[name] if name in zinis else getattr(board, name) for name in BOARD_COLUMNS}
