"""The organiser's decisions. The library keeps them by game and entry, so that every scoring meets them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

import msgspec

from speedstats.errors import LibraryError, in_file
from speedstats.language import message
from speedstats.library.disk import Disk
from speedstats.library.settings import decoded

Verdict = Literal["exclude", "admit"]


class Decision(msgspec.Struct, frozen=True):
    verdict: Verdict
    reason: str
    checks: tuple[str, ...] = ()
    """What had been found at the time. Admitting a game does not excuse what is found later."""

    def settles(self, check: str) -> bool:
        return self.verdict == "exclude" or check in self.checks


class _Stored(msgspec.Struct):
    decisions: dict[str, Decision]
    version: int = 1


def contests_folder(disk: Disk) -> Path:
    """Among the library's own files, where no import looks."""
    return disk.rankings / "contests"


def _path(disk: Disk) -> Path:
    return contests_folder(disk) / "decisions.json"


def read_decisions(disk: Disk) -> dict[str, Decision]:
    """By the id of the game."""
    with in_file(path := _path(disk)):
        try:
            return decoded(path.read_bytes(), _Stored).decisions
        except FileNotFoundError:
            return {}
        except msgspec.DecodeError:
            raise LibraryError(
                message("the organiser's decisions in this file are damaged"),
                message("put back a backup, or delete the file and decide again"),
            ) from None


def change_decisions(disk: Disk, changes: Mapping[str, Decision | None]) -> None:
    """None takes a decision back."""
    with disk.locked():
        decisions = {id: one for id, one in {**read_decisions(disk), **changes}.items() if one}
        with disk.writing(_path(disk)) as file:
            file.write(msgspec.json.encode(_Stored(decisions)))
