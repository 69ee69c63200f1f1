"""Where a library keeps things, and writing them so that a crash leaves the old file or the new."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from speedstats.errors import LibraryError, in_file
from speedstats.formats.saving import replacing
from speedstats.language import message

_LOCK_WAIT_S = 600


@dataclass(frozen=True)
class Disk:
    folder: Path

    @property
    def table(self) -> Path:
        return self.folder / "runs" / "runs.parquet"

    @property
    def files(self) -> Path:
        return self.folder / "files"

    @property
    def cache(self) -> Path:
        return self.folder / "cache"

    @property
    def seen(self) -> Path:
        return self.cache / "seen"

    @property
    def inbox(self) -> Path:
        """Games just played, until they are in the table."""
        return self.folder / "inbox"

    @property
    def rankings(self) -> Path:
        return self.folder / "rankings"

    @property
    def practice(self) -> Path:
        """The rounds of the drills, and what the player works on."""
        return self.folder / "practice"

    @property
    def settings(self) -> Path:
        return self.folder / "settings.json"

    @cached_property
    def own_paths(self) -> tuple[str, ...]:
        """How the paths of the library's own files begin. A user may keep replays beside them."""
        folders = (self.files, self.cache, self.table.parent, self.practice, self.rankings)
        return (*(f"{folder}{os.sep}" for folder in folders), str(self.settings), str(self.folder / "lock"))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The right to write. The system takes it back if the process dies."""
        import filelock

        with in_file(self.folder):
            self.folder.mkdir(parents=True, exist_ok=True)
            try:
                with filelock.FileLock(self.folder / "lock", timeout=_LOCK_WAIT_S):
                    yield
            except filelock.Timeout:
                raise LibraryError(
                    message("another speedstats is writing to this library"),
                    message("try again when it is done"),
                ) from None

    @contextmanager
    def writing(self, target: Path) -> Iterator[BinaryIO]:
        """A file that takes the target's place once it is whole and on the disk. It needs the lock."""
        # Other programs read runs/ and files/ whole, so no draft may lie there.
        with replacing(target, draft=self.folder / "draft", durable=True) as draft, draft.open("wb") as file:
            yield file


def default_folder() -> Path:
    if folder := os.environ.get("SPEEDSTATS_LIBRARY"):
        return Path(folder)
    import platformdirs

    return platformdirs.user_data_path("speedstats", appauthor=False)
