"""Remake sample_replays/career.zip, a simulated year of play: `python -m tools.make_career`."""

import math
import struct
import zipfile
from collections.abc import Iterator
from datetime import datetime, timedelta

from speedstats import analyze
from speedstats.formats.writing import encode
from speedstats.game import Run
from tools.make_samples import FOLDER
from tools.simulator import Player, simulate
from tools.simulator.chance import Chance

NAME = "Simulated Improver"
SITTINGS = 48
_FIRST_EVENING = datetime(2025, 3, 1, 18)
_LEVELS = ("beginner",) * 3 + ("intermediate",) * 4 + ("expert",) * 7
_NF_EVERY = 6  # sittings
_COLD_GAMES, _COLD_PACE = 5, 1.05
# The simulator knows few patterns, and with no help would win too seldom to show a trend.
_LUCKY_SHARE = 0.4


def player(share: float, *, flags: bool, pace: float, lucky: bool) -> Player:
    """The player after this share of the year. Speed comes early, and the 1.5 click at midyear."""
    skill = (1 - math.exp(-1.6 * share)) / (1 - math.exp(-1.6))

    def grown(first: float, last: float) -> float:
        return round(first + (last - first) * skill, 4)

    return Player(
        name=NAME,
        style="FL" if flags else "NF",
        one_five_share=min(max((share - 0.3) * 2, 0.02), 0.85),
        pointer_speed=grown(0.8, 1.05) / pace,
        think_ms=grown(270, 150) * pace,
        pattern_ms=grown(600, 280) * pace,
        wasted_click_rate=grown(0.2, 0.07),
        unused_flag_rate=grown(0.16, 0.03),
        detour_rate=grown(0.07, 0.03),
        lucky=lucky,
    )


def sitting(number: int) -> Iterator[Run]:
    """An evening's games, from Beginner up to Expert."""
    chance = Chance(f"sitting {number}")
    day = int((number + chance.between(0, 0.85)) * 365 / SITTINGS)
    moment = _FIRST_EVENING + timedelta(days=day, seconds=int(chance.between(0, 3 * 3600)))
    form = chance.between(0.95, 1.05)
    levels = [level for level in _LEVELS if chance.between(0, 1) < 0.85]
    for index, level in enumerate(levels):
        today = player(
            day / 365,
            flags=number % _NF_EVERY != 3,
            pace=form * (_COLD_PACE if index < _COLD_GAMES else 1),
            lucky=chance.between(0, 1) < _LUCKY_SHARE,
        )
        run = simulate(level, today, f"career {number} {index}", started_at=moment).replace(utc_offset_min=0)
        yield run
        moment += timedelta(seconds=int(analyze(run).time_s + chance.between(20, 160)))


def sitting_file(number: int) -> tuple[str, bytes]:
    """A sitting's name and its EVFS, a format that the library trusts to hold the losses too."""
    runs = list(sitting(number))
    games = (encode(run, "evf")[0] for run in runs)
    entries = (b"game %d\0" % n + struct.pack(">I", len(game)) + game for n, game in enumerate(games, 1))
    return f"{runs[0].started_at:%Y-%m-%d}.evfs", b"\0\0\0" + b"".join(entries)


def main() -> None:
    path = FOLDER / "career.zip"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in map(sitting_file, range(SITTINGS)):
            member = zipfile.ZipInfo(name, (2026, 3, 1, 0, 0, 0))
            member.create_system, member.external_attr = 3, 0o644 << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    print(f"{path.name}: {path.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
