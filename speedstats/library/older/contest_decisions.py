"""Version 2 kept one list of decisions for all contests, by the games' numbers."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path

import msgspec

from speedstats.library.disk import Disk
from speedstats.library.schema import VERSION
from speedstats.library.stores import parsed


class _Decision(msgspec.Struct):
    verdict: str
    reason: str
    checks: list[str] = []


class _Decisions(msgspec.Struct):
    decisions: dict[str, _Decision]


def as_today(disk: Disk) -> dict[Path, bytes]:
    """It applied in every contest, so each gets all of it. What is damaged is left to today's reader."""
    with suppress(OSError, msgspec.DecodeError):
        games = defaultdict(list)
        for number, old in parsed(
            (disk.contests / "decisions.json").read_bytes(), _Decisions
        ).decisions.items():
            games[old.verdict, old.reason].append({"number": number, "checks": old.checks})
        rulings = [
            {"verdict": verdict, "reason": why, "games": some} for (verdict, why), some in games.items()
        ]
        document = msgspec.json.encode({"version": VERSION, "rulings": rulings})
        kept = (entries.parent for entries in disk.contests.glob("*/entries"))
        folders = [disk.contests, *(folder for folder in kept if not (folder / "decisions.json").exists())]
        return {folder / "decisions.json": document for folder in folders}
    return {}
