"""Print the back-test of the record chance on real players, for docs/reference/methods.md.

Run `python -m tools.calibrate` with SPEEDSTATS_CORPUS set. It imports the cup, which takes some minutes;
to skip that, name two libraries: one that holds the career, and one that holds the cup.
"""

import os
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from speedstats import Library
from speedstats.career.chance import LEAST_TRUSTED, forecasts
from speedstats.career.intervals import Z
from speedstats.career.selection import levels_played
from speedstats.game.levels import level_title

PLACES = (1, 2, 3, 5, 10, 20)
_BANDS = (0, LEAST_TRUSTED, 0.003, 0.01, 0.03, 0.1, 1)


def backtest(source: str, players: Iterable[pd.DataFrame]) -> pd.DataFrame:
    return pd.concat(
        forecasts(runs, level, PLACES).assign(games=f"{source}, {level_title(level)}")
        for runs in players
        for level in levels_played(runs)
    )


def cell(rows: pd.DataFrame) -> str:
    """Expected / came, starred where they differ by more than chance allows 19 times in 20."""
    if not len(rows):
        return "-"
    expected, came = rows["chance"].sum(), rows["came"].sum()
    spread = (rows["chance"] * (1 - rows["chance"])).sum() ** 0.5
    return f"{expected:,.1f} / {came:,}" + (" \\*" if abs(came - expected) - 0.5 > Z * spread else "")


def show(head: str, groups: Iterable[tuple[object, pd.DataFrame]]) -> None:
    print(f"| {head} | Best | 2nd | 3rd | 5th | 10th | 20th |\n|---|{'--:|' * len(PLACES)}")
    for name, rows in groups:
        print(f"| {name} | {' | '.join(cell(rows[rows['place'] == place]) for place in PLACES)} |")
    print()


def _imported(source: Path) -> pd.DataFrame:
    if not source.exists():
        sys.exit("Set SPEEDSTATS_CORPUS to the folder that holds career/stats_csv.csv and cup/entries.")
    with tempfile.TemporaryDirectory() as folder:
        library = Library(folder)
        library.add(source)
        return library.runs()


def main() -> None:
    corpus = Path(os.environ.get("SPEEDSTATS_CORPUS", ""))
    if len(sys.argv) == 3:
        career, cup = (Library(folder).runs() for folder in sys.argv[1:])
    else:
        career, cup = _imported(corpus / "career" / "stats_csv.csv"), _imported(corpus / "cup" / "entries")
    past = pd.concat(
        [backtest("Career", [career]), backtest("Cup", (runs for _, runs in cup.groupby("player")))],
        ignore_index=True,
    )
    show("Games", [*past.groupby("games"), ("All", past), ("With 10 to 29 wins", past[past["earlier"] < 30])])
    bands = past.groupby(pd.cut(past["chance"], _BANDS), observed=True)
    show("Forecast chance", ((f"{band.left:.1%} to {band.right:.1%}", rows) for band, rows in bands))


if __name__ == "__main__":
    main()
