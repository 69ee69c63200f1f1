"""The figures of one replayed win: the three factors of its time per 3BV, and what lies under them."""

from typing import NamedTuple

from speedstats.coaching.advice import Factor, Topic
from speedstats.coaching.pace import HABITS, LONGEST_S, PATTERNS
from speedstats.coaching.steps import PLAIN_MOVE, Play
from speedstats.library.schema import Row
from speedstats.metrics.path import CELL_PX

FACTORS: tuple[Factor, ...] = ("moves", "rhythm", "pauses")
"""Effective clicks per 3BV; the median seconds between them; the mean of those gaps over their median."""


class Tally(NamedTuple):
    """A figure as a fraction, so that games can be added up. It is unknown where `out_of` is 0."""

    amount: float
    out_of: float


def figure_for(topic: Topic, pattern: str | None = None) -> str:
    """The name of the figure that a piece of advice is about."""
    return topic if pattern is None else f"{topic} {pattern}"


MORE_IS_BETTER = frozenset({"paying_flags", "one_five", "pointer_speed"})
"""Every other figure is better when it is lower."""


def tallies(row: Row, play: Play) -> dict[str, Tally]:
    """Each figure of a win, by name. docs/profile.md defines them."""
    bbbv, time_s, moves = row["bbbv"], row["time_s"], row["clicks_effective"]
    gap_s, steps = play.click_ms / 1000, play.steps
    counts = {name: sum(getattr(step, name) for step in steps) for name in (*HABITS, "used_flags")}
    cells, has_path = (row["path_px"] or 0) / CELL_PX, bool(row["path_px"])
    took: dict[str, list[float]] = {}
    for step in steps:
        took.setdefault(step.needed, []).append(min(step.ms / 1000, LONGEST_S))
    plain = took.get(PLAIN_MOVE, [])

    def hesitation(*patterns: str) -> Tally:
        times = [seconds for pattern in patterns for seconds in took.get(pattern, [])]
        return Tally(sum(times) - len(times) * sum(plain) / len(plain), len(times)) if plain else Tally(0, 0)

    return {
        "moves": Tally(moves, bbbv),
        "rhythm": Tally(gap_s, gap_s > 0),
        "pauses": Tally(time_s, moves * gap_s),
        "flags": Tally(row["right_effective"], bbbv),
        "paying_flags": Tally(counts["used_flags"], counts["used_flags"] + counts["unused_flags"]),
        "one_five": Tally(sum(pair.one_five for pair in play.pairs), len(play.pairs)),
        "wasted_clicks": Tally(row["clicks"] - moves, bbbv),
        "path": Tally(cells, bbbv * has_path),
        "pointer_speed": Tally(play.pointer_speed, play.pointer_speed > 0),
        **{name: Tally(counts[name], bbbv) for name in HABITS},
        "hesitation": hesitation(*PATTERNS),
        **{figure_for("hesitation", pattern): hesitation(pattern) for pattern in PATTERNS},
        "needless_guesses": Tally(len(took.get("needless_guess", [])), bbbv),
    }
