"""The wins that a comparison rests on, and how sure a mean of them is."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from speedstats.analysis import headings
from speedstats.analysis.headings import ClickArrays, Floats, Sums
from speedstats.career import selection
from speedstats.career.form import FORM_GAMES, main_form, main_style
from speedstats.career.replays import replayed
from speedstats.game.levels import parse_level
from speedstats.library import Library
from speedstats.workers import OnProgress

LEAST_WINS = 10
_SLOW = 1.5  # times the usual. Such a game was played for efficiency, or was interrupted
_TIME_GROWTH = 0.55  # the power of 3BV that a whole game's time grows with
_STRETCHES = 20


@dataclass(frozen=True)
class Form:
    """A player on one level and in one style."""

    level: str
    style: str
    usual_s: float
    """As Progress shows it, from all wins and not only from the replayed ones."""
    bbbv: float
    """Of the wins that `usual_s` is from."""
    wins: pd.DataFrame
    """The latest with a replay, oldest first."""
    in_place_of: tuple[str, str | None] | None
    """The main level and style, if these are others."""


def replayed_wins(library: Library, runs: pd.DataFrame) -> pd.DataFrame:
    runs = replayed(library, runs, "width", "height", "mines")
    return runs[(runs["result"] == "won") & (runs["time_s"] > 0)]


def form_of(
    library: Library, runs: pd.DataFrame, level: str | None, games: int, style: str | None = None
) -> Form | None:
    """The main level and style, unless these have few replayed wins and another has more."""
    wins, runs = replayed_wins(library, runs), selection.own(runs)
    level = level and parse_level(level)
    main = main_form(runs, level)
    wins = selection.on_level(wins, level) if level else wins
    counts = wins.groupby(["level", "play_style"]).size()
    if counts.empty:
        return None
    first = (level, style) if style else main and (main.level, main.style)
    level, style = max(
        counts.index,
        key=lambda key: (
            min(counts[key], LEAST_WINS),
            key == first,
            bool(first and key[0] == first[0]),
            counts[key],
        ),
    )
    wins = selection.in_order(selection.on_level(wins[wins["play_style"] == style], level))
    passed_over = (main.level, main.style) if main and first not in ((level, style), (level, None)) else None
    if not main or main.level != level:
        main = main_form(runs, level)
    if main and main.style not in (style, None):
        runs = runs[runs["play_style"] == style]
        main = main_form(runs, level)
    recent = main_style(selection.level_wins(runs, level)).tail(main.wins) if main else wins.tail(FORM_GAMES)
    usual_s, bbbv = main.usual_s if main else recent["time_s"].median(), recent["bbbv"].median()
    bbbv = wins["bbbv"].median() if pd.isna(bbbv) else bbbv
    at_speed = wins[paces(wins) <= _SLOW * usual_s / bbbv**_TIME_GROWTH]
    wins = at_speed if len(at_speed) >= LEAST_WINS else ordinary(wins)
    return Form(str(level), str(style), float(usual_s), float(bbbv), wins.tail(games), passed_over)


def paces(wins: pd.DataFrame) -> Floats:
    """Times that can be compared across boards."""
    return selection.values(wins, "time_s") / selection.values(wins, "bbbv") ** _TIME_GROWTH


def ordinary(wins: pd.DataFrame) -> pd.DataFrame:
    """Without those that are far slower than the others."""
    return wins[paces(wins) <= _SLOW * np.median(paces(wins))] if len(wins) else wins


def clicks_in(library: Library, games: pd.DataFrame, progress: OnProgress | None) -> ClickArrays:
    table = library.select_clicks(games["id"].tolist(), headings.READS, progress=progress)
    return headings.as_arrays({name: table[name].to_numpy() for name in headings.READS})


def sums_in(library: Library, wins: pd.DataFrame, bbbv: float, progress: OnProgress | None) -> Sums:
    """A row for each win, as if on a board of that 3BV."""
    sums = headings.sums_of(clicks_in(library, wins, progress))
    return headings.on_boards(sums, selection.values(wins, "bbbv"), bbbv)


def means(games: Floats) -> Floats:
    """The mean, and then the mean without each stretch of games in turn: good and bad days come in runs."""
    total, count = games.sum(0), len(games)
    stretches = np.array_split(games, min(count, _STRETCHES)) if count > 1 else []
    return np.array([total / count, *((total - part.sum(0)) / (count - len(part)) for part in stretches)])


def error_of(figures: Floats) -> float:
    """The jackknife's standard error of a figure that was worked out for each of the `means`."""
    return float(figures[1:].std() * (len(figures) - 2) ** 0.5) if len(figures) > 1 else 0.0
