"""Splits: a game cut at each quarter of its 3BV, and the player's usual and best time for each."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from speedstats.analysis.clicks import plain_columns
from speedstats.analysis.figures import Analysis, Played, analyze
from speedstats.career import selection
from speedstats.career.form import main_form, main_style
from speedstats.career.replays import library_of, replayed
from speedstats.career.selection import Floats
from speedstats.career.skill import BoardFit, fit_board
from speedstats.errors import UsageError
from speedstats.filters import Filters
from speedstats.language import message
from speedstats.library import Library
from speedstats.workers import OnProgress

PARTS = 4
USUAL_WINS = 100
LEAST_BBBV = 2 * PARTS
"""Below it, the first click alone can be most of a split, and its 0 s would stand as the best for ever."""
COLUMNS = ("split", "usual_s", "best_s", "best_id", "level", "style", "bbbv", "wins", "sum_of_best_s")


@dataclass(frozen=True)
class Splits:
    """Of one level in one style. The times are estimates for a board of `bbbv`."""

    level: str
    style: str
    wins: int
    bbbv: int
    slope: float
    usual_s: Floats
    best_s: Floats
    best_ids: Sequence[str]
    game_s: Sequence[float] | None = None
    """The splits that one game finished. The board is then that game's."""

    def beside(self, game: Analysis) -> "Splits":
        scale = BoardFit(self.slope, game.bbbv).adjust(np.ones(PARTS), np.full(PARTS, self.bbbv))
        clicks = plain_columns(game.replay)
        times = split_times(np.array(clicks["t_ms"]), np.array(clicks["bbbv"]), game.bbbv)
        game_s = times[~np.isnan(times)].tolist()
        return replace(
            self, bbbv=game.bbbv, usual_s=self.usual_s * scale, best_s=self.best_s * scale, game_s=game_s
        )

    def to_dicts(self) -> list[dict[str, Any]]:
        shared = self.level, self.style, self.bbbv, self.wins, float(self.best_s.sum())
        each = zip(
            range(1, PARTS + 1), self.usual_s.tolist(), self.best_s.tolist(), self.best_ids, strict=True
        )
        rows: list[dict[str, Any]] = [dict(zip(COLUMNS, (*own, *shared), strict=True)) for own in each]
        if self.game_s is not None:
            for row, time_s in zip(rows, [*self.game_s, *[None] * PARTS], strict=False):
                row |= {"time_s": time_s, "gap_s": None if time_s is None else time_s - row["usual_s"]}
        return rows


def split_times(t_ms: Floats, solved: Floats, bbbv: int) -> Floats:
    """From each click's time and the 3BV that it solved. A split that was not finished is NaN.

    The 3BV of one click share the time that led to it, so that all splits have exactly as much.
    """
    solving = solved > 0
    done, at_s = np.r_[0, solved[solving].cumsum()], np.r_[0, t_ms[solving].clip(0) / 1000]
    return np.diff(np.interp(np.linspace(0, bbbv, PARTS + 1), done, at_s, right=np.nan))


def split_wins(
    library: Library,
    runs: pd.DataFrame | None,
    level: str | None,
    style: str | None,
    *,
    all_wins: bool = False,
) -> pd.DataFrame:
    """The replayed wins of one level and style, oldest first: by default Progress's, if it has some."""
    runs = library.runs(mine=True) if runs is None else runs
    wins = selection.wins(replayed(library, runs), all_wins=all_wins)
    wins = wins[(selection.values(wins, "bbbv") >= LEAST_BBBV) & (wins["time_s"] > 0)]
    if style:
        wins = wins[wins["play_style"] == Filters(style=style).given()["style"]]
    elif main := main_form(runs, level, all_wins=all_wins):
        alike = wins[(wins["level"] == main.level) & wins["play_style"].isin([main.style])]
        wins = alike if len(alike) else wins
    wins = selection.on_level(wins, level)
    ordered = selection.in_order(wins)
    return main_style(pd.concat([wins[~wins["id"].isin(ordered["id"])], ordered]))  # a best needs no date


def wins_like(
    library: Library, runs: pd.DataFrame | None, game: Analysis, *, all_wins: bool = False
) -> pd.DataFrame:
    """The wins that a game can be set beside."""
    runs = replayed(library, runs, "width", "height", "mines")
    alike = selection.size_labels(runs) == f"{game.width}x{game.height}/{game.mines}"
    chosen = runs[alike & (game.bbbv >= LEAST_BBBV)]
    return split_wins(library, chosen, game.level, game.play_style, all_wins=all_wins)


def splits_of(library: Library, wins: pd.DataFrame, progress: OnProgress | None = None) -> Splits:
    """For what `split_wins` gives, if that is any."""
    clicks = library.click_table(wins, ["click", "t_ms", "bbbv"], progress=progress)
    starts = np.flatnonzero(clicks["click"] == 0)[1:]
    games = zip(*(np.split(clicks[key].to_numpy(), starts) for key in ("t_ms", "bbbv")), strict=True)
    bbbv = selection.values(wins, "bbbv")
    times = np.array(
        [split_times(t_ms, solved, total) for (t_ms, solved), total in zip(games, bbbv, strict=True)]
    )
    fit = BoardFit(fit_board(times.sum(axis=1), bbbv).slope, round(np.median(bbbv[-USUAL_WINS:])))
    times = fit.adjust(times, bbbv[:, None])
    # Medians do not add up, and a usual game should come out level.
    usual, whole = np.median(times[-USUAL_WINS:], axis=0), np.median(times[-USUAL_WINS:].sum(axis=1))
    usual = np.maximum(usual * whole / (usual.sum() or 1), best := times.min(axis=0))
    level, style, ids = (
        wins["level"].iloc[0],
        wins["play_style"].iloc[0],
        wins["id"].iloc[times.argmin(axis=0)],
    )
    return Splits(level, style, len(wins), int(fit.reference_bbbv), fit.slope, usual, best, ids.tolist())


def splits(
    library: Library | None = None,
    level: str | None = None,
    *,
    style: str | None = None,
    runs: pd.DataFrame | None = None,
    game: Played | None = None,
    all_wins: bool = False,
    progress: OnProgress | None = None,
) -> pd.DataFrame:
    """A row for each quarter of a game's 3BV, with your `usual_s` and `best_s`. With no replayed win, none.

    Both are estimates for a board of `bbbv`, and are of one level and style, by default your main ones.
    `runs` narrows the choice. A `game` sets the level, the style and the board, and adds its own
    `time_s` and its `gap_s` to the usual.
    """
    library = library_of(library)
    if game is None:
        played, wins = None, split_wins(library, runs, level, style, all_wins=all_wins)
    elif level or style:
        raise UsageError(message("a game has its own level and style"), message("give only the game"))
    else:
        is_stored = isinstance(game, str) and not os.path.exists(game)  # noqa: PTH110 - a Path may raise
        played = analyze(library.read(str(game)) if is_stored else game)
        wins = wins_like(library, runs, played, all_wins=all_wins)
    if wins.empty:
        return pd.DataFrame(columns=[*COLUMNS, *(("time_s", "gap_s") if played else ())])
    found = splits_of(library, wins, progress)
    return pd.DataFrame((found.beside(played) if played else found).to_dicts())
