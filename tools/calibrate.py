"""Print the back-test of the record chance on the real career, as the tables of docs/progress.md.

Run `python -m tools.calibrate` with SPEEDSTATS_CORPUS set.
"""

import os
import sys
import tempfile
from pathlib import Path

import pandas as pd

from speedstats import Library, career
from speedstats.career.selection import levels_played
from speedstats.game.levels import level_title


def show(head: str, rows: dict[str, pd.Series]) -> None:
    print(f"| {head} | Wins forecast | Records expected | Records set |\n|---|--:|--:|--:|")
    for name, row in rows.items():
        print(f"| {name} | {row['wins']:,.0f} | {row['expected']:.1f} | {row['records']:.0f} |")
    print()


def main() -> None:
    history = Path(os.environ.get("SPEEDSTATS_CORPUS", "")) / "career" / "stats_csv.csv"
    if not history.is_file():
        sys.exit("Set SPEEDSTATS_CORPUS to the folder that holds career/stats_csv.csv.")
    with tempfile.TemporaryDirectory() as folder:
        library = Library(folder)
        library.add(history)
        runs = library.runs()
    tables = {level_title(level): career.backtest_record_chance(runs, level) for level in levels_played(runs)}
    pooled = pd.concat(tables.values())
    show("Level", {level: table.sum() for level, table in tables.items()} | {"All": pooled.sum()})
    bands = pooled[pooled["wins"] > 0].groupby(["chance_from", "chance_to"])
    show("Forecast chance", {f"{low:.1%} to {high:.1%}": band.sum() for (low, high), band in bands})


if __name__ == "__main__":
    main()
