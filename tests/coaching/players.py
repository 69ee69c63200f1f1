"""Libraries of simulated players: one with no weakness, and others with one planted."""

from dataclasses import replace
from datetime import datetime, timedelta

from tools.simulator import Player, simulate

FLAWLESS = Player(
    one_five_share=1,
    pattern_ms=0,
    wasted_click_rate=0,
    unused_flag_rate=0,
    detour_rate=0,
    needless_guess_rate=0,
    misread_rate=0,
    slip_rate=0,
)


def games(count=30, level="intermediate", **habits):
    player, start = replace(FLAWLESS, **habits), datetime(2025, 1, 1)
    return [simulate(level, player, n, started_at=start + timedelta(hours=n)) for n in range(count)]
