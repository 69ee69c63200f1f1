"""Fit the yardstick of `profile` and `coach` to a set of entries, and write it as lines alone.

    python -m tools.make_yardstick ENTRIES --credit "whose games these are"

ENTRIES holds a folder or an archive for each player. `--check` writes nothing: it leaves each player
out of the fit in turn, and prints the figures of docs/reference/methods.md.
"""

import argparse
import json
import math
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np
import pandas as pd
from msgspec.structs import replace

from speedstats import Library
from speedstats.analysis import headings
from speedstats.analysis.headings import Floats, Sums
from speedstats.career import selection
from speedstats.coaching import yardstick
from speedstats.coaching.coach import advise
from speedstats.coaching.profile import Compared, compared
from speedstats.coaching.results import Others
from speedstats.coaching.wins import LEAST_WINS, form_of, ordinary, replayed_wins, sums_in
from speedstats.coaching.yardstick import Field, Yardstick
from speedstats.game.levels import CUSTOM

LEAST_GAMES, LEAST_PLAYERS, OWN_SLOPE = 5, 8, 15
_SPEED_STEP = 0.25


@dataclass(frozen=True)
class Point:
    """One player's mean win on one level, in one style."""

    entry: str
    group: tuple[str, str]
    bbbv: float
    game: Sums


def imported(entry: Path, libraries: Path) -> Library:
    library = Library(libraries / entry.name)
    for error in library.add(entry).errors:
        print(f"{entry.name}: {error}")
    return library


def points_of(entry: str, library: Library) -> Iterator[Point]:
    for (level, style), wins in replayed_wins(library, library.runs()).groupby(["level", "play_style"]):
        if len(wins := ordinary(wins)) >= LEAST_GAMES and level != CUSTOM:
            bbbv = float(wins["bbbv"].median())
            yield Point(entry, (str(level), str(style)), bbbv, sums_in(library, wins, bbbv, None).mean(0))


class _Cloud:
    """The players of one group, on boards of its usual 3BV."""

    def __init__(self, points: Sequence[Point]) -> None:
        self.group, sizes = points[0].group, np.array([point.bbbv for point in points])
        self.bbbv = round(float(sizes.mean()))
        self.games = headings.on_boards(np.array([point.game for point in points]), sizes, self.bbbv)
        self.times = headings.seconds(self.games)
        self.along = np.log(self.times) - np.log(self.times).mean()
        self.shares = headings.in_time(self.games, np.ones(len(points)))
        self.middle = self.shares.mean(0)

    def rise(self) -> Floats:
        relative = self.shares / np.where(self.middle > 0, self.middle, np.inf)
        return np.tensordot(self.along, relative, 1)

    def field(self, alike: Sequence["_Cloud"]) -> Field:
        """With few players, it takes its slopes from all the levels of its style."""
        clouds = [self] if len(self.times) >= OWN_SLOPE else alike
        slopes = sum(cloud.rise() for cloud in clouds) / sum(cloud.along @ cloud.along for cloud in clouds)
        rows = (np.vstack([self.middle, slopes]).T.round(5) + 0.0).tolist()
        steps = self.bbbv / self.times / _SPEED_STEP
        field = Field(
            *self.group,
            players=len(self.times),
            bbbv=self.bbbv,
            time_s=round(math.exp(np.log(self.times).mean()), 3),
            time_spread=round(float(self.along.std()), 4),
            speeds=(max(math.floor(steps.min()), 0.1) * _SPEED_STEP, math.ceil(steps.max()) * _SPEED_STEP),
            lines=dict(zip(headings.COLUMNS, map(tuple, rows), strict=True)),
            spreads={},
        )
        fitted = np.array([field.at(time_s, self.bbbv)[0] for time_s in self.times])
        gaps = headings.differences(self.games, fitted)
        return replace(
            field, spreads={k: round(float((v / self.times).std(ddof=2)), 5) for k, v in gaps.items()}
        )


def fit(points: Sequence[Point], credit: str) -> Yardstick:
    counts = Counter(point.group for point in points)
    groups = [group for group in sorted(counts) if counts[group] >= LEAST_PLAYERS]
    clouds = [_Cloud([point for point in points if point.group == group]) for group in groups]
    fields = [
        cloud.field([other for other in clouds if other.group[1] == cloud.group[1]]) for cloud in clouds
    ]
    return Yardstick(credit, len({point.entry for point in points}), fields)


def as_text(fitted: Yardstick) -> str:
    """JSON with a row for each line."""

    def text(value: object, depth: int) -> str:
        if isinstance(value, list) and isinstance(value[0], dict):
            return "[" + ", ".join(text(item, depth) for item in value) + "]"
        if not isinstance(value, dict) or "rhythm" in value:
            return json.dumps(value, ensure_ascii=False)
        rows = (f"{'  ' * (depth + 1)}{json.dumps(key)}: {text(v, depth + 1)}" for key, v in value.items())
        return "{\n" + ",\n".join(rows) + f"\n{'  ' * depth}}}"

    return text(msgspec.to_builtins(fitted), 0) + "\n"


def check(entries: dict[str, Library], points: Sequence[Point]) -> None:
    """Each player is judged as the coach would, by a yardstick that was fitted without them."""
    counts: defaultdict[str, Counter[object]] = defaultdict(Counter)
    for entry, library in entries.items():
        without, runs = fit([point for point in points if point.entry != entry], ""), library.runs()

        def judged(
            games: pd.DataFrame, whom: str, library: Library = library, lines: Yardstick = without
        ) -> Compared | None:
            found = compared(library, None, games, 200, Others(whom), None, lines)
            return found if isinstance(found, Compared) else None

        if not (found := judged(runs, "faster")):
            continue
        advice = advise(found)[:3]
        counts["Other side"][found.profile.others.whom] += 1
        counts["First factor"][found.profile.factors[0].factor] += 1
        counts["First advice"][advice[0].figure if advice else "none"] += 1
        counts["Pieces of advice"]["a first impression" if advice and advice[0].rough else len(advice)] += 1
        if (form := form_of(library, runs, None, 200)) and len(wins := form.wins) >= 2 * LEAST_WINS:
            wins, middle = selection.in_order(wins), len(wins) // 2
            splits = {
                "odd and even": (wins[::2], wins[1::2]),
                "earlier and later": (wins[:middle], wins[middle:]),
            }
            for name, halves in splits.items():
                for whom in ("faster", "field"):
                    firsts = {
                        one and one.profile.factors[0].factor for one in (judged(h, whom) for h in halves)
                    }
                    counts[f"The same first factor in {name} games, beside `{whom}`"][len(firsts) == 1] += 1
    for name, found_as in counts.items():
        print(f"{name}, of {found_as.total()}:", ", ".join(f"{key} {n}" for key, n in found_as.most_common()))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("entries", type=Path)
    task = parser.add_mutually_exclusive_group(required=True)
    task.add_argument("--credit")
    task.add_argument("--check", action="store_true")
    parser.add_argument("--out", type=Path, default=Path(yardstick.__file__).with_suffix(".json"))
    parser.add_argument(
        "--keep", type=Path, help="a folder for the imported games, to make a second run quick"
    )
    given = parser.parse_args(arguments)
    if not given.entries.is_dir():
        parser.error(f"{given.entries} is not a folder")
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        entries = {path.name: imported(path, folder) for path in sorted(given.entries.iterdir())}
        points = [point for entry, library in entries.items() for point in points_of(entry, library)]
        if given.check:
            check(entries, points)
        elif (fitted := fit(points, given.credit)).fields:
            given.out.write_text(as_text(fitted), encoding="utf-8")
        else:
            parser.error(f"no level and style has {LEAST_PLAYERS} players with {LEAST_GAMES} wins each")


if __name__ == "__main__":
    main()
