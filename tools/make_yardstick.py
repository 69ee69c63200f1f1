"""Fit the yardstick of `profile` and `coach` to a set of entries, and write it as lines alone.

    python -m tools.make_yardstick ENTRIES --credit "whose games these are"

ENTRIES holds a folder or an archive for each player. `--check` writes nothing: it leaves each player
out of the fit in turn, and prints the figures of docs/profile.md.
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

from speedstats import Library
from speedstats.career import selection
from speedstats.career.cache import replayed
from speedstats.career.selection import Floats
from speedstats.coaching import yardstick
from speedstats.coaching.coach import advise, costs
from speedstats.coaching.habits import FACTORS, figure_for
from speedstats.coaching.measures import NAMES, Measures
from speedstats.coaching.profile import beside_field
from speedstats.coaching.profile_result import Others, Profile
from speedstats.coaching.sample import Sample
from speedstats.coaching.steps import Play, stored_plays
from speedstats.coaching.thresholds import LEAST_WINS
from speedstats.coaching.yardstick import Field, Line, Yardstick
from speedstats.game.levels import CUSTOM
from speedstats.library.schema import Row

LEAST_OCCASIONS = 5
"""The wins that make a player a point, and the cases that make one of their figures."""
LEAST_PLAYERS, OWN_SLOPE = 8, 15
_SPEED_STEP = 0.25

Games = list[tuple[Row, Play]]


@dataclass(frozen=True)
class Point:
    """One player on one level, in one style."""

    entry: str
    group: tuple[str, str]
    measures: Measures
    shares: dict[str, float]
    """Of a game's time, for each habit of the coach."""


def wins_of(entry: Path, libraries: Path) -> Games:
    library = Library(libraries / entry.name)
    for error in library.add(entry).errors:
        print(f"{entry.name}: {error}")
    runs = replayed(library, None)
    rows = selection.records(selection.in_order(runs[(runs["result"] == "won") & (runs["level"] != CUSTOM)]))
    return stored_plays(library, rows)


def _groups(games: Games) -> dict[tuple[str, str], Games]:
    groups = defaultdict(list)
    for row, play in games:
        groups[row["level"], row["play_style"]].append((row, play))
    return groups


def points_of(entry: str, games: Games) -> Iterator[Point]:
    for group, wins in _groups(games).items():
        if (measures := Measures(wins)).size >= LEAST_OCCASIONS:
            sample = Sample(wins)
            shares = {figure_for(c.topic, c.pattern): c.draws[0] / sample.board_s for c in costs(sample)}
            yield Point(entry, group, measures, shares)


def _board_slope(points: Sequence[Point], name: str) -> float:
    """Within each player's games, so that who chose which boards does not matter."""
    across = squares = 0.0
    for point in points:
        amounts, weights = point.measures.games[name]
        if weights.any():
            boards = point.measures.boards - np.average(point.measures.boards, weights=weights)
            across += amounts @ boards / weights.sum()
            squares += weights @ boards**2 / weights.sum()
    return across / squares if squares else 0.0


@dataclass(frozen=True)
class _Cloud:
    """A point for each player, on a board of the usual 3BV. The paces are from the group's middle."""

    paces: Floats
    values: Floats
    board: float = 0

    @property
    def sums(self) -> Floats:
        centred = self.paces - self.paces.mean()
        return np.array([centred @ self.values, centred @ centred])

    def line(self, alike: Sequence["_Cloud"]) -> Line:
        count = len(self.paces)
        across, squares = self.sums if count >= OWN_SLOPE else sum(cloud.sums for cloud in alike)
        about = self.values - across / squares * self.paces
        spread = about.std(ddof=2)
        figures = (
            about.mean(),
            across / squares,
            self.board,
            spread,
            spread / count**0.5,
            spread / squares**0.5,
        )
        return Line(*(round(float(figure), 6) + 0.0 for figure in figures))


def _clouds(points: Sequence[Point]) -> tuple[Field, dict[tuple[str, str], _Cloud]]:
    """A group's field with no lines yet, and the cloud for each line."""
    boards = {name: _board_slope(points, name) for name in NAMES}
    sizes = np.array([point.measures.log_bbbv[0] for point in points])
    larger = sizes - sizes.mean()
    paces = np.array([point.measures.pace[0] for point in points]) - sum(map(boards.get, FACTORS)) * larger
    along, clouds = paces - paces.mean(), {}
    for name in NAMES:
        known = np.array([point.measures.occasions(name) >= LEAST_OCCASIONS for point in points])
        values = np.array([point.measures.draws(name)[0] for point in points]) - boards[name] * larger
        if known.sum() >= LEAST_PLAYERS:
            clouds["figures", name] = _Cloud(along[known], values[known], boards[name])
    for name in points[0].shares:
        clouds["costs", name] = _Cloud(along, np.array([point.shares[name] for point in points]))
    steps = np.exp(-paces) / _SPEED_STEP
    speeds = max(math.floor(steps.min()), 0.1) * _SPEED_STEP, math.ceil(steps.max()) * _SPEED_STEP
    middle = (round(float(values.mean()), 6) for values in (paces, sizes))
    return Field(*points[0].group, len(points), *middle, speeds, {}, {}), clouds


def fit(points: Sequence[Point], credit: str) -> Yardstick:
    """A group of few players takes its slopes from all the levels of its style."""
    counts = Counter(point.group for point in points)
    groups = [
        _clouds([point for point in points if point.group == group])
        for group in sorted(counts)
        if counts[group] >= LEAST_PLAYERS
    ]
    for field, clouds in groups:
        for key, cloud in clouds.items():
            alike = [others[key] for other, others in groups if other.style == field.style and key in others]
            getattr(field, key[0])[key[1]] = cloud.line(alike)
    return Yardstick(credit, len({point.entry for point in points}), [field for field, _ in groups])


def as_text(fitted: Yardstick) -> str:
    """JSON with a row for each line."""

    def text(value: object, depth: int) -> str:
        if isinstance(value, list) and isinstance(value[0], dict):
            return "[" + ", ".join(text(item, depth) for item in value) + "]"
        if not isinstance(value, dict) or "slope" in value:
            return json.dumps(value, ensure_ascii=False)
        rows = (f"{'  ' * (depth + 1)}{json.dumps(key)}: {text(v, depth + 1)}" for key, v in value.items())
        return "{\n" + ",\n".join(rows) + f"\n{'  ' * depth}}}"

    return text(msgspec.to_builtins(fitted), 0) + "\n"


def check(entries: dict[str, Games], points: Sequence[Point]) -> None:
    """Each player is judged on the level and style that took most of their time and has enough wins."""
    firsts, topics, strengths = Counter(), Counter(), Counter()
    halves: dict[str, list[bool]] = defaultdict(list)
    for entry, games in entries.items():
        without = fit([point for point in points if point.entry != entry], "")
        groups = {group: wins for group, wins in _groups(games).items() if without.field(*group)}

        def main(least: int, groups: dict[tuple[str, str], Games] = groups) -> Games:
            enough = [wins for wins in groups.values() if len(wins) >= least]
            return max(enough, key=lambda wins: sum(row["time_s"] for row, _ in wins), default=[])[-200:]

        def first(wins: Games, without: Yardstick = without) -> str:
            blank = Profile(wins[0][0]["level"], wins[0][0]["play_style"], len(wins), None, Others("field"))
            return beside_field(blank, Measures(wins), without).factors[0].factor

        if wins := main(LEAST_WINS):
            firsts[first(wins)] += 1
            coaching = advise(wins[0][0]["level"], wins, without)
            topics[coaching.advice[0].topic if coaching.advice else "no advice"] += 1
            strengths[coaching.strength.topic if coaching.strength else "none"] += 1
        if wins := main(2 * LEAST_WINS):
            middle = len(wins) // 2
            halves["odd and even games"].append(first(wins[::2]) == first(wins[1::2]))
            halves["earlier and later games"].append(first(wins[:middle]) == first(wins[middle:]))
    for name, same in halves.items():
        print(f"The same first factor in {name}: {sum(same)} of {len(same)}")
    for name, counts in (("First factor", firsts), ("First topic", topics), ("Strength", strengths)):
        print(f"{name}, of {counts.total()}:", ", ".join(f"{key} {n}" for key, n in counts.most_common()))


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
        entries = {
            path.name: wins_of(path, given.keep or Path(scratch)) for path in sorted(given.entries.iterdir())
        }
    points = [point for entry, games in entries.items() for point in points_of(entry, games)]
    if given.check:
        check(entries, points)
    elif (fitted := fit(points, given.credit)).fields:
        given.out.write_text(as_text(fitted), encoding="utf-8")
    else:
        parser.error(f"no level and style has {LEAST_PLAYERS} players with {LEAST_OCCASIONS} wins each")


if __name__ == "__main__":
    main()
