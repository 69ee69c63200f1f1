"""Whether the coach names a planted weakness first. It prints the figures of docs/reference/methods.md."""

import tempfile
from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import speedstats as ss
from tools.simulator import Player, simulate

ORDINARY = Player(lucky=True, think_ms=25, pattern_ms=150, wasted_click_rate=0.15, detour_rate=0.003)
"""No habit of theirs is far from the field's."""
WEAKNESSES: list[tuple[str, dict[str, Any], tuple[str, ...]]] = [
    ("FL", {"pattern_ms": 1500}, ("hesitation",)),
    ("NF", {"pattern_ms": 1500}, ("hesitation",)),
    ("FL", {"wasted_click_rate": 0.9}, ("wasted_chord", "wasted_left")),
    ("NF", {"wasted_click_rate": 0.6}, ("wasted_left",)),
    ("FL", {"unused_flag_rate": 0.5}, ("unused_flags",)),
    ("FL", {"one_five_share": 0}, ("one_five",)),
    ("FL", {"detour_rate": 0.4}, ("detours",)),
    ("NF", {"detour_rate": 0.4}, ("detours", "path")),  # they go on from where the trip ends, which is a jump
]
"""A style, what is planted, and the topics that name it."""


def wins(
    count: int, first_seed: int = 0, level: str = "intermediate", year: int = 2025, **habits: Any
) -> list[ss.Run]:
    player, start = replace(ORDINARY, **habits), datetime(year, 1, 1)
    return [
        simulate(level, player, first_seed + n, started_at=start + timedelta(hours=n)) for n in range(count)
    ]


def main(players: int = 5, games: int = 30) -> None:
    for style, habits, topics in [("FL", {}, ()), ("NF", {}, ()), *WEAKNESSES]:
        firsts: Counter[str] = Counter()
        for player in range(players):
            with tempfile.TemporaryDirectory() as folder:
                (library := ss.Library(folder)).add(wins(games, player * games, style=style, **habits))
                firsts[next((one.topic for one in ss.coach(library).advice), "none")] += 1
        print(
            style,
            habits,
            f"named first for {sum(firsts[topic] for topic in topics)} of {players}:",
            dict(firsts),
        )


if __name__ == "__main__":
    main()
