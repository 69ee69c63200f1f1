"""Am I getting better? All the statistics of form for one level, and the topics that they can speak to."""

from dataclasses import dataclass, field, fields, is_dataclass, replace
from datetime import date
from typing import Any, Literal

import numpy as np
import pandas as pd

from speedstats.career import form, selection, skill
from speedstats.career.chance import RecordChance, record_chance
from speedstats.career.intervals import Estimate, median_of
from speedstats.career.periods import fitting, periods
from speedstats.career.stamina import SittingEffects, matters, sitting_effects
from speedstats.career.technique import OneFiveCareer, one_five_career
from speedstats.career.text import describe, describe_filters, told, trend_told
from speedstats.career.trend import UNCLEAR, Trend, style_trend
from speedstats.career.turns import Turns, turns
from speedstats.errors import UsageError
from speedstats.filters import Filters, filters_of
from speedstats.game.levels import CUSTOM, parse_level
from speedstats.language import ENGLISH, message, speaking
from speedstats.ui.scope import Scope

Topic = Literal["trend", "form", "speed", "next_record", "one_five", "sittings", "win_rate", "dates"]

_LEAST_SHARE = 0.1  # of the recent wins, for a style that is still played
# All that the statistics read. Each of them picks rows, which costs more with every column.
_COLUMNS = (
    *("id", "rival", "level", "width", "height", "mines", "result", "rankable", "started_at", "stamp_step_s"),
    *("logs_every_game", "time_s", "bbbv", "bbbv_per_s", "clicks_per_s", "ioe", "play_style", "game_mode"),
    *("one_five_clicks", "one_five_effective", "one_five_rate", "one_five_ms", "flag_chord_ms"),
    "wasted_clicks",
)


@dataclass(frozen=True)
class StyleForm:
    """Form and trend in one style."""

    style: str | None
    """FL or NF. None where it is unknown, and for a player who has only one."""
    wins: int
    share: float
    """Of the level's recent wins."""
    recent_wins: int
    quartiles_s: tuple[float, float, float]
    usual_s: Estimate | None
    """The median of the recent wins, if there are enough of them for an interval."""
    trend: Trend


@dataclass(frozen=True, eq=False)
class Progress:
    """Where a player stands on one level. A part is None where there are too few games for it.

    The recent wins, the averages, the fit, the trend and the split are those of the main style, `styles[0]`.
    """

    level: str
    size: str | None
    """Of a custom board, like 20x20/80: only the commonest size is covered."""
    games: int
    wins: int
    """Those that count: the rankable ones, unless all were asked for."""
    unranked_wins: int
    """Those that do not count."""
    left_out: int
    """Wins with no place in the order of play: those with no believable date, or if `undated`, the rest."""
    undated: bool
    """Few wins have a date, so the table's order stands for the order of play."""
    best_s: float | None
    recent_wins: int
    quartiles_s: tuple[float, float, float] | None
    """Of the recent wins."""
    averages: pd.DataFrame
    barriers: pd.DataFrame
    win_rate: Estimate | None
    logged_games: int
    fit: skill.BoardFit | None
    trend: Trend
    turns: Turns
    per: str
    periods: pd.DataFrame
    """By year or by month, as `per` says."""
    split: skill.SpeedSplit | None
    record_chance: RecordChance | None
    sitting_effects: SittingEffects
    one_five: OneFiveCareer | None
    styles: tuple[StyleForm, ...] = ()
    narrowed: bool = False
    """A filter may have left out some wins, so `best_s` may not be the personal best."""
    chosen_by_time: bool = False
    """A filter on time has left out wins, so there is no trend, split or chance of a record."""
    filters: Filters = field(default_factory=Filters, repr=False)

    @property
    def topics(self) -> list[Topic]:
        """What the games can speak to, the most telling first."""
        known: dict[Topic, object] = {
            "trend": (self.chosen_by_time and self.wins) or trend_told(self.current_styles, self.turns)[0],
            "form": True,
            "speed": self.split,
            "next_record": self.record_chance or (self.chosen_by_time and self.wins),
            "one_five": self.one_five,
            "sittings": any(map(matters, (self.sitting_effects.warm_up, self.sitting_effects.fatigue))),
            "win_rate": self.win_rate,
            "dates": self.undated or self.left_out,
        }
        return [topic for topic, found in known.items() if found]

    @property
    def current_styles(self) -> list[StyleForm]:
        """The main style, and any other that is played often enough to have a form."""
        others = self.styles[1:]
        return [
            *self.styles[:1],
            *(s for s in others if s.share >= _LEAST_SHARE and s.wins >= skill.LEAST_GAMES),
        ]

    def to_dict(self) -> dict[str, Any]:
        """As plain values, with None for what is unknown."""
        return {one.name: _plain(getattr(self, one.name)) for one in fields(self) if one.name != "filters"}

    def _repr_html_(self) -> str:
        from speedstats.ui.html import drawn

        return drawn([*describe_filters(self.filters.within_a_level), *describe(self)], level=3)


def _plain(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        return selection.records(value)
    if is_dataclass(value):
        return {one.name: _plain(getattr(value, one.name)) for one in fields(value)}
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    return value


def _style_forms(ordered: pd.DataFrame, adjusted: pd.DataFrame) -> tuple[StyleForm, ...]:
    forms, lately = [], selection.styles(ordered)[-form.FORM_GAMES :]
    groups = form.by_style(ordered) if len(ordered) else {}
    for style, wins in groups.items():
        recent = selection.values(wins, "time_s")[-form.FORM_GAMES :]
        q1, median, q3 = np.quantile(recent, (0.25, 0.5, 0.75)).tolist()
        own = adjusted[adjusted.index.isin(wins.index)]
        forms.append(
            StyleForm(
                style=style or None,
                wins=len(wins),
                share=float((lately == style).mean()),
                recent_wins=len(recent),
                quartiles_s=(q1, median, q3),
                usual_s=median_of(recent),
                trend=style_trend(own),
            )
        )
    return tuple(forms)


def style_forms(runs: pd.DataFrame, level: str) -> tuple[StyleForm, ...]:
    """`Progress.styles` alone, which is much less work."""
    wins = selection.level_wins(runs.reset_index(drop=True), level)
    return _style_forms(wins, skill.board_adjusted(wins, level))


def progress(
    runs: pd.DataFrame,
    level: str | None = None,
    *,
    all_wins: bool = False,
    split_at: str | date | None = None,
    per: str | None = None,
) -> Progress:
    """Every statistic of form for a level, by default the one with most time spent in wins.

    `per` is "year" or "month". By default it is the one that suits the career's length.
    """
    runs = selection.own(runs).filter(_COLUMNS).reset_index(drop=True)
    level = parse_level(level) if level else selection.main_level(runs) or "expert"
    games = selection.on_level(runs, level)
    wins = selection.wins(games, all_wins=all_wins)
    ordered = selection.in_order(wins)
    adjusted = skill.board_adjusted(games, level, all_wins=all_wins)
    styles = _style_forms(ordered, adjusted)
    per = per or fitting(wins)
    filters = filters_of(runs)
    return Progress(
        level=level,
        size=selection.size_labels(games).iloc[0] if level == CUSTOM and len(games) else None,
        games=len(games),
        wins=len(wins),
        unranked_wins=int((games["result"] == "won").sum()) - len(wins),
        left_out=len(wins) - len(ordered),
        undated=bool(ordered["started_at"].isna().any()),
        best_s=selection.plain(wins["time_s"].min()),
        recent_wins=styles[0].recent_wins if styles else 0,
        quartiles_s=styles[0].quartiles_s if styles else None,
        averages=form.averages(games, level, all_wins=all_wins),
        barriers=form.barriers(games, level, all_wins=all_wins),
        win_rate=form.win_rate(games, level),
        logged_games=len(form.logged_games(games, level)),
        fit=adjusted.attrs["fit"],
        trend=styles[0].trend if styles else Trend(UNCLEAR, 0, None),
        turns=turns(games, ordered),
        per=per,
        periods=periods(wins, level, per=per, all_wins=all_wins),
        split=None
        if filters.by_time
        else skill.speed_split(games, level, split_at=split_at, all_wins=all_wins),
        record_chance=record_chance(games, level, all_wins=all_wins),
        sitting_effects=sitting_effects(runs, level, all_wins=all_wins),
        one_five=one_five_career(games, level, all_wins=all_wins),
        styles=styles,
        narrowed=filters.partial,
        chosen_by_time=filters.by_time,
        filters=filters,
    )


def by_level(
    scope: Scope, runs: pd.DataFrame, *, all_wins: bool = False, split_at: str | None = None
) -> list[Progress]:
    """For each level among `runs`, which are the scope's own."""
    seated, levels = _on_any_level(scope, runs), selection.levels_played(runs)
    return [progress(seated, level, all_wins=all_wins, split_at=split_at) for level in levels]


def on_level(
    scope: Scope, runs: pd.DataFrame, level: str, *, all_wins: bool = False, per: str | None = None
) -> Progress:
    return progress(_on_any_level(scope, runs), level, all_wins=all_wins, per=per)


def level_shown(scope: Scope, runs: pd.DataFrame) -> str | None:
    """The main level among the scope's `runs`. Choosing a style does not move it, if it has that style."""
    if scope.filters.style and not scope.filters.level:
        level = selection.main_level(Scope(scope.library, replace(scope.filters, style=None)).own_runs())
        if level in selection.levels_played(runs):
            return level
    return selection.main_level(runs)


def _on_any_level(scope: Scope, runs: pd.DataFrame) -> pd.DataFrame:
    """A sitting begins with its first game on any level."""
    return Scope(scope.library, scope.filters.within_a_level).own_runs() if scope.filters.level else runs


def findings(progress: Progress) -> dict[str, str]:
    """A few English sentences for each topic that the games can speak to, the most telling first."""
    if not isinstance(progress, Progress):
        cause = message("{kind} has no findings", kind=type(progress).__name__)
        raise UsageError(cause, message("give what `progress` returns"))
    with speaking(ENGLISH):
        return {finding.title: str(finding.answer) for finding in told(progress, progress.topics)}
